"""The roles that agents can have: a list, and an editor for their files."""
