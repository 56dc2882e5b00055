"""Checks a launch, carries it out, and reports its results."""
