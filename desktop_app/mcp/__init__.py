"""Finds, starts and calls MCP servers."""
