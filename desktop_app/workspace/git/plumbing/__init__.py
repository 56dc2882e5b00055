"""Runs the git program, and wraps its low-level commands."""
