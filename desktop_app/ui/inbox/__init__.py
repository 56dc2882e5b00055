"""What needs a person, from every run and depth."""
