"""What a run or an agent has changed, and what a person can do with it."""
