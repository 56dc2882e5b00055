"""Formatting of numbers and names, and safe rendering of Markdown."""
