"""Runs commands and programs for an agent, in the sandbox."""
