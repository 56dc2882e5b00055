"""The order of a plan's steps: asking for a proposal, and giving a launch its order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from desktop_app.client.plans import steps
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings, validate
from desktop_app.domain.agents import Child
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.plans.ordering import arranging
from desktop_app.plans.ordering.arranging import Readings
from desktop_app.plans.ordering.choice import Gain, Ordering, Pair, Proposed
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Launch
from desktop_app.store.runs import orders, plans, proposals, runs

_OUTDATED = "The plan has changed."


@dataclass(frozen=True, slots=True)
class OrderChoice:
    """What a person chose about the order of a launch's steps."""

    proposed: bool | None = None  # None takes a proposal that is at hand, and otherwise goes by the setting
    added: Sequence[Pair] = ()
    removed: Sequence[Pair] = ()


@dataclass(frozen=True, slots=True)
class RunOrder:
    is_under_way: bool  # a model is working it out
    is_proposed: bool
    gain: Gain | None  # None for the written order, and until the steps start


def wants_proposal(settings: Settings, choice: OrderChoice, parallel: bool, *, is_at_hand: bool) -> bool:
    by_default = is_at_hand or settings.order == "proposed"
    return not parallel and (by_default if choice.proposed is None else choice.proposed)


def stored_for(plan_id: str, version: int, step_ids: Collection[str]) -> tuple[Proposed, ...]:
    """Find the stored proposal, if it places any of these steps."""
    proposed = proposals.of_version(plan_id, version)
    return () if {step.id for step in proposed if step.part}.isdisjoint(step_ids) else proposed


def readings(plan_id: str) -> Readings:
    return proposals.readings(plan_id)


@transaction
def give_order(launch_id: str, written: Sequence[Child], parallel: bool, choice: OrderChoice) -> list[Child]:
    """Record the order of a launch that is about to start, and put its steps in that order.

    A person who approves has seen the stored proposal, so that is taken as it is. Otherwise the engine completes it.
    """
    launch = launches.get(launch_id)
    assert launch.plan_id is not None
    version = plans.get(launch.plan_id).version
    step_ids = orders.step_ids(written)
    is_approved = launch.state == LaunchState.APPROVAL
    stored = stored_for(launch.plan_id, version, step_ids) if is_approved else ()
    is_under_way = _is_under_way(launch.run_id, version)
    settings = Settings.of_run(runs.get(launch.run_id).settings)
    is_proposed = wants_proposal(settings, choice, parallel, is_at_hand=bool(stored) or is_under_way)
    awaits_proposal = is_proposed and (is_under_way or not stored)
    ordering = Ordering(parallel, stored if is_proposed else (), tuple(choice.added), tuple(choice.removed))
    if awaits_proposal:
        proposals.call_off(launch.run_id, _OUTDATED, but_for=version)
    else:
        proposals.call_off(launch.run_id, "The steps started without its proposal.")
    if awaits_proposal or ordering == Ordering(parallel):
        orders.choose(launch_id, orders.Order(version, ordering, awaits_proposal))
        return list(written)
    arrangement = arranging.arrange(proposals.readings(launch.plan_id), step_ids, ordering)
    orders.choose(launch_id, orders.Order(version, ordering, gain=orders.gain(written, arrangement)))
    return orders.in_order(written, arrangement)


def _is_under_way(run_id: str, version: int | None = None) -> bool:
    return any(not Status(agent.status).settled for agent in proposals.orderers(run_id, version))


def propose(session: Session, plan_id: str, chosen: Collection[str] | None = None, model: str | None = None) -> None:
    """Have a model propose an order for the launch that awaits approval, unless its steps have one already.

    `chosen` are by default the steps that remain, and `model` is the one that was chosen for them.
    """
    launch = _awaiting_approval(plan_id)
    version = plans.get(plan_id).version
    step_ids = steps.remaining(plan_id) if chosen is None else chosen
    parts = proposals.open_parts(plan_id, version, step_ids)  # outside the transaction, since it parses
    if launch and parts:
        session.follow(_ask(session, launch.id, version, parts, validate({"model": model}).model))


@transaction
def stop_proposing(plan_id: str) -> None:
    if launch := _awaiting_approval(plan_id):
        proposals.call_off(launch.run_id, steering.CANCELLED)


def _awaiting_approval(plan_id: str) -> Launch | None:
    return next((launch for launch in queries.step_launches(plan_id) if launch.state == LaunchState.APPROVAL), None)


@transaction
def _ask(session: Session, launch_id: str, version: int, parts: list[list[str]], model: str | None) -> str:
    launch = launches.get(launch_id)
    if launch.state != LaunchState.APPROVAL or _is_under_way(launch.run_id, version):
        return launch.run_id
    steering.apply_settings(session, launch.run_id)
    settings = Settings.of_run(runs.get(launch.run_id).settings)
    orderers_model = settings.order_model(model)
    if orderers_model is None and (settings.model or model):
        raise RetinueError(proposals.NO_MODEL)
    settings.require_model(orderers_model)
    proposals.call_off(launch.run_id, _OUTDATED)
    proposals.ask(launch, version, parts, None if orderers_model == settings.model else orderers_model)
    return launch.run_id


@snapshot
def of_run(run_id: str) -> RunOrder | None:
    """Say how a run's steps are ordered. Return None for a run that has no plan's steps."""
    launch = launches.of_plan(run_id)
    if launch is None:
        return None
    order = orders.of_launch(launch)
    is_proposed = order is not None and any(step.part for step in order.ordering.proposed)
    return RunOrder(_is_under_way(run_id), is_proposed, order.gain if order else None)


def in_words(gain: Gain) -> str:
    """Word an order's length beside the written one's."""
    lengths = f"{gain.length:,} in a row instead of {gain.written_length:,}"
    if gain.length == gain.written_length:
        lengths = f"{gain.length:,} in a row, as written"
    return f"{gain.steps:,} steps, {lengths}, {gain.width:.1f} at once on average"
