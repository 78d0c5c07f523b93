"""Indexing systems, such as ICONCLASS and AAT, on top of the `ladeca` library."""
