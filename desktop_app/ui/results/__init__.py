"""What came of an agent's children."""
