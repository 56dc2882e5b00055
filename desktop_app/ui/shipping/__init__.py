"""Trying a result, and making commits and a pull request of it."""
