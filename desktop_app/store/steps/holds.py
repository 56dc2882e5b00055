"""Holds: a held step does not start until a person releases it, and so neither does any that waits for it.

Until a launch has its agents, it keeps the held steps' IDs itself.
"""

from collections.abc import Collection

from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.store import feed
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Launch
from desktop_app.store.feed import Kind

BEFORE_AGENTS = (LaunchState.APPROVAL, LaunchState.PUBLISHING)
_CAN_BE_HELD = "(status = 'skipped' OR (status = 'pending' AND started_at IS NULL)) AND NOT removed"


@transaction
def hold(agent: Agent) -> bool:
    """Hold an agent. Return False if it has started its turn."""
    if not sql.update(Agent, {"held": True}, f"id = ? AND {_CAN_BE_HELD}", agent.id):
        return False
    feed.emit(Kind.PARKED, agent.run_id, agent.id, status=Status.PENDING)
    return True


@transaction
def release(agent: Agent) -> bool:
    """Let an agent start when it is ready. Return False if it was not held."""
    if not sql.update(Agent, {"held": False}, "id = ? AND held", agent.id):
        return False
    feed.emit(Kind.QUEUED, agent.run_id, agent.id)
    return True


@transaction
def set_ahead(launch: Launch, step_ids: Collection[str]) -> None:
    """Say which steps are held in a launch that has no agents yet."""
    sql.update(Launch, {"holds": sorted(step_ids)}, "id = ?", launch.id)
    feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)


def held(run_id: str) -> list[Agent]:
    where = "run_id = ? AND status IN ('pending', 'skipped') AND held ORDER BY number"
    return sql.select(Agent, where, run_id, without=("prompt", "step_text"))


@snapshot
def are_all_that_is_left(run_id: str) -> bool:
    """Tell whether a run has come to rest at its holds: nothing in it moves until one is released."""
    if not sql.exists(Agent, "run_id = ? AND status = 'pending' AND unmet = 0 AND held", run_id):
        return False
    moving = "status IN ('running', 'merging', 'blocked') OR (status = 'pending' AND unmet = 0 AND NOT held)"
    return not sql.exists(Agent, f"run_id = ? AND ({moving})", run_id)
