"""Forking a conversation, trying a step on other models, and comparing the results."""
