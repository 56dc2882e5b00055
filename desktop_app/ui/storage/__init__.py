"""The list of what runs and plans take on disk, and the question before they are deleted."""
