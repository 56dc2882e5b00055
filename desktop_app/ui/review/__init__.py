"""The page on which a run's changes are reviewed."""
