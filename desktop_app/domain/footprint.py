"""What one step took, with its verifiers and its own subagents."""

from typing import NamedTuple


class Footprint(NamedTuple):
    working: float  # seconds in a slot
    merging: float  # further seconds until it completed: for its worktree, the queue and the check
    tokens: float
    cost: float | None  # None when no price is known
