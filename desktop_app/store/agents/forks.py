"""Agents that start from another's history. They share its entries, which are not copied."""

from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import Entry
from desktop_app.store.agents import entries, leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Fork


def of_agent(agent_id: str) -> Fork | None:
    return sql.first(Fork, "agent_id = ?", agent_id)


@transaction
def decide(lease: Lease, entry_id: int | None) -> None:
    """Have a step that was to continue another share its history up to this entry, or with None start afresh."""
    leases.hold(lease)
    if entry_id is None:
        sql.run("DELETE FROM fork WHERE agent_id = ?", lease.agent_id)
    else:
        sql.update(Fork, {"entry_id": entry_id}, "agent_id = ?", lease.agent_id)


def shared_histories(agent_id: str) -> list[list[Entry]]:
    """Read what an agent shares of each history that it descends from, the oldest first."""
    shared = []
    while (fork := of_agent(agent_id)) and fork.entry_id and fork.reply is None:
        agent_id = fork.source_id
        shared.append([entry for entry in entries.history(agent_id) if entry.id <= fork.entry_id])
    return shared[::-1]


def result_of(agent_id: str, call_id: str) -> Entry | None:
    """Find the result of a call in an agent's own history, or in one that it shares."""
    found = entries.result_of(agent_id, call_id)
    shared = (entry for history in ([] if found else shared_histories(agent_id)) for entry in history)
    return found or next((entry for entry in shared if entry.call_id == call_id), None)
