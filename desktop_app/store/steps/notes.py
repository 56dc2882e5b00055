"""Notes: a person's messages to a whole run of steps.

A step at work is sent a note at once, and any other when a runner next takes it up.
"""

from collections.abc import Sequence
from dataclasses import astuple

from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import EntryKind, Image
from desktop_app.store import feed
from desktop_app.store.agents import launches, leases, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, transaction
from desktop_app.store.db.tables import Agent, Message, Run, RunNote
from desktop_app.store.feed import Kind

HEADING = "A note for every step of this run. Follow it where it bears on yours:"
_RECIPIENTS = "depth = 1 AND judges IS NULL"


def are_taken_by(agent: Agent) -> bool:
    """Tell whether a message to this agent is a note: it is a plan's root, with steps that have yet to end."""
    launch = launches.of_plan(agent.id) if agent.parent_id is None else None
    return launch is not None and launch.state in transitions.OPEN_LAUNCH and launch.requested != []


def are_due(run: Run, agent: Agent) -> bool:
    return run.notes > agent.notes and agent.depth == 1 and agent.judges is None


def of_run(run_id: str) -> list[RunNote]:
    return sql.select(RunNote, "run_id = ? ORDER BY id", run_id)


@transaction
def add(run_id: str, text: str, images: Sequence[Image] = ()) -> None:
    sql.insert(RunNote, run_id=run_id, text=text, at=now(), images=[astuple(image) for image in images])
    sql.run("UPDATE run SET notes = notes + 1 WHERE id = ?", run_id)
    feed.emit(Kind.MESSAGE, run_id, run_id)
    every = of_run(run_id)
    for step in sql.select(Agent, f"run_id = ? AND status IN ('running', 'merging') AND {_RECIPIENTS}", run_id):
        _send(step, every)


@transaction
def catch_up(lease: Lease) -> None:
    """Queue the notes that an agent has not been sent."""
    leases.hold(lease)
    _send(sql.get(Agent, lease.agent_id), of_run(lease.run_id))


def _send(agent: Agent, every: Sequence[RunNote]) -> None:
    for number, note in enumerate(every[agent.notes :], agent.notes + 1):
        message = {"kind": EntryKind.MESSAGE, "text": f"{HEADING}\n\n{note.text}", "about": f"note {number}"}
        sql.insert_many(Message, [{"agent_id": agent.id, "turn": agent.turn, "images": note.images, **message}])
        feed.emit(Kind.MESSAGE, agent.run_id, agent.id)
    sql.update(Agent, {"notes": len(every)}, "id = ?", agent.id)


@transaction
def restore(run_id: str, earlier: Sequence[RunNote]) -> None:
    """Give a new run the notes of the unapproved one that it replaces."""
    for note in earlier:
        add(run_id, note.text, [Image(*image) for image in note.images])


def counts_taken(run_id: str) -> list[tuple[Agent, int]]:
    """List the agents that notes are for, each with how many of them are in its history."""
    of_run = "FROM message JOIN agent ON agent.id = agent_id WHERE run_id = ? AND substr(about, 1, 4) = 'note'"
    queued = dict(sql.rows(f"SELECT agent_id, count(*) {of_run} GROUP BY 1", run_id))
    unread = tuple(Agent._meta.fields.keys() - {"id", "name", "step_id", "status", "notes", "removed"})
    agents = sql.select(Agent, f"run_id = ? AND {_RECIPIENTS} ORDER BY number", run_id, without=unread)
    return [(agent, agent.notes - queued.get(agent.id, 0)) for agent in agents if not agent.has_left]
