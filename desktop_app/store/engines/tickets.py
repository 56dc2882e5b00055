"""The store's side of a cluster's queue. `Agent.ticket` names a delivery that is yet to arrive."""

import math
from collections.abc import Callable, Mapping, Sequence

from desktop_app.domain.agents import new_id
from desktop_app.store.agents import transitions
from desktop_app.store.agents.claims import IN_A_SLOT, READY, UNPAUSED
from desktop_app.store.db import sql
from desktop_app.store.db.database import backend, grouped_transaction, snapshot
from desktop_app.store.db.tables import Agent
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here, node_name

_FOR_ANY_WORKER = f"{READY} AND home IS NULL AND {UNPAUSED}"
_BATCH = 500  # so that a long plan never holds up the other writers for long


def are_due() -> bool:
    return sql.exists(Agent, f"{_FOR_ANY_WORKER} AND ticket IS NULL")


def are_awaited() -> bool:
    return sql.exists(Agent, _FOR_ANY_WORKER)


@snapshot
def share_left() -> float:
    """Count how many more agents this worker may take while there are fewer than slots, so that they are spread."""
    limit = engines.cluster_limit() or 0
    few = sql.rows(f"SELECT home FROM agent WHERE ({IN_A_SLOT}) OR ({_FOR_ANY_WORKER}) LIMIT ?", limit)
    if len(few) == limit:
        return math.inf
    return math.ceil(len(few) / max(len(engines.workers()), 1)) - few.count((here(),))


@grouped_transaction
def issue(enqueue: Callable[[Sequence[Agent]], None]) -> None:
    """Give ready agents their tickets, in the transaction that enqueues those."""
    due = f"{_FOR_ANY_WORKER} AND ticket IS NULL ORDER BY urgency, number LIMIT {_BATCH}"
    agents = [sql.changed(agent, ticket=new_id()) for agent in sql.select(Agent, due, without=("prompt", "tools"))]
    backend().execute_each("UPDATE agent SET ticket = ? WHERE id = ?", [(agent.ticket, agent.id) for agent in agents])
    enqueue(agents)


@grouped_transaction
def redeem(delivered: Mapping[str, str]) -> dict[str, Agent | None]:
    """Start the agents of these tickets, which map to their IDs. One that is void or given back gets None.

    One that is left out must be shown again: the queue does not count the agents that go on at their homes, or that
    a draining worker has yet to hand over, and those come first.
    """
    if here() not in engines.workers():  # it has been given up, and does not know yet
        return {}
    going_on = f"{READY} AND depth > 0 AND {UNPAUSED} AND home IN (SELECT node FROM engine WHERE {engines.IS_WORKER})"
    ((taken,),) = sql.rows(f"SELECT count(*) FROM agent WHERE ({IN_A_SLOT}) OR ({going_on})")
    room = (engines.cluster_limit() or 0) - taken
    outcomes = dict[str, Agent | None]()
    share = share_left()
    for ticket, agent_id in delivered.items():
        agent = sql.first(Agent, f"id = ? AND ticket = ? AND {_FOR_ANY_WORKER}", agent_id, ticket)
        if agent is None or share <= 0:
            sql.update(Agent, {"ticket": None}, "id = ? AND ticket = ?", agent_id, ticket)
            outcomes[ticket] = None
        elif room > 0:
            outcomes[ticket] = transitions.start(agent, node_name())
            room = room - 1
            share = share - 1
    return outcomes
