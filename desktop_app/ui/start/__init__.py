"""The ways to begin: the empty window, a new conversation, and bringing plans in."""
