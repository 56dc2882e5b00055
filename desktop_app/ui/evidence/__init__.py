"""A step's evidence, and a run's report."""
