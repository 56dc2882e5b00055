"""What a runner records, each write under its lease and before anything acts on it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from peewee import fn

from desktop_app.store import entries, events, transitions
from desktop_app.store.database import snapshot, transaction
from desktop_app.store.events import Kind
from desktop_app.store.records import UNSETTLED, Entry, EntryKind, Lease, Status, Usage
from desktop_app.store.tables import Agent, DailyUsage, Live, Message, Run, Spender


@dataclass(slots=True)
class Progress:
    """A runner's reply so far, or what it waits for."""

    text: str = ""
    reasoning: str = ""
    output: str = ""
    activity: str = ""
    until: float | None = None


@transaction
def append(lease: Lease, entry: Entry) -> Entry:
    changes: dict[str, Any] = {"deaths": 0}
    if entry.kind == EntryKind.REPLY:
        changes["open_calls"] = [call.id for call in entry.calls]
    elif entry.kind == EntryKind.RESULT:
        open_calls = Agent.select(Agent.open_calls).where(Agent.id == lease.agent_id).get().open_calls
        changes |= {"open_calls": [call_id for call_id in open_calls if call_id != entry.call_id], "intent": None}
    transitions.hold(lease, **changes)
    Live.delete().where(Live.agent_id == lease.agent_id).execute()
    events.emit(Kind.ENTRY, lease.run_id, lease.agent_id)
    return entries.insert(lease.agent_id, entry)


@transaction
def append_paid(lease: Lease, entry: Entry, usage: Usage) -> Entry:
    transitions.hold(lease, **_plus(Agent, usage))
    Run.update(**_plus(Run, usage)).where(Run.id == lease.run_id).execute()
    today = datetime.date.today().isoformat()
    DailyUsage.insert(day=today).on_conflict_ignore().execute()
    DailyUsage.update(**_plus(DailyUsage, usage)).where(DailyUsage.day == today).execute()
    return append(lease, entry)


@transaction
def append_after_settling(agent: Agent, late: Sequence[Entry], **changes: Any) -> None:
    """For what only becomes known as an agent's processes are ended. Does nothing once a new turn has opened."""
    settled = (Agent.id == agent.id) & (Agent.turn == agent.turn) & Agent.status.not_in(UNSETTLED)
    if Agent.update(**changes).where(settled).execute():
        for entry in late:
            entries.insert(agent.id, entry)
        events.emit(Kind.ENTRY, agent.run_id, agent.id)


@transaction
def begin_side_effect(lease: Lease, call_id: str) -> None:
    transitions.hold(lease, intent=call_id)
    events.emit(Kind.INTENT, lease.run_id, lease.agent_id, call_id=call_id)


@snapshot
def has_messages(agent_id: str) -> bool:
    return Message.select().where(Message.agent_id == agent_id).exists()


@transaction
def take_messages(lease: Lease) -> list[Entry]:
    messages = list(Message.select().where(Message.agent_id == lease.agent_id).order_by(Message.id))
    Message.delete().where(Message.agent_id == lease.agent_id).execute()
    return [append(lease, Entry(EntryKind(message.kind), message.text)) for message in messages]


@transaction
def warn(lease: Lease, text: str) -> Entry:
    events.emit(Kind.WARNING, lease.run_id, lease.agent_id, text=text)
    return append(lease, Entry(EntryKind.WARNING, text))


@transaction
def show_progress(progress: Mapping[Lease, Progress]) -> None:
    """One write for every agent that is streaming."""
    running = Agent.select(Agent.id, Agent.epoch).where(Agent.status == Status.RUNNING)
    held = set(running.tuples())
    rows = [
        (lease.agent_id, now.text, now.reasoning, now.output, now.activity, now.until)
        for lease, now in progress.items()
        if (lease.agent_id, lease.epoch) in held
    ]
    shown = [Live.text, Live.reasoning, Live.output, Live.activity, Live.until]
    if rows:
        Live.insert_many(rows, [Live.agent_id, *shown]).on_conflict(
            conflict_target=[Live.agent_id], preserve=shown
        ).execute()


@transaction
def record_running_time(clocks: Mapping[Lease, float]) -> None:
    for lease, seconds in clocks.items():
        Agent.update(running_seconds=seconds).where(Agent.id == lease.agent_id, Agent.epoch == lease.epoch).execute()


def _plus(table: type[Spender], usage: Usage) -> dict[str, Any]:
    sums: dict[str, Any] = {
        "input_tokens": table.input_tokens + usage.input_tokens,
        "output_tokens": table.output_tokens + usage.output_tokens,
        "cached_tokens": table.cached_tokens + usage.cached_tokens,
    }
    if usage.cost is not None:
        sums["cost"] = fn.coalesce(table.cost, 0) + usage.cost
    return sums
