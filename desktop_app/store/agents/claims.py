"""Who starts which ready agent, under the limit.

On a cluster, an agent has a home while a machine holds what it needs: a root's drafts and workspace, a subagent's
worktree and processes. Only that machine claims it. One with no home is delivered to any worker, by a ticket.
"""

from collections import Counter

from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, now
from desktop_app.store.db.tables import Agent, Engine, Run
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here, in_cluster

READY = "status = 'pending' AND unmet = 0"
IN_A_SLOT = "status = 'running' AND depth > 0 AND NOT merging"
UNPAUSED = "run_id IN (SELECT id FROM run WHERE pause IS NULL)"
# Until a worker joins, each machine runs the subagents of its own runs.
_NO_WORKER = f"NOT EXISTS (SELECT 1 FROM engine WHERE {engines.IS_WORKER})"


def claim(life: str) -> list[Agent]:
    """Start every ready root, and as many subagents as there are free slots, sharing those between the runs."""
    if in_cluster() and not _runs_with_work(life):  # looking holds up no other machine's writes
        return []
    return _claim(life)


@grouped_transaction
def _claim(life: str) -> list[Agent]:
    served = _runs_with_work(life)
    if not served or (engine := sql.first(Engine, "life = ?", life)) is None:
        return []
    ours, values = _claimable_here()
    roots = sql.select(Agent, f"{ours} AND {sql.one_of('id', served)}", *values, *served)
    claimed = [transitions.start(root, engine.node) for root in roots]
    busy = Counter(run_id for (run_id,) in sql.rows(f"SELECT run_id FROM agent WHERE {IN_A_SLOT}"))
    limit = engines.cluster_limit() if in_cluster() else engine.limit
    while served and busy.total() < (limit or 0):
        run_id = min(served, key=lambda run: (busy[run], served[run]))
        first = sql.first(Agent, f"run_id = ? AND {ours} ORDER BY urgency, number", run_id, *values)
        if first is None:
            del served[run_id]
            continue
        claimed.append(transitions.start(first, engine.node))
        busy[run_id] += 1
        served[run_id] = now()
        sql.update(Run, {"served_at": served[run_id]}, "id = ?", run_id)
    return claimed


def _claimable_here() -> tuple[str, tuple[str, ...]]:
    return (f"{READY} AND (home = ? OR (home IS NULL AND {_NO_WORKER}))", (here(),)) if in_cluster() else (READY, ())


def _runs_with_work(life: str) -> dict[str, float]:
    """When each was last served."""
    ours, values = _claimable_here()
    in_good_standing = " AND lease_until IS NOT NULL" * in_cluster()
    asked = f"EXISTS (SELECT 1 FROM engine WHERE life = ?{in_good_standing} AND (takes_all OR life = engine_life))"
    has_work = f"pause IS NULL AND EXISTS (SELECT 1 FROM agent WHERE run_id = run.id AND {ours})"
    return dict(sql.rows(f"SELECT id, served_at FROM run WHERE {asked} AND {has_work}", life, *values))
