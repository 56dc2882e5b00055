"""How runs and plans belong together, and how much text each has stored."""

from collections import Counter
from collections.abc import Collection

from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot

_TEXT_OF_RUNS = (
    "SELECT run_id, sum(length(parts) + coalesce(length(extra), 0)) FROM history_entry"
    " JOIN agent ON agent.id = agent_id",
    "SELECT run_id, sum(length(prompt) + coalesce(length(result), 0)) FROM agent",
    "SELECT run_id, sum(length(output)) FROM command_run",
    "SELECT run_id, sum(length(output)) FROM check_run",
)


@snapshot
def text_of_runs() -> Counter[str]:
    """Count the characters of each run's transcripts, images and commands' output."""
    found = Counter[str]()
    for query in _TEXT_OF_RUNS:
        found.update({run_id: int(size) for run_id, size in sql.rows(f"{query} GROUP BY run_id")})
    return found


def text_of_plans() -> Counter[str]:
    sizes = sql.rows("SELECT plan_id, sum(length(content)) FROM plan_version GROUP BY plan_id")
    return Counter({plan_id: int(size) for plan_id, size in sizes})


def runs_of_plan(plan_id: str) -> list[str]:
    """List the runs of a plan's steps, and those that split it, whose prompts end with its ID."""
    splitters = "SELECT id FROM agent WHERE parent_id IS NULL AND role = 'splitter' AND prompt LIKE ?"
    of_steps = "SELECT run_id FROM launch WHERE plan_id = ? AND kind = 'plan'"
    return [run_id for (run_id,) in sql.rows(f"{of_steps} UNION {splitters}", plan_id, f"%{plan_id}.")]


def runs_that_use(plan_id: str) -> set[str]:
    """Find the runs that own a plan, or have launched agents with it."""
    owning = "SELECT run_id FROM agent JOIN plan ON plan.owner_id = agent.id WHERE plan.id = ?"
    found = sql.rows(f"{owning} UNION SELECT run_id FROM launch WHERE plan_id = ?", plan_id, plan_id)
    return {run_id for (run_id,) in found}


def ordinals(run_ids: Collection[str] | None) -> dict[str, int]:
    """Number the runs of each plan from 1, for the plans of these runs or for all."""
    theirs = "" if run_ids is None else f"WHERE {sql.one_of('run_id', run_ids)}"
    numbered = "SELECT run_id, row_number() OVER (PARTITION BY plan_id ORDER BY created_at) FROM launch"
    query = f"{numbered} WHERE kind = 'plan' AND plan_id IN (SELECT plan_id FROM launch {theirs})"
    return dict(sql.rows(query, *run_ids or ()))
