"""The ways to begin: the empty window, a new conversation, and opening plans."""
