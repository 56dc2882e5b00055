"""Reads a Markdown plan that is in no tool's format: each phase in its own shape."""
