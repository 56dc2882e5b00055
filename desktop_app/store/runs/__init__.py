"""Runs, and what belongs to a whole run."""
