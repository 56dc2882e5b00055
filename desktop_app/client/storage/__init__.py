"""What runs and plans take on disk, and deleting them."""
