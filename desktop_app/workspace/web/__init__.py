"""Reads web pages for agents."""
