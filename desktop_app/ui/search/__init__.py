"""One field that finds conversations, plans and commands."""
