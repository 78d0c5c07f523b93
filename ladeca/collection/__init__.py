"""The store of pictures, records and descriptors; adding to it and searching it."""
