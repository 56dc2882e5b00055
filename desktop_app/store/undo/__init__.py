"""What undoing, dropping and redoing mean for a run's agents."""
