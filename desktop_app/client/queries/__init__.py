"""Reads runs and agents as views. No read waits for a writer."""
