"""The providers by name, and where each one is."""
