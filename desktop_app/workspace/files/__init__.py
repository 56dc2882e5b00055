"""What the file tools do, and which paths they may touch."""
