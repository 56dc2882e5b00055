"""The store of published plans, which other data folders and machines can read."""
