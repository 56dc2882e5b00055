"""Which agents wait for which in the middle of a turn. A row stands while its agent is parked for the other.

A woken agent makes its call again, which looks afresh. So waking one too early is always safe.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from desktop_app.store.db import sql
from desktop_app.store.db.tables import Wait

NO_CALL = ""  # the wait of a parent that has answered while its children are at work
_UNMET = "SELECT agent_id, prerequisite_id FROM dependency WHERE NOT met"
_OPEN = f"SELECT id FROM agent WHERE run_id = ? AND {sql.IS_UNSETTLED}"


class Link(NamedTuple):
    """One agent that cannot complete before another."""

    agent_id: str
    how: str  # as words between the two names
    other_id: str


def add(run_id: str, agent_id: str, call_id: str, awaited: Sequence[str]) -> None:
    row = {"run_id": run_id, "agent_id": agent_id, "call_id": call_id}
    sql.insert_many(Wait, [row | {"awaited_id": awaited_id} for awaited_id in awaited])


def clear(run_id: str, agent_id: str) -> None:
    sql.run("DELETE FROM wait WHERE run_id = ? AND agent_id = ?", run_id, agent_id)


def of_run(run_id: str) -> dict[str, list[str]]:
    """List what each waiter still waits for, the one that began last at the end."""
    awaited = defaultdict(list)
    for agent_id, awaited_id in sql.rows("SELECT agent_id, awaited_id FROM wait WHERE run_id = ? ORDER BY id", run_id):
        awaited[agent_id].append(awaited_id)
    return dict(awaited)


def has_answered(run_id: str, agent_id: str) -> bool:
    """Tell whether an agent waits only because its children must settle before its turn can end."""
    return sql.exists(Wait, "run_id = ? AND agent_id = ? AND call_id = ?", run_id, agent_id, NO_CALL)


def drop_ended(run_id: str) -> list[str]:
    """Remove the rows of agents that have settled or gone, on either side. Return the waiters that have none left."""
    before = of_run(run_id)
    if not before:
        return []
    ended = f"agent_id NOT IN ({_OPEN}) OR awaited_id NOT IN ({_OPEN})"
    sql.run(f"DELETE FROM wait WHERE run_id = ? AND ({ended})", run_id, run_id, run_id)
    left = of_run(run_id)
    return [agent_id for agent_id in before if agent_id not in left]


def cycle(run_id: str, agent_id: str, awaited: Collection[str]) -> list[Link]:
    """Find the shortest cycle that this wait closes. It is empty if there is none."""
    return _way_back(_links(run_id), agent_id, awaited)


def waiter_in_a_cycle(run_id: str) -> str | None:
    """Find the latest waiter whose wait can no longer end."""
    waiters = of_run(run_id)
    links = _links(run_id) if waiters else {}
    return next((agent_id for agent_id in reversed(waiters) if _way_back(links, agent_id, waiters[agent_id])), None)


def _links(run_id: str) -> dict[str, list[Link]]:
    sources = {
        "waits for": "SELECT agent_id, awaited_id FROM wait WHERE run_id = ?",
        "starts only after": f"{_UNMET} AND agent_id IN ({_OPEN})",
        "cannot complete before its subagent": f"SELECT parent_id, id FROM agent WHERE id IN ({_OPEN})",
    }
    links = defaultdict(list)
    for how, query in sources.items():
        for agent_id, other_id in sql.rows(query, run_id):
            links[agent_id].append(Link(agent_id, how, other_id))
    return links


def _way_back(links: Mapping[str, list[Link]], agent_id: str, awaited: Collection[str]) -> list[Link]:
    reached_by = {other_id: Link(agent_id, "would wait for", other_id) for other_id in awaited}
    reached = list(reached_by)
    for current in reached:  # it grows
        for link in links.get(current, ()):
            if link.other_id not in reached_by:
                reached_by[link.other_id] = link
                reached.append(link.other_id)
    if agent_id not in reached_by:
        return []
    way = [reached_by[agent_id]]
    while way[-1].agent_id != agent_id:
        way.append(reached_by[way[-1].agent_id])
    return way[::-1]
