"""What a person has taken off a run's branch, and can put back."""

from dataclasses import dataclass

from desktop_app.store.undo import records


@dataclass(frozen=True, slots=True)
class TakenView:
    """A step, a file or a hunk."""

    id: int
    agent_ids: tuple[str, ...]  # whose work it is
    path: str | None  # None for a whole step
    what: str


def of_run(run_id: str) -> list[TakenView]:
    """List it all, newest first."""
    return [
        TakenView(undo.id, (undo.agent_id, *records.effects_of(undo).trimmed), undo.path, records.what(undo))
        for undo in reversed(records.standing(run_id))
    ]
