"""What a runner records, each write under its lease and before anything acts on it."""

import dataclasses
import datetime
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from desktop_app.domain.agents import Lease, Usage
from desktop_app.domain.messages import Entry, EntryKind, Image
from desktop_app.domain.statuses import UNSETTLED
from desktop_app.store import feed
from desktop_app.store.agents import entries, leases, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, transaction
from desktop_app.store.db.tables import Agent, DailyUsage, Live, Message
from desktop_app.store.feed import Kind

_ADD_USAGE = (
    "input_tokens = input_tokens + ?, output_tokens = output_tokens + ?, cached_tokens = cached_tokens + ?, "
    "cost = coalesce(cost + ?, ?, cost)"
)


@dataclass
class Progress:
    """A runner's reply so far, or what it waits for."""

    text: str = ""
    reasoning: str = ""
    output: str = ""
    activity: str = ""
    until: float | None = None


@grouped_transaction
def append(lease: Lease, entry: Entry) -> Entry:
    changes: dict[str, Any] = {"deaths": 0}
    if entry.kind == EntryKind.REPLY:
        changes["open_calls"] = [call.id for call in entry.calls]
    elif entry.kind == EntryKind.RESULT:
        ((open_calls,),) = sql.rows("SELECT open_calls FROM agent WHERE id = ?", lease.agent_id) or [("[]",)]
        left = [call_id for call_id in json.loads(open_calls) if call_id != entry.call_id]
        changes |= {"open_calls": left, "intent": None}
    leases.update(lease, changes)
    sql.run("DELETE FROM live WHERE agent_id = ?", lease.agent_id)
    feed.emit(Kind.ENTRY, lease.run_id, lease.agent_id)
    return entries.insert(lease.agent_id, entry)


@grouped_transaction
def append_paid(lease: Lease, entry: Entry, usage: Usage, seconds: float = 0) -> Entry:
    stored = append(lease, entry)
    add_usage(lease, usage, seconds)
    return stored


@grouped_transaction
def record_usage(lease: Lease, usage: Usage) -> None:
    """Count a request that left no entry."""
    leases.hold(lease)
    add_usage(lease, usage)
    feed.emit(Kind.ENTRY, lease.run_id, lease.agent_id)


def add_usage(lease: Lease, usage: Usage, seconds: float = 0) -> None:
    """Add to what the agent, its run and the day have used, inside a transaction that holds the lease."""
    today = datetime.date.today().isoformat()
    spent = usage.input_tokens, usage.output_tokens, usage.cached_tokens, usage.cost, usage.cost
    sql.run(
        f"UPDATE agent SET {_ADD_USAGE}, model_seconds = model_seconds + ? WHERE id = ?",
        *spent,
        seconds,
        lease.agent_id,
    )
    sql.run(f"UPDATE run SET {_ADD_USAGE} WHERE id = ?", *spent, lease.run_id)
    if not sql.run(f"UPDATE daily_usage SET {_ADD_USAGE} WHERE day = ?", *spent, today):
        DailyUsage.insert(day=today, **dataclasses.asdict(usage)).execute()


@transaction
def save_outside_state(lease: Lease, state: dict[str, Any], new: Sequence[Entry]) -> list[Entry]:
    """Store how far an outside program has got, together with the entries that this adds."""
    leases.update(lease, {"outside": state})
    return [append(lease, entry) for entry in new]


@transaction
def notify(lease: Lease, text: str) -> None:
    """Queue a notice that the agent reads at its next step."""
    leases.hold(lease)
    transitions.queue_message(sql.get(Agent, lease.agent_id), EntryKind.NOTICE, text)


@transaction
def close_outside_calls(agent: Agent, state: dict[str, Any], late: Sequence[Entry]) -> None:
    """Add the calls that a settled agent's program left open. This does nothing once a new turn has opened."""
    settled = (Agent.id == agent.id) & (Agent.turn == agent.turn) & Agent.status.not_in(UNSETTLED)
    if Agent.update(outside=state).where(settled).execute():
        for entry in late:
            entries.insert(agent.id, entry)
        feed.emit(Kind.ENTRY, agent.run_id, agent.id)


@transaction
def set_origin(lease: Lease, commit: str) -> None:
    """Record a plain folder as it is before the agent's first side effect."""
    leases.update(lease, {"origin": commit})


@transaction
def begin_side_effect(lease: Lease, call_id: str) -> None:
    leases.update(lease, {"intent": call_id})
    feed.emit(Kind.INTENT, lease.run_id, lease.agent_id, call_id=call_id)


def has_messages(agent_id: str) -> bool:
    return sql.exists(Message, "agent_id = ?", agent_id)


@transaction
def take_messages(lease: Lease) -> list[Entry]:
    messages = list(Message.select().where(Message.agent_id == lease.agent_id).order_by(Message.id))
    Message.delete().where(Message.agent_id == lease.agent_id).execute()
    return [append(lease, _as_entry(message)) for message in messages]


def _as_entry(message: Message) -> Entry:
    detail = {"sender_id": message.sender_id} if message.sender_id else None
    images = [Image(*image) for image in message.images]
    return Entry.of(EntryKind(message.kind), message.text, images=images, detail=detail)


@transaction
def warn(lease: Lease, text: str) -> Entry:
    feed.emit(Kind.WARNING, lease.run_id, lease.agent_id, text=text)
    return append(lease, Entry.of(EntryKind.WARNING, text))


@grouped_transaction
def show_progress(progress: Mapping[Lease, Progress]) -> None:
    """Store what the agents are streaming, in one write for them all."""
    held = leases.held()
    shown = [{"agent_id": lease.agent_id, **vars(now)} for lease, now in progress.items() if lease in held]
    for row in shown:
        sql.run("DELETE FROM live WHERE agent_id = ?", row["agent_id"])
    sql.insert_many(Live, shown)


@grouped_transaction
def record_running_time(clocks: Mapping[Lease, float]) -> None:
    for lease, seconds in clocks.items():
        sql.update(Agent, {"running_seconds": seconds}, "id = ? AND epoch = ?", lease.agent_id, lease.epoch)
