"""Choosing the order of a plan's steps: written or proposed, with edits by hand."""
