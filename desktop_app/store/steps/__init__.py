"""A plan's steps as agents, and how a person steers them while they run."""
