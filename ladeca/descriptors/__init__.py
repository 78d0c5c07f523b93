"""From pixels and records to arrays, computed once for each picture."""
