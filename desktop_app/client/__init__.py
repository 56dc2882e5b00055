"""What the window and the command line may do and see."""
