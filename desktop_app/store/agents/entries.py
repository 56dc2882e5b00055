"""Stores the entries of agents' histories, and reads them back."""

import dataclasses
import sys
from collections.abc import Collection
from typing import Any

from desktop_app.domain.messages import (
    Call,
    Entry,
    EntryKind,
    Finish,
    Image,
    Part,
    Reasoning,
    Result,
    ResultStatus,
    Text,
    clean_text,
)
from desktop_app.store.db import sql
from desktop_app.store.db.database import now
from desktop_app.store.db.tables import Agent, HistoryEntry

_PART_TYPES: dict[str, type[Part]] = {
    "text": Text,
    "image": Image,
    "reasoning": Reasoning,
    "call": Call,
    "result": Result,
}
_TYPE_NAMES = {part_type: name for name, part_type in _PART_TYPES.items()}
_EXTRA_DEFAULTS: dict[str, Any] = {"finish": Finish.DONE, "native": {}, "detail": {}}


def insert(agent_id: str, entry: Entry) -> Entry:
    """Add an entry, inside a transaction that has checked its right to. Return it as a later read would."""
    parts = tuple([Text(clean_text(part.text)) if isinstance(part, Text) else part for part in entry.parts])
    extra = {name: getattr(entry, name) for name, default in _EXTRA_DEFAULTS.items() if getattr(entry, name) != default}
    at = now()
    entry_id = sql.insert(
        HistoryEntry,
        agent_id=agent_id,
        kind=entry.kind,
        parts=[_encoded(part) for part in parts],
        call_id=entry.call_id,
        extra=extra or None,
        at=at,
        commit=entry.commit,
    )
    return dataclasses.replace(entry, parts=parts, id=entry_id, at=at)


def history(agent_id: str, after: int = 0) -> list[Entry]:
    return _select("agent_id = ? AND id > ? ORDER BY id", agent_id, after)


def latest(agent_id: str, count: int, before: int | None = None) -> list[Entry]:
    """Read the last entries before an ID, oldest first."""
    end = sys.maxsize if before is None else before
    return _select("agent_id = ? AND id < ? ORDER BY id DESC LIMIT ?", agent_id, end, count)[::-1]


def following(agent_id: str, after: int, count: int) -> list[Entry]:
    return _select("agent_id = ? AND id > ? ORDER BY id LIMIT ?", agent_id, after, count)


def first(agent_id: str) -> Entry | None:
    return next(iter(following(agent_id, 0, 1)), None)


def has_prompt(agent_id: str) -> bool:
    """Tell whether an agent has been given its task since it last started afresh."""
    latest = "SELECT kind FROM history_entry WHERE agent_id = ? AND kind IN ('prompt', 'restart') ORDER BY id DESC"
    return any(kind == EntryKind.PROMPT for (kind,) in sql.rows(f"{latest} LIMIT 1", agent_id))


def result_of(agent_id: str, call_id: str) -> Entry | None:
    return next(iter(_select("agent_id = ? AND call_id = ?", agent_id, call_id)), None)


def last_reply_id(agent_id: str) -> int:
    query = "SELECT coalesce(max(id), 0) FROM history_entry WHERE agent_id = ? AND kind = ?"
    return int(sql.rows(query, agent_id, EntryKind.REPLY)[0][0])


def messages(agent_id: str) -> list[Entry]:
    """List what a person has written to an agent."""
    return _select("agent_id = ? AND kind = ? ORDER BY id", agent_id, EntryKind.MESSAGE)


def messages_since_restart(agent_id: str) -> list[Entry]:
    """List what a person has written to an agent since it last started afresh."""
    return _select(
        "agent_id = ? AND kind = ? AND id > ? ORDER BY id", agent_id, EntryKind.MESSAGE, restart_id(agent_id)
    )


def restart_id(agent_id: str) -> int:
    """Find the entry at which an agent last started afresh, or 0."""
    query = "SELECT coalesce(max(id), 0) FROM history_entry WHERE agent_id = ? AND kind = ?"
    return int(sql.rows(query, agent_id, EntryKind.RESTART)[0][0])


def agent_messages(agent_id: str, sender_id: str | None) -> list[Entry]:
    """List what one other agent has written to an agent."""
    written = _select("agent_id = ? AND kind = ? ORDER BY id", agent_id, EntryKind.AGENT_MESSAGE)
    return [entry for entry in written if entry.sender_id == sender_id]


def has_calls(run_id: str) -> bool:
    """Tell whether any agent of a run has made a call, or is making one."""
    answered = "call_id IS NOT NULL AND agent_id IN (SELECT id FROM agent WHERE run_id = ?)"
    return sql.exists(HistoryEntry, answered, run_id) or sql.exists(Agent, "run_id = ? AND intent IS NOT NULL", run_id)


def successful_calls(agent_ids: Collection[str]) -> list[tuple[str, Call]]:
    """List the calls that did their work, each with its agent's ID."""
    calls: dict[tuple[str, str | None], Call] = {}
    found = []
    for row in sql.select(HistoryEntry, f"{sql.one_of('agent_id', agent_ids)} ORDER BY id", *agent_ids):
        entry = decoded(row)
        calls |= {(row.agent_id, call.id): call for call in entry.calls}
        answered = calls.pop((row.agent_id, entry.call_id), None)
        if answered is not None and entry.status == ResultStatus.OK:
            found.append((row.agent_id, answered))
    return found


def decoded(row: HistoryEntry) -> Entry:
    extra: dict[str, Any] = row.extra or {}
    return Entry(
        kind=EntryKind(row.kind),
        parts=tuple([_decoded_part(part) for part in row.parts]),
        finish=Finish(extra.get("finish", Finish.DONE)),
        native=extra.get("native", {}),
        detail=extra.get("detail", {}),
        commit=row.commit,
        id=row.id,
        at=row.at,
    )


def _select(where: str, *values: object) -> list[Entry]:
    return [decoded(row) for row in sql.select(HistoryEntry, where, *values)]


def _encoded(part: Part) -> dict[str, Any]:
    return {"type": _TYPE_NAMES[type(part)], **{name: getattr(part, name) for name in part.__slots__}}


def _decoded_part(stored: dict[str, Any]) -> Part:
    part_type = _PART_TYPES[stored["type"]]
    if part_type is Result:
        return Result(stored["call_id"], ResultStatus(stored["status"]))
    return part_type(**{name: value for name, value in stored.items() if name != "type"})
