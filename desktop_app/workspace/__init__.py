"""An agent's files and commands."""
