"""The panels of the Index page."""
