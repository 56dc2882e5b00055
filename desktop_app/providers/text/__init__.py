"""Reads what a server left in a reply's text that belongs elsewhere: reasoning and tool calls."""
