"""Tokens of hosted models with no known price, kept by model so that a price that comes later applies to them."""

import dataclasses
import datetime
from collections.abc import Callable
from dataclasses import dataclass

from desktop_app.domain.agents import Lease, Usage
from desktop_app.store import feed
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction
from desktop_app.store.db.tables import Agent, Run
from desktop_app.store.feed import Kind

_ADD_COST = "cost = coalesce(cost, 0) + ?"


@dataclass(frozen=True, slots=True)
class Tally:
    model: str
    day: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cache_writes: int

    @property
    def usage(self) -> Usage:
        return Usage(self.input_tokens, self.output_tokens, self.cached_tokens)


def tallies(spender: Run | Agent) -> list[Tally]:
    return [Tally(**stored) for stored in spender.unpriced]


@grouped_transaction
def add(lease: Lease, model: str, usage: Usage, cache_writes: int) -> None:
    """Put tokens on record. Negative counts take back ones whose cost has been reported after all."""
    leases.hold(lease)
    today = datetime.date.today().isoformat()
    for spender in (sql.get(Agent, lease.agent_id), sql.get(Run, lease.run_id)):
        by_key = {(tally.model, tally.day): tally for tally in tallies(spender)}
        earlier = by_key.get((model, today), Tally(model, today, 0, 0, 0, 0))
        total = earlier.usage + usage
        counts = total.input_tokens, total.output_tokens, total.cached_tokens, earlier.cache_writes + cache_writes
        by_key[model, today] = Tally(model, today, *counts)
        _store(spender, [tally for tally in by_key.values() if tally.usage != Usage()])


@grouped_transaction
def settle(run_id: str, cost_of: Callable[[Tally], float | None]) -> None:
    """Turn each tally that has a cost by now into cost: its agent's, its run's and its day's."""
    for tally, cost in _settle(sql.get(Run, run_id), cost_of):
        sql.run(f"UPDATE daily_usage SET {_ADD_COST} WHERE day = ?", cost, tally.day)
    for agent in sql.select(Agent, "run_id = ? AND unpriced != '[]'", run_id, without=("prompt", "tools")):
        if _settle(agent, cost_of):
            feed.emit(Kind.ENTRY, run_id, agent.id)


def _settle(spender: Run | Agent, cost_of: Callable[[Tally], float | None]) -> list[tuple[Tally, float]]:
    costs = {tally: cost_of(tally) for tally in tallies(spender)}
    settled = [(tally, cost) for tally, cost in costs.items() if cost is not None]
    if settled:
        _store(spender, [tally for tally, cost in costs.items() if cost is None])
        total = sum(cost for _, cost in settled)
        sql.run(f"UPDATE {spender._meta.table_name} SET {_ADD_COST} WHERE id = ?", total, spender.id)
    return settled


def _store(spender: Run | Agent, kept: list[Tally]) -> None:
    sql.update(type(spender), {"unpriced": [dataclasses.asdict(tally) for tally in kept]}, "id = ?", spender.id)
