"""Forecasts a launch's time and cost, from the workspace's earlier steps on the same model."""

import functools
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from desktop_app.client.session import Session
from desktop_app.config.settings import Settings
from desktop_app.domain.footprint import Footprint
from desktop_app.domain.statuses import LaunchKind, LaunchState, Status
from desktop_app.plans.forecast import Basis, Range, Task, forecast
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Launch
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import footprints, orders, runs

_AUDIT = "\0audit"  # which no agent is named
_NOT_BEGUN = (LaunchState.APPROVAL, LaunchState.PUBLISHING)


class Step(NamedTuple):
    """An agent that has yet to complete."""

    after: Collection[str]
    role: str
    model: str | None  # None for the run's own
    so_far: Footprint | None = None
    is_merging: bool = False


@dataclass(frozen=True, slots=True)
class Forecast:
    has_begun: bool
    based_on: int  # steps; with none, there are no ranges
    seconds: Range | None = None  # from now
    tokens: Range | None = None  # in all, with what has been used
    cost: Range | None = None  # likewise; None too if a model has no price
    passes_budget: bool = False  # the top of the range is beyond the run's `max_cost`
    awaits_order: bool = False  # so the time is that of the written order


@snapshot
def of_agent(session: Session, agent_id: str) -> Forecast | None:
    """Forecast an agent's latest open launch. Return None if it has none."""
    still_open = [each for each in queries.launches_of(agent_id) if each.state in (*_NOT_BEGUN, LaunchState.RUNNING)]
    found = (of_launch(session, launch.id) for launch in reversed(still_open))
    return next(filter(None, found), None)


@snapshot
def of_launch(session: Session, launch_id: str) -> Forecast | None:
    """Forecast a launch as it now stands. Return None if it is over, or has no agent."""
    try:
        launch = launches.get(launch_id)
    except Launch.DoesNotExist:  # its run has been deleted
        return None
    if launch.kind not in (LaunchKind.PLAN, LaunchKind.CALL):
        return None
    if launch.state in _NOT_BEGUN:
        order = orders.of_launch(launch)
        asked = {each.name: Step(each.after, each.role, each.model) for each in launch.children}
        return of_steps(session, launch, asked, awaits_order=bool(order and order.awaits_proposal))
    if launch.state != LaunchState.RUNNING:
        return None
    agents = footprints.in_launch(launch.id)
    so_far = footprints.of_agents([agent for agent in agents if agent.started_at or agent.turn > 1])
    unmet = queries.unmet_prerequisites(launch.run_id)
    in_review = merge_requests.in_review(launch.run_id)
    left = {
        agent.id: Step(
            unmet.get(agent.id, ()),
            agent.role,
            agent.model,
            so_far.get(agent.id) if agent.started_at else None,
            agent.status == Status.MERGING and agent.id not in in_review,
        )
        for agent in agents
        if not Status(agent.status).settled
    }
    return of_steps(session, launch, left, used=list(so_far.values()))


@snapshot
def of_steps(
    session: Session,
    launch: Launch,
    steps: Mapping[str, Step],
    used: Collection[Footprint] = (),
    *,
    awaits_order: bool = False,
) -> Forecast | None:
    """Forecast any graph of steps for a launch. `used` is what its agents have taken so far."""
    if not steps:
        return None
    run = runs.get(launch.run_id)
    is_asking = launch.state == LaunchState.APPROVAL  # an approval applies the settings made since the run began
    settings = Settings.of_run(session.settings.for_run(run.settings) if is_asking else run.settings)
    has_begun = launch.state not in _NOT_BEGUN

    @functools.cache
    def basis(model: str, role: str) -> Basis:
        samples = footprints.of_steps(run.workspace, model, with_verifiers=settings.verify == "steps")
        alike = [each for each in samples if each.role == role] or samples
        return Basis(
            earlier=[each.footprint for each in alike if each.launch_id != launch.id],
            own=[each.footprint for each in alike if each.launch_id == launch.id],
        )

    tasks = {}
    for name, step in steps.items():
        model = step.model or settings.model or ""
        if not basis(model, step.role):
            return Forecast(has_begun, 0)
        tasks[name] = Task(step.after, basis(model, step.role), step.so_far, step.is_merging)
    based_on = sum({id(task.basis): len(task.basis) for task in tasks.values()}.values())
    if launch.kind == LaunchKind.PLAN and settings.verify != "off" and len(steps) + len(used) > 1:
        audits = footprints.of_audits(run.workspace, settings.verify_model or settings.model or "")
        tasks |= {_AUDIT: Task(tuple(steps), Basis(audits))} if audits else {}
    left = forecast(tasks, _limit(session))
    cost = left.cost and _plus(left.cost, sum(each.cost or 0 for each in used))
    return Forecast(
        has_begun,
        based_on,
        seconds=left.seconds,
        tokens=_plus(left.tokens, sum(each.tokens for each in used)),
        cost=cost,
        passes_budget=left.cost is not None and (run.cost or 0) + left.cost.high > settings.max_cost,
        awaits_order=awaits_order,
    )


def as_values(found: Forecast) -> dict[str, Any]:
    return {
        "based_on": found.based_on,
        "seconds_left": found.seconds and [round(end, 1) for end in found.seconds],
        "tokens": found.tokens and [round(end) for end in found.tokens],
        "cost": found.cost and [round(end, 4) for end in found.cost],
    }


def in_words(found: Forecast) -> str:
    """Word a forecast as a sentence. One with nothing to go by says so only before the launch begins."""
    if found.seconds is None or found.tokens is None:
        return "" if found.has_begun else "No forecast yet: no step has completed on this model in this workspace."
    amount = _dollars(found.cost) if found.cost else _tokens(found.tokens)
    warning = " It may reach max_cost, and pause there." if found.passes_budget else ""
    if found.has_begun:
        return f"Expect {_time(found.seconds)} more, and {amount} in all.{warning}"
    earlier = f"{found.based_on:,} earlier step{'s' * (found.based_on != 1)}"
    order = " in the written order" * found.awaits_order
    return f"Expect {_time(found.seconds)}{order} and {amount}, going by {earlier} here.{warning}"


def _limit(session: Session) -> int:
    return engines.cluster_limit() or (engines.alive().get(here()) or session.settings).limit


def _plus(span: Range, amount: float) -> Range:
    return Range(span.low + amount, span.high + amount)


def _time(span: Range) -> str:
    if span.high >= 2 * 3600:
        return f"{_ends(span, 3600, 1)} h"
    return f"{_ends(span, 60)} min" if span.high >= 120 else f"{_ends(span, 1)} s"


def _dollars(span: Range) -> str:
    if span.high < 0.01:
        return "under $0.01"
    return _ends(span, 1, 0 if span.low >= 10 else 2, sign="$")


def _tokens(span: Range) -> str:
    size, decimals, suffix = (10**6, 1, "M") if span.high >= 10**6 else (10**3, int(span.high < 10**4), "k")
    return f"{_ends(span, size, decimals)}{suffix} tokens"


def _ends(span: Range, unit: float, decimals: int = 0, *, sign: str = "") -> str:
    """Word a range in a unit, rounded outwards."""
    steps = 10**decimals
    low = math.floor(span.low / unit * steps) / steps
    high = math.ceil(span.high / unit * steps) / steps
    if not low or low == high:
        return f"{'about' if low else 'up to'} {sign}{high:,.{decimals}f}"
    return f"{sign}{low:,.{decimals}f}\N{EN DASH}{sign}{high:,.{decimals}f}"
