"""Puts each fork below the run that it comes from."""

from collections import defaultdict
from collections.abc import Sequence

from desktop_app.client.views import RunView


def arranged(listed: Sequence[RunView]) -> dict[str, tuple[str, ...]]:
    """Order runs, given newest first, as a tree. Give each the IDs of the listed runs that it descends from."""
    present = {run.id for run in listed}
    below = defaultdict(list)
    for run in listed:
        below[run.fork.source_run_id if run.fork and run.fork.source_run_id in present else None].append(run.id)
    found: dict[str, tuple[str, ...]] = {}
    waiting: list[tuple[str, tuple[str, ...]]] = [(run_id, ()) for run_id in reversed(below[None])]
    while waiting:
        run_id, above = waiting.pop()
        found[run_id] = above
        waiting += [(fork_id, (*above, run_id)) for fork_id in below[run_id]]  # so the oldest fork comes first
    return found
