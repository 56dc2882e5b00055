"""Choosing the model, and storing its key."""
