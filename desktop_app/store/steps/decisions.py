"""A person's decisions on one subagent. Each keeps the order of the others, whether or not it has started."""

from desktop_app.domain.statuses import Status
from desktop_app.store.agents import dependencies, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent
from desktop_app.store.runs import runs

_STOPPED = "A person skipped it."


@transaction
def skip(agent: Agent) -> bool:
    """Go on without an agent, which is stopped if it is at work. Return False if its work has landed, or is landing."""
    if agent.status == Status.COMPLETED:
        return False
    if agent.status != Status.PENDING or agent.node is not None:
        transitions.withdraw([agent.id], _STOPPED)
    if sql.get(Agent, agent.id).status == Status.MERGING:
        return False
    _pass_over(agent)
    runs.skip(agent.id)
    _resume_replays(agent)
    return True


@transaction
def mark_done(agent: Agent, result: str) -> None:
    _pass_over(agent)
    runs.mark_done(agent.id, result)
    _resume_replays(agent)


def _pass_over(agent: Agent) -> None:
    dependencies.hand_down(agent)
    sql.update(Agent, {"held": False, "replay": None}, "id = ?", agent.id)


@transaction
def retry(agent: Agent, model: str | None) -> None:
    """Start a settled agent afresh, with its run's notes. One that never started waits for its turn.

    One whose earlier work was waiting to be put back goes on with that, unless it gets another model.
    """
    if agent.replay is not None and model is None:
        runs.reopen(agent)
        dependencies.wait_for_unsettled(agent)
    else:
        _start_afresh(agent, model)
    _resume_replays(agent)


def _start_afresh(agent: Agent, model: str | None) -> None:
    sql.run("DELETE FROM message WHERE agent_id = ? AND about IS NOT NULL", agent.id)
    sql.update(Agent, {"notes": 0, "held": False, "replay": None}, "id = ?", agent.id)
    runs.retry(agent.id, model)
    if agent.node is None:
        dependencies.wait_for_unsettled(agent)
        transitions.review_waits(agent.run_id)


def _resume_replays(earlier: Agent) -> None:
    """Reopen the steps after this one that were cancelled while their earlier work waited to be put back."""
    behind = "id IN (SELECT agent_id FROM dependency WHERE prerequisite_id = ?)"
    reached = [earlier]
    for agent in reached:  # it grows
        cancelled = sql.select(
            Agent, f"{behind} AND status = 'cancelled' AND replay IS NOT NULL AND NOT removed", agent.id
        )
        for later in cancelled:
            transitions.reopen(later)
        reached += cancelled
    for later in reached[1:]:
        dependencies.wait_for_unsettled(later)
