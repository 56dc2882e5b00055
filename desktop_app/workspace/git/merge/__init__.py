"""Merges and reverts commits, and applies them to the user's files."""
