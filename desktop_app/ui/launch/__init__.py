"""The card that follows a launch from approval to its last result."""
