"""Reviews, applies and discards a run's changes."""
