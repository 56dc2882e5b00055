"""Charges a run with what an outside program has used."""

import dataclasses

from desktop_app.acp.meter import Meter, subtract
from desktop_app.domain.agents import Usage
from desktop_app.engine.job import Job
from desktop_app.providers import pricing
from desktop_app.store import feed
from desktop_app.store.agents import journal
from desktop_app.store.feed import Kind
from desktop_app.store.runs import unpriced


def charge(job: Job, model: str, before: Meter, after: Meter) -> None:
    """Add the difference between two readings, inside a transaction. It is negative where an estimate was too high.

    The cost is the program's own figure, or else by `prices`. With neither, its tokens count at the assumed rate.
    """
    cost_before, unpriced_before = _priced(job, model, before)
    cost_after, unpriced_after = _priced(job, model, after)
    cost = None if cost_after is None else cost_after - (cost_before or 0)
    journal.add_usage(job.lease, dataclasses.replace(subtract(after.tokens, before.tokens), cost=cost))
    if unpriced_after != unpriced_before:
        unpriced.add(job.lease, model, subtract(unpriced_after, unpriced_before), cache_writes=0)
    feed.emit(Kind.ENTRY, job.lease.run_id, job.lease.agent_id)


def _priced(job: Job, model: str, meter: Meter) -> tuple[float | None, Usage]:
    """Give a reading's cost, and the tokens that have none."""
    cost = meter.cost if meter.cost is not None else pricing.given_cost(job.settings.prices, model, meter.tokens)
    return cost, meter.tokens if cost is None else Usage()
