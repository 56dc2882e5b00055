"""Roles: an agent's instructions, its tools and its rights."""
