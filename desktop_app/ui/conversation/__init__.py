"""One agent's page: its header, what it needs from a person, and the composer."""
