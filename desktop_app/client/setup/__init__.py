"""What a person sets up before a run: keys, addresses, roles and the project."""
