"""Advances an agent by asking a model."""
