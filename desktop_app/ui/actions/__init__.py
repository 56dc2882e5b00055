"""What a person can do from a menu or a button."""
