"""Reads about agents and runs."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection

from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import EntryKind
from desktop_app.domain.statuses import Status
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent, DailyUsage, HistoryEntry, Launch, Live, Run, db

_LONG = ("prompt", "step_text")
_COUNTS = "(NOT removed OR status = 'completed')"  # in its run
_AWAITS_VERIFIER = "id IN (SELECT agent_id FROM merge_request WHERE state = 'verifying')"
_OF_A_STEP = {"id", "run_id", "status", "turn", "started_at", "step_id", "step_digest", "held", "removed", "reworded"}
_ALL_BUT_STEP = tuple(Agent._meta.fields.keys() - _OF_A_STEP)


def agent(agent_id: str) -> Agent | None:
    return sql.first(Agent, "id = ?", agent_id)


def get(agent_id: str) -> Agent:
    return sql.get(Agent, agent_id)


def home_of(agent_id: str) -> str:
    return next((home for (home,) in sql.rows("SELECT coalesce(home, '') FROM agent WHERE id = ?", agent_id)), "")


@snapshot
def ids_starting_with(prefix: str) -> list[str]:
    return [agent.id for agent in Agent.select(Agent.id).where(Agent.id.between(prefix, prefix + "~")).limit(2)]


@snapshot
def agents_of(run_id: str, only: Collection[str] | None = None, from_number: int = 0) -> list[Agent]:
    """List a run's agents. With `only`, list just those and the ones created from `from_number` on."""
    if only is None:
        return sql.select(Agent, "run_id = ? ORDER BY number", run_id, without=_LONG)
    named = sql.select(Agent, sql.one_of("id", only), *only, without=_LONG)
    newer = sql.select(Agent, "run_id = ? AND number >= ? ORDER BY number", run_id, from_number, without=_LONG)
    return [agent for agent in named if agent.run_id == run_id and agent.number < from_number] + newer


@snapshot
def has_children(agent_id: str) -> bool:
    return Agent.select().where(Agent.parent_id == agent_id, Agent.judges.is_null()).exists()


def prerequisites(agent_id: str) -> list[Agent]:
    earlier = "id IN (SELECT prerequisite_id FROM dependency WHERE agent_id = ?) ORDER BY number"
    return sql.select(Agent, earlier, agent_id, without=_LONG)


def unmet_prerequisites(run_id: str) -> dict[str, list[str]]:
    of_run = "FROM dependency JOIN agent ON agent.id = agent_id WHERE run_id = ? AND NOT met ORDER BY dependency.id"
    unmet = defaultdict(list)
    for agent_id, earlier in sql.rows(f"SELECT agent_id, prerequisite_id {of_run}", run_id):
        unmet[agent_id].append(earlier)
    return unmet


@snapshot
def runs_with_roots(only: str | Collection[str] | None = None) -> list[tuple[Run, Agent]]:
    """List runs with their roots, newest first."""
    ids = None if only is None else _listed(only)
    where = "id IN (SELECT id FROM run)" if ids is None else sql.one_of("id", ids)
    roots = {root.id: root for root in sql.select(Agent, where, *ids or (), without=_LONG)}
    return [(run, roots[run.id]) for run in sql.select(Run, f"{where} ORDER BY created_at DESC", *ids or ())]


@snapshot
def run_ids(*, archived: bool) -> list[str]:
    """List the IDs of the runs that are archived, or of those that are not, newest first."""
    rows = Run.select(Run.id).where(Run.archived == archived).order_by(Run.created_at.desc())
    return [run_id for (run_id,) in db.execute(rows)]


@snapshot
def names(status: Status | None = None, *, roots: bool = False) -> list[tuple[str, str, str]]:
    """List the ID, run and name of every such agent, oldest first."""
    rows = Agent.select(Agent.id, Agent.run_id, Agent.name).order_by(Agent.created_at, Agent.number)
    rows = rows.where(Agent.status.in_([each for each in Status if each.shown == status])) if status else rows
    rows = rows.where(Agent.id.in_(Run.select(Run.id))) if roots else rows
    return list(db.execute(rows))  # peewee's conversion would be most of the cost


def agents(agent_ids: Collection[str]) -> dict[str, Agent]:
    return {agent.id: agent for agent in sql.select(Agent, sql.one_of("id", agent_ids), *agent_ids, without=_LONG)}


def _listed(ids: str | Collection[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)


def unsettled_counts() -> dict[str, Counter[Status]]:
    """Count each run's unsettled agents by status, its root included. One that awaits its verifier is waiting."""
    status = f"CASE WHEN status = 'merging' AND {_AWAITS_VERIFIER} THEN 'waiting' ELSE status END"
    return _tally(sql.rows(f"SELECT run_id, {status}, count(*) FROM agent WHERE {sql.IS_UNSETTLED} GROUP BY 1, 2"))


def root_children_counts(only: str | Collection[str] | None = None) -> dict[str, Counter[Status]]:
    where = f"depth = 1 AND judges IS NULL AND {_COUNTS}"
    values = []
    if only is not None:  # the statuses let the index alone answer
        where += f" AND {sql.one_of('status', Status)} AND {sql.one_of('run_id', _listed(only))}"
        values = [*Status, *_listed(only)]
    return _tally(sql.rows(f"SELECT run_id, status, count(*) FROM agent WHERE {where} GROUP BY 1, 2", *values))


def launch_counts(parent_id: str) -> dict[str, Counter[Status]]:
    return _tally(
        sql.rows(
            f"SELECT launch_id, status, count(*) FROM agent WHERE parent_id = ? AND {_COUNTS} GROUP BY 1, 2", parent_id
        )
    )


def _tally(rows: Collection[tuple[str, str, int]]) -> dict[str, Counter[Status]]:
    counts: dict[str, Counter[Status]] = defaultdict(Counter)
    for key, status, count in rows:
        counts[key][Status(status).shown] += count
    return counts


def subagents_in(status: Status, run_ids: Collection[str]) -> int:
    where = f"status = ? AND depth > 0 AND {sql.one_of('run_id', run_ids)}"
    return int(sql.rows(f"SELECT count(*) FROM agent WHERE {where}", status, *run_ids)[0][0])


def running_subagents() -> list[tuple[str, str, str, str, bool]]:
    """List each subagent at work: its node, ID and name, its run's name, and whether it is merging."""
    with_roots = (
        "agent own JOIN agent root ON root.id = own.run_id WHERE own.status IN ('running', 'merging') AND own.depth > 0"
    )
    columns = "coalesce(own.home, own.node), own.id, own.name, root.name, own.status = 'merging'"
    return sql.rows(f"SELECT {columns} FROM {with_roots} ORDER BY own.number")


def launches_of(parent_id: str) -> list[Launch]:
    return sql.select(Launch, "parent_id = ? AND kind NOT IN ('verify', 'order') ORDER BY created_at", parent_id)


def publishers(run_id: str) -> set[str]:
    """Find the agents whose launches have published a plan, or tried to."""
    launched = sql.rows("SELECT parent_id FROM launch WHERE run_id = ? AND publications != '{}'", run_id)
    return {parent_id for (parent_id,) in launched}


def step_launches(plan_id: str) -> list[Launch]:
    """List the launches of this plan's steps, oldest first."""
    return sql.select(Launch, "plan_id = ? AND kind = 'plan' ORDER BY created_at", plan_id)


def step_agents(plan_id: str) -> list[Agent]:
    """List every agent that was given a step of this plan, oldest first. One whose work is lost does not count."""
    launches = "SELECT id FROM launch WHERE plan_id = ? AND kind = 'plan'"
    given = f"launch_id IN ({launches}) AND NOT lost AND {_COUNTS} ORDER BY created_at"
    return sql.select(Agent, given, plan_id, without=_ALL_BUT_STEP)


def verifiers_of(agent_id: str) -> list[Agent]:
    found = sql.select(Agent, "parent_id = ? AND judges IS NOT NULL ORDER BY number", agent_id, without=_LONG)
    return [agent for agent in found if agent.is_verifier]


def steps_of(run_id: str) -> list[Agent]:
    return sql.select(Agent, "run_id = ? AND step_id IS NOT NULL", run_id, without=_LONG)


def runs_with_pending_undos(node: str) -> set[str]:
    return {run_id for (run_id,) in sql.rows("SELECT run_id FROM undo WHERE state = 'pending' AND node = ?", node)}


def has_active_agents(run_id: str) -> bool:
    return sql.exists(
        Agent,
        f"run_id = ? AND status IN ('running', 'merging', 'pending') AND unmet = 0 AND NOT held "
        f"AND NOT {_AWAITS_VERIFIER}",
        run_id,
    )


def last_result_at(run_id: str) -> float:
    """Give the time by which every call of the run's agents that has a result had ended."""
    of_run = "kind = ? AND agent_id IN (SELECT id FROM agent WHERE run_id = ?)"
    return sql.rows(f"SELECT max(at) FROM history_entry WHERE {of_run}", EntryKind.RESULT, run_id)[0][0] or 0.0


def live(agent_id: str) -> Live | None:
    return sql.first(Live, "agent_id = ?", agent_id)


def retries(run_id: str) -> list[tuple[str, str, str, float]]:
    waiting = "FROM live CROSS JOIN agent WHERE agent.id = live.agent_id AND run_id = ? AND until IS NOT NULL"
    return sql.rows(f"SELECT id, name, activity, until {waiting}", run_id)


def has_history(agent_id: str) -> bool:
    return sql.exists(HistoryEntry, "agent_id = ?", agent_id)


def queued_messages(agent_id: str) -> list[str]:
    """List what a person has written that the agent has yet to take. Images are only mentioned."""
    query = "SELECT text, images != '[]' FROM message WHERE agent_id = ? AND kind = ? ORDER BY id"
    queued = sql.rows(query, agent_id, EntryKind.MESSAGE)
    return [f"[With images] {text}".strip() if has_images else text for text, has_images in queued]


def usage_today() -> Usage:
    today = sql.first(DailyUsage, "day = ?", datetime.date.today().isoformat())
    return today.usage if today else Usage()
