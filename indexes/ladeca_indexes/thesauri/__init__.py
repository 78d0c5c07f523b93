"""Indexing systems behind one interface: ICONCLASS, AAT, any SKOS file, and temporary terms."""
