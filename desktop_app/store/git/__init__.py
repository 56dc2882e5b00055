"""What is recorded about branches, worktrees and the merge queue."""
