"""Finds an agent's tools, and answers its calls."""
