"""What advances an agent by one step."""
