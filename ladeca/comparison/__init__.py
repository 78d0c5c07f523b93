"""From two descriptors to a likeness between -1 and +1."""
