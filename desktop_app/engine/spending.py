"""What a run's requests cost, and whether its budget allows another."""

import dataclasses

from desktop_app.config.endpoints import Route
from desktop_app.config.prices import FORM
from desktop_app.domain.agents import Usage
from desktop_app.engine.job import Job
from desktop_app.providers import pricing
from desktop_app.store.runs import unpriced
from desktop_app.store.runs.unpriced import Tally


def priced(job: Job, model: str, route: Route, usage: Usage, cache_writes: int = 0) -> Usage:
    """Give a reply's usage its cost: the server's own figure, or else by `prices`, or else by the table.

    With none of these, a hosted model's tokens are put on record, to count toward `max_cost` at the assumed rate.
    """
    if usage.cost is not None:
        return usage
    cost = pricing.given_cost(job.settings.prices, model, usage, cache_writes)
    if cost is None:
        cost = pricing.price(model.partition(":")[2], route.address, usage, route.provider, cache_writes)
    if cost is None and pricing.is_hosted(route):
        unpriced.add(job.lease, model, usage, cache_writes)
    return dataclasses.replace(usage, cost=cost)


def reason_to_pause(job: Job) -> str | None:
    """Say which budget the run has reached, if any, and how to go on."""
    _apply_new_prices(job)
    usage = job.run.usage
    settings = job.settings
    if usage.budget_tokens >= settings.max_tokens:
        spent = f"{usage.budget_tokens:,} tokens, and its budget, max_tokens, is {settings.max_tokens:,}"
        return f"The run has used {spent}. Raise it to go on."
    known = usage.cost or 0
    budget = f"its budget, max_cost, is ${settings.max_cost:,g}"
    if known >= settings.max_cost:
        return f"The run has used ${known:,.2f}, and {budget}. Raise it to go on."
    tallies = unpriced.tallies(job.run)
    counted = known + pricing.assumed_cost(tallies)
    if counted < settings.max_cost:
        return None
    models = " and ".join(dict.fromkeys(tally.model for tally in tallies))
    return (
        f"The run may have used ${counted:,.2f}, and {budget}. No price is known for {models}, so a high one was "
        f"assumed: {pricing.ASSUMED_IN_WORDS}. To go on, give the real one in the setting prices, as {FORM}, "
        "or raise the budget."
    )


def _apply_new_prices(job: Job) -> None:
    def cost_of(tally: Tally) -> float | None:
        return pricing.given_cost(job.settings.prices, tally.model, tally.usage, tally.cache_writes)

    if any(cost_of(tally) is not None for tally in unpriced.tallies(job.run)):
        unpriced.settle(job.run.id, cost_of)
        job.reload_run()
