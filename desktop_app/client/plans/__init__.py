"""Imports, edits and publishes plans, and tracks their steps."""
