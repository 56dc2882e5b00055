"""Reads about agents and runs."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection

from peewee import fn

from desktop_app.store import sql
from desktop_app.store.database import snapshot
from desktop_app.store.records import UNSETTLED, EntryKind, Lease, Status, Usage
from desktop_app.store.tables import (
    Agent,
    Branch,
    DailyUsage,
    Dependency,
    HistoryEntry,
    Launch,
    Live,
    Message,
    Run,
    db,
    tuples,
)

_LONG = ("prompt", "check_output")
_SHOWN = [field for field in Agent._meta.sorted_fields if field.name not in _LONG]


@snapshot
def agent(agent_id: str) -> Agent | None:
    return next(iter(sql.select(Agent, "id = ?", agent_id)), None)


@snapshot
def ids_starting_with(prefix: str) -> list[str]:
    return [agent.id for agent in Agent.select(Agent.id).where(Agent.id.between(prefix, prefix + "~")).limit(2)]


@snapshot
def agents_of(run_id: str, only: Collection[str] | None = None, from_number: int = 0) -> list[Agent]:
    """With `only`, just those agents and the ones created from `from_number` on."""
    if only is None:
        return sql.select(Agent, "run_id = ? ORDER BY number", run_id, without=_LONG)
    named = sql.select(Agent, sql.one_of("id", only), *only, without=_LONG)
    newer = sql.select(Agent, "run_id = ? AND number >= ? ORDER BY number", run_id, from_number, without=_LONG)
    return [agent for agent in named if agent.run_id == run_id and agent.number < from_number] + newer


@snapshot
def has_children(agent_id: str) -> bool:
    return Agent.select().where(Agent.parent_id == agent_id).exists()


@snapshot
def prerequisites(agent_id: str) -> list[Agent]:
    earlier = "id IN (SELECT prerequisite_id FROM dependency WHERE agent_id = ?) ORDER BY number"
    return sql.select(Agent, earlier, agent_id, without=_LONG)


@snapshot
def unmet_prerequisites(run_id: str) -> dict[str, list[str]]:
    rows = Dependency.select(Dependency.agent_id, Dependency.prerequisite_id).join(
        Agent, on=Agent.id == Dependency.agent_id
    )
    unmet = defaultdict(list)
    for agent_id, earlier in tuples(rows.where(Agent.run_id == run_id, ~Dependency.met).order_by(Dependency.id)):
        unmet[agent_id].append(earlier)
    return unmet


@snapshot
def held_leases() -> set[Lease]:
    return {Lease(*row) for row in sql.rows("SELECT id, run_id, epoch FROM agent WHERE status = 'running'")}


@snapshot
def runs_with_roots(only: str | Collection[str] | None = None) -> list[tuple[Run, Agent]]:
    """Newest first."""
    ids = Run.select(Run.id) if only is None else _listed(only)
    roots = {root.id: root for root in Agent.select(*_SHOWN).where(Agent.id.in_(ids))}
    return [(run, roots[run.id]) for run in Run.select().where(Run.id.in_(ids)).order_by(Run.created_at.desc())]


@snapshot
def run_ids(*, archived: bool) -> list[str]:
    """Newest first."""
    rows = Run.select(Run.id).where(Run.archived == archived).order_by(Run.created_at.desc())
    return [run_id for (run_id,) in db.execute(rows)]


@snapshot
def names(status: Status | None = None, *, roots: bool = False) -> list[tuple[str, str, str]]:
    """The ID, run and name of every such agent."""
    rows = Agent.select(Agent.id, Agent.run_id, Agent.name)
    rows = rows.where(Agent.status == status) if status else rows
    rows = rows.where(Agent.id.in_(Run.select(Run.id))) if roots else rows
    return list(db.execute(rows))  # peewee's conversion would be most of the cost


@snapshot
def agents(agent_ids: Collection[str]) -> dict[str, Agent]:
    return {agent.id: agent for agent in Agent.select(*_SHOWN).where(Agent.id.in_(list(agent_ids)))}


def _listed(ids: str | Collection[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)


@snapshot
def unsettled_counts() -> dict[str, Counter[Status]]:
    """For each unfinished run, its root included."""
    rows = Agent.select(Agent.run_id, Agent.status, fn.count()).where(Agent.status.in_(UNSETTLED))
    return _tally(tuples(rows.group_by(Agent.run_id, Agent.status)))


@snapshot
def root_children_counts(only: str | Collection[str] | None = None) -> dict[str, Counter[Status]]:
    rows = Agent.select(Agent.run_id, Agent.status, fn.count()).where(Agent.depth == 1)
    if only is not None:  # the statuses let the index alone answer
        rows = rows.where(Agent.status.in_(list(Status)), Agent.run_id.in_(_listed(only)))
    return _tally(tuples(rows.group_by(Agent.run_id, Agent.status)))


@snapshot
def launch_counts(parent_id: str) -> dict[str, Counter[Status]]:
    rows = Agent.select(Agent.launch_id, Agent.status, fn.count()).where(Agent.parent_id == parent_id)
    return _tally(tuples(rows.group_by(Agent.launch_id, Agent.status)))


def _tally(rows: Collection[tuple[str, str, int]]) -> dict[str, Counter[Status]]:
    counts: dict[str, Counter[Status]] = defaultdict(Counter)
    for key, status, count in rows:
        counts[key][Status(status)] = count
    return counts


@snapshot
def subagents_in(status: Status, run_ids: Collection[str]) -> int:
    return (
        Agent.select()
        .where(Agent.status == status, Agent.depth > 0, ~Agent.merging, Agent.run_id.in_(list(run_ids)))
        .count()
    )


@snapshot
def launches_of(parent_id: str) -> list[Launch]:
    return list(Launch.select().where(Launch.parent_id == parent_id).order_by(Launch.created_at))


@snapshot
def step_launches(plan_id: str) -> list[Launch]:
    """The launches of this plan's steps, oldest first."""
    return list(Launch.select().where(Launch.plan_id == plan_id, Launch.call_id.is_null()).order_by(Launch.created_at))


@snapshot
def step_agents(plan_id: str) -> list[Agent]:
    """Every agent that was given a step of this plan, oldest first. Those of a discarded run do not count."""
    columns = Agent.id, Agent.run_id, Agent.status, Agent.step_id, Agent.step_digest
    discarded = Run.select(Run.id).where(Run.branch_id.in_(Branch.select(Branch.id).where(Branch.discarded)))
    launches = Launch.select(Launch.id).where(
        Launch.plan_id == plan_id, Launch.call_id.is_null(), Launch.run_id.not_in(discarded)
    )
    return list(Agent.select(*columns).where(Agent.launch_id.in_(launches)).order_by(Agent.created_at))


@snapshot
def live(agent_id: str) -> Live | None:
    return Live.get_or_none(Live.agent_id == agent_id)


@snapshot
def has_history(agent_id: str) -> bool:
    return HistoryEntry.select().where(HistoryEntry.agent_id == agent_id).exists()


@snapshot
def queued_messages(agent_id: str) -> list[str]:
    from_people = Message.select().where(Message.agent_id == agent_id, Message.kind == EntryKind.MESSAGE)
    return [message.text for message in from_people.order_by(Message.id)]


@snapshot
def usage_today() -> Usage:
    today = DailyUsage.get_or_none(DailyUsage.day == datetime.date.today().isoformat())
    return today.usage if today else Usage()
