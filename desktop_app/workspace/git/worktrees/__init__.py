"""Creates, commits, resets and removes the worktrees that agents work in."""
