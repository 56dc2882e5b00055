"""What agents have left behind, read without loading their histories whole."""

from collections.abc import Collection, Iterator
from typing import Any

from desktop_app.store import sql
from desktop_app.store.database import snapshot
from desktop_app.store.records import EntryKind, Outcome
from desktop_app.store.tables import HistoryEntry, Merge, tuples


def ids_after(agent_id: str, after: int, count: int) -> list[int]:
    later = "SELECT id FROM history_entry WHERE agent_id = ? AND id > ? ORDER BY id LIMIT ?"
    return [entry_id for (entry_id,) in sql.rows(later, agent_id, after, count)]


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
        if kind == EntryKind.RESULT and (extra or {}).get("outcome", Outcome.OK) == Outcome.OK:
            yield from filter(None, [calls.pop((agent_id, call_id), None)])


@snapshot
def merges_by(agent_ids: Collection[str]) -> list[Merge]:
    return list(Merge.select().where(Merge.agent_id.in_(list(agent_ids)), Merge.done).order_by(Merge.id))
