"""Forking a conversation, comparing the results, and keeping one."""
