"""LadeCA."""
