"""Looking after a collection: finding damage, rebuilding what can be derived, and backing up."""
