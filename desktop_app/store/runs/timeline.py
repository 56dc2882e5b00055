"""What a run's timeline is built from: its events, and its launches' publications."""

import functools
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from peewee import JOIN

from desktop_app.domain.statuses import LaunchState, Publication, Status
from desktop_app.store import feed
from desktop_app.store.agents import turns
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent, Event, Launch, Plan, db, tuples
from desktop_app.store.feed import Kind

_REASON_LENGTH = 300
_KINDS = (
    Kind.RUN_STARTED,
    Kind.RUN_PAUSED,
    Kind.RUN_RESUMED,
    Kind.ENGINE,
    Kind.CLAIMED,
    Kind.PARKED,
    Kind.QUEUED,
    Kind.MERGE,
    Kind.FINISHED,
    Kind.LAUNCH,
)


class Move(NamedTuple):
    kind: str
    at: float
    agent_id: str  # the root's, for a move of the whole run
    name: str
    detail: Mapping[str, Any]
    error: str | None  # of the turn that this move ends


class PlanWait(NamedTuple):
    parent_id: str
    plan_id: str
    title: str
    version: int
    outcome: Publication
    at: float
    seconds: float | None
    error: str | None
    awaited: bool  # its launch has not moved on


@snapshot
def moves(run_id: str, after: int, most: int) -> tuple[list[Move], int]:
    """Read the next moves of a run. Return them, and the `after` for those that follow."""
    query = (
        Event.select(Event.id, Event.kind, Event.at, Event.agent_id, Agent.name, Event.detail)
        .join(Agent, JOIN.LEFT_OUTER, on=Agent.id == Event.agent_id)
        .where(Event.run_id == run_id, Event.id > after, Event.kind.in_(_KINDS))
        .order_by(Event.id)
        .limit(most)
    )
    rows = db.execute(query).fetchall()  # peewee's conversion would be most of the cost
    details = [_parsed(row[-1]) for row in rows]
    has_errors = any("turn" in detail and detail["status"] != Status.COMPLETED for detail in details)
    errors = turns.errors(run_id, _REASON_LENGTH) if has_errors else {}
    found = [
        Move(kind, at, agent_id or run_id, name or "", detail, errors.get((agent_id, detail.get("turn", 0))))
        for (_, kind, at, agent_id, name, _), detail in zip(rows, details, strict=True)
    ]
    return found, rows[-1][0] if len(rows) == most else feed.latest()


@functools.lru_cache(64)
def _parsed(detail: str | None) -> Mapping[str, Any]:
    return json.loads(detail) if detail else {}


@snapshot
def plan_waits(run_id: str) -> list[PlanWait]:
    """List a run's waits for the Drive, oldest first."""
    launches = Launch.select(Launch.parent_id, Launch.state, Launch.publications)
    rows = tuples(launches.where(Launch.run_id == run_id, Launch.publications != {}))
    plan_ids = {plan_id for _, _, notes in rows for plan_id in notes}
    titles = dict(tuples(Plan.select(Plan.id, Plan.title).where(Plan.id.in_(plan_ids))))
    waits = (
        PlanWait(
            parent_id,
            plan_id,
            titles.get(plan_id, "A deleted plan"),
            note["version"],
            Publication(note["outcome"]),
            note["at"],
            note["seconds"],
            note["error"],
            state == LaunchState.PUBLISHING,
        )
        for parent_id, state, notes in rows
        for plan_id, note in notes.items()
    )
    return sorted(waits, key=lambda wait: wait.at)
