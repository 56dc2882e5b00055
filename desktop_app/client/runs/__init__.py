"""Starts, steers and deletes runs."""
