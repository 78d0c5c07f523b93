"""What a vocabulary says about a collection: relations, semantic fields, networks, topology and maps."""
