"""Undoing, dropping and redoing from the window."""
