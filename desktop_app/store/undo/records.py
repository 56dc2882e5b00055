"""Reads the record of a run's undos, drops and redos."""

from desktop_app.domain.statuses import UndoKind
from desktop_app.store.agents import queries
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Undo
from desktop_app.store.undo.effects import Effects

_OF_BRANCH = "run_id IN (SELECT id FROM run WHERE branch_id = ?)"


def effects_of(undo: Undo) -> Effects:
    return Effects(**undo.effects)


def what(undo: Undo) -> str:
    """Name what was taken off the branch."""
    if undo.path is None:
        return queries.get(undo.agent_id).name
    return f"the changes to {undo.path}" if undo.kind == UndoKind.FILE else f"a hunk of {undo.path}"


def pending(branch_id: str) -> list[Undo]:
    return sql.select(Undo, f"state = 'pending' AND {_OF_BRANCH} ORDER BY id", branch_id)


def drops(branch_id: str) -> list[Undo]:
    """List a branch's drops of a file or a hunk, and the times that one was put back."""
    return sql.select(Undo, f"path IS NOT NULL AND {_OF_BRANCH} ORDER BY id", branch_id)


@snapshot
def standing(run_id: str) -> list[Undo]:
    """List what can be put back now, oldest first."""
    return [undo for undo in sql.select(Undo, "run_id = ? AND state = 'standing' ORDER BY id", run_id) if _fits(undo)]


def _fits(undo: Undo) -> bool:
    """Tell whether an undone step has had no turn since, or the rest of the work that a drop is from is in place."""
    effects = effects_of(undo)
    if undo.kind == UndoKind.STEP:
        return queries.get(undo.agent_id).turn == effects.turn
    steps = queries.agents(effects.trimmed).values()
    return not any(step.first_turn > step.turn or step.replay is not None for step in steps)


def has_any(branch_id: str) -> bool:
    return sql.exists(Undo, _OF_BRANCH, branch_id)


def has_changed(branch_id: str) -> bool:
    """Tell whether a person has taken anything off a branch, and not put it back."""
    return sql.exists(Undo, f"(state = 'standing' OR kind = 'redo') AND {_OF_BRANCH}", branch_id)
