"""Agents' histories, as rows and as entries."""

import dataclasses
import sys
from collections.abc import Collection, Iterator
from typing import Any

from desktop_app.domain.messages import Call, Entry, EntryKind, Finish, ResultStatus, clean_text
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot
from desktop_app.store.db.tables import Agent, HistoryEntry, tuples

_BLANK = Entry.of(EntryKind.NOTICE)
_CALL_FIELDS = [field.name for field in dataclasses.fields(Call)]
_EXTRA_FIELDS = ("reasoning", "finish", "native", "detail")


def insert(agent_id: str, entry: Entry) -> Entry:
    """Add a row inside a transaction that has already checked its right to. Returns what a later read will."""
    extra = {name: getattr(entry, name) for name in _EXTRA_FIELDS if getattr(entry, name) != getattr(_BLANK, name)}
    if entry.status != ResultStatus.OK:
        extra["outcome"] = entry.status
    if entry.calls:
        extra["calls"] = [{name: getattr(call, name) for name in _CALL_FIELDS} for call in entry.calls]
    text = clean_text(entry.text)
    at = now()
    entry_id = sql.insert(
        HistoryEntry, agent_id=agent_id, kind=entry.kind, text=text, call_id=entry.call_id, extra=extra or None, at=at
    )
    return dataclasses.replace(entry.with_text(text), id=entry_id, at=at)


def history(agent_id: str, after: int = 0) -> list[Entry]:
    return [_entry(row) for row in sql.select(HistoryEntry, "agent_id = ? AND id > ? ORDER BY id", agent_id, after)]


def latest(agent_id: str, count: int, before: int | None = None) -> list[Entry]:
    """Oldest first."""
    end = sys.maxsize if before is None else before
    rows = sql.select(HistoryEntry, "agent_id = ? AND id < ? ORDER BY id DESC LIMIT ?", agent_id, end, count)
    return [_entry(row) for row in reversed(rows)]


def following(agent_id: str, after: int, count: int) -> list[Entry]:
    rows = sql.select(HistoryEntry, "agent_id = ? AND id > ? ORDER BY id LIMIT ?", agent_id, after, count)
    return [_entry(row) for row in rows]


def first(agent_id: str) -> Entry | None:
    row = sql.first(HistoryEntry, "agent_id = ? ORDER BY id", agent_id)
    return _entry(row) if row else None


@snapshot
def result_of(agent_id: str, call_id: str) -> Entry | None:
    row = HistoryEntry.get_or_none(HistoryEntry.agent_id == agent_id, HistoryEntry.call_id == call_id)
    return _entry(row) if row else None


def _entry(row: HistoryEntry) -> Entry:
    extra: dict[str, Any] = row.extra or {}
    if row.call_id is not None:
        entry = Entry.result(row.text, call_id=row.call_id, status=ResultStatus(extra.get("outcome", ResultStatus.OK)))
    else:
        calls = (Call(**call) for call in extra.get("calls", ()))
        finish = Finish(extra.get("finish", Finish.DONE))
        entry = Entry.reply(row.text, extra.get("reasoning", ""), calls, finish, extra.get("native"))
    return dataclasses.replace(entry, kind=EntryKind(row.kind), detail=extra.get("detail", {}), id=row.id, at=row.at)


@snapshot
def good_calls(agent_ids: Collection[str]) -> list[tuple[str, str, str]]:
    """The agent's ID, the tool and the arguments of each call that did its work."""
    columns = HistoryEntry.agent_id, HistoryEntry.kind, HistoryEntry.call_id, HistoryEntry.extra
    rows = HistoryEntry.select(*columns).where(HistoryEntry.agent_id.in_(list(agent_ids)))
    return list(_answered_well(tuples(rows.order_by(HistoryEntry.id))))


def _answered_well(rows: list[tuple[str, str, str, dict[str, Any] | None]]) -> Iterator[tuple[str, str, str]]:
    calls = {}
    for agent_id, kind, call_id, extra in rows:
        for call in (extra or {}).get("calls", ()):
            calls[agent_id, call["id"]] = agent_id, call["name"], call["arguments"]
        if kind == EntryKind.RESULT and (extra or {}).get("outcome", ResultStatus.OK) == ResultStatus.OK:
            yield from filter(None, [calls.pop((agent_id, call_id), None)])


def has_calls(run_id: str) -> bool:
    """Tell whether any agent of a run has made a call, or is making one."""
    answered = "call_id IS NOT NULL AND agent_id IN (SELECT id FROM agent WHERE run_id = ?)"
    return sql.exists(HistoryEntry, answered, run_id) or sql.exists(Agent, "run_id = ? AND intent IS NOT NULL", run_id)
