"""Settings, and the values that they hold."""
