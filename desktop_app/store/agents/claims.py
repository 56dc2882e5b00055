"""Starts ready agents, under the limit.

In a cluster, an agent has a home while a machine holds what it needs: a root's drafts and workspace, a subagent's
worktree and processes. Only that machine claims it. One with no home is delivered to any worker, by a ticket.
"""

from collections import Counter

from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, now
from desktop_app.store.db.tables import CHAIN_RANGE, Agent, Engine, Run
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here

READY = "status = 'pending' AND unmet = 0 AND NOT held"
IN_A_SLOT = "status = 'running' AND depth > 0"
UNPAUSED = "run_id IN (SELECT id FROM run WHERE pause IS NULL)"
_ABOUT_TO_START = """
SELECT later.urgency FROM merge_request
JOIN dependency ON dependency.prerequisite_id = merge_request.agent_id AND NOT dependency.met
JOIN agent later ON later.id = dependency.agent_id
WHERE merge_request.state IN ('queued', 'landing') AND later.launch_id = ? AND later.urgency < ?
AND later.status = 'pending' AND NOT later.held
GROUP BY later.id, later.urgency, later.unmet HAVING count(*) = later.unmet
"""


@grouped_transaction
def claim(life: str, *, homeless: bool = True) -> list[Agent]:
    """Start every ready root, and as many subagents as there are free slots, sharing those between the runs.

    With `homeless`, agents that have no home are claimed too.
    """
    served = runs_with_work(life, homeless=homeless)
    engine = sql.first(Engine, "life = ?", life) if served else None
    if engine is None:
        return []
    ours = _claimable(homeless)
    roots = sql.select(Agent, f"{ours} AND {sql.one_of('id', served)}", here(), *served)
    claimed = [transitions.start(root, engine.node) for root in roots]
    busy = Counter(run_id for (run_id,) in sql.rows(f"SELECT run_id FROM agent WHERE {IN_A_SLOT}"))
    limit = engines.limit_of(engine)
    while served and busy.total() < limit:
        run_id = min(served, key=lambda run: (busy[run], served[run]))
        first = sql.first(Agent, f"run_id = ? AND {ours} ORDER BY urgency, number", run_id, here())
        if first is None or _gives_way(first, limit - busy.total(), limit):
            del served[run_id]
            continue
        claimed.append(transitions.start(first, engine.node))
        busy[run_id] += 1
        served[run_id] = now()
        sql.update(Run, {"served_at": served[run_id]}, "id = ?", run_id)
    return claimed


def _gives_way(step: Agent, free: int, limit: int) -> bool:
    """Tell whether the free slots are kept for steps with longer chains behind them, which only wait for a merge.

    This step can spare the time of a whole step, and so that of a check. A run that is short of slots keeps none idle.
    """
    if step.step_id is None or step.epoch:
        return False
    urgencies = [urgency for (urgency,) in sql.rows(_ABOUT_TO_START, step.launch_id, step.urgency)]
    if len(urgencies) < free:
        return False
    ((left,),) = sql.rows("SELECT count(*) FROM agent WHERE launch_id = ? AND status = 'pending'", step.launch_id)
    return bool(left <= limit * (-min(urgencies) % CHAIN_RANGE + 1))


def runs_with_work(life: str, *, homeless: bool) -> dict[str, float]:
    """Find the runs in which this engine could claim an agent, each with the time when it was last served."""
    has_work = f"pause IS NULL AND EXISTS (SELECT 1 FROM agent WHERE run_id = run.id AND {_claimable(homeless)})"
    return dict(sql.rows(f"SELECT id, served_at FROM run WHERE {engines.ADVANCES_RUN} AND {has_work}", life, here()))


def _claimable(homeless: bool) -> str:
    return f"{READY} AND (home = ? OR home IS NULL)" if homeless else f"{READY} AND home = ?"
