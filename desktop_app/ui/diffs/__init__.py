"""Differences between two texts, for plans and for files."""
