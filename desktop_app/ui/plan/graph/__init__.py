"""The dependency graph of a plan's steps."""
