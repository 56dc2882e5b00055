"""The merge queue, through which a subagent's work joins its parent's branch."""
