"""Reads Markdown, YAML and JSON, with the line of every part."""
