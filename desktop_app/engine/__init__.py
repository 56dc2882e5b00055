"""The process that advances agents."""
