"""A folder of plans, read as one plan."""
