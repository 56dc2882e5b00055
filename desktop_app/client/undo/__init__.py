"""Changing one's mind about work on a run's branch. These calls run git."""
