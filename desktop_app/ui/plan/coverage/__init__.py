"""Which text each step covers, and the ways to change that."""
