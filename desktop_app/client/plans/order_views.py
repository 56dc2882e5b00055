"""A plan's order as a person sees it: each edge with its reason, and the lengths to choose between."""

import functools
from collections.abc import Collection
from dataclasses import dataclass, replace

from desktop_app.client.plans import ordering, steps
from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.session import Session
from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.plans.ordering import arranging, graph
from desktop_app.plans.ordering.choice import Gain, Ordering
from desktop_app.plans.ordering.graph import Arrangement
from desktop_app.store.agents import queries
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Launch
from desktop_app.store.runs import orders, plans, proposals, runs


@dataclass(frozen=True, slots=True)
class GraphView:
    """One order of the steps that run."""

    arrangement: Arrangement
    critical_path: tuple[str, ...]
    is_plain: bool  # it is as the plan's text gives it
    earlier: "GraphView | None" = None  # the order in which the other steps ran, if that was not the text's

    @property
    def length(self) -> int:
        return len(self.critical_path)

    def refusal(self, later: str, earlier: str) -> str | None:
        """Say why one step cannot be made to wait for another, if it cannot."""
        after = self.arrangement.after
        if left_out := [step_id for step_id in (later, earlier) if step_id not in after]:
            return f"{left_out[0]} is not among the steps to run."
        if later == earlier:
            return "A step cannot wait for itself."
        if chain := graph.chain(after, earlier, later):
            return f"{later} cannot wait for {earlier}, which would close a cycle: {graph.in_words(chain, most=6)}."
        return f"{later} waits for {earlier} already." if earlier in after[later] else None


@dataclass(frozen=True, slots=True)
class OrderView:
    plan_id: str
    version: int
    shown: GraphView  # that the steps run in, or would
    written: GraphView
    proposed: GraphView | None = None  # both without edits by hand
    is_proposed: bool = False  # `shown` follows the proposal, or will once there is one
    can_ask: bool = False  # a proposal could shorten it, and some steps have none
    orderer_id: str | None = None  # the one at work, or that failed, or else the last
    is_under_way: bool = False
    failure: str | None = None

    @property
    def gain(self) -> Gain:
        return Gain(len(self.shown.arrangement.after), self.written.length, self.shown.length)

    @property
    def is_serial(self) -> bool:
        return self.gain.width < arranging.SERIAL_WIDTH


@snapshot
def of_choice(
    session: Session, plan_id: str, chosen: Collection[str] | None, parallel: bool, choice: OrderChoice
) -> OrderView:
    """Work out the order that the plan's next launch would have. It parses the plan, so it can be slow."""
    version = plans.get(plan_id).version
    known = frozenset(step.id for step in steps.outline(plan_id).steps)
    step_ids = known.intersection(steps.remaining(plan_id) if chosen is None else chosen)
    launch = next((each for each in queries.step_launches(plan_id) if each.state == LaunchState.APPROVAL), None)
    settings = Settings.of_run(session.settings.for_run(runs.get(launch.run_id).settings if launch else None))
    stored = ordering.stored_for(plan_id, version, step_ids)
    written = _graph(plan_id, version, step_ids, Ordering())
    view = OrderView(plan_id, version, written, written)
    if launch is not None:
        can_ask = bool(proposals.open_parts(plan_id, version, step_ids))
        view = replace(_with_orderers(view, launch, version), can_ask=can_ask)
    is_proposed = ordering.wants_proposal(settings, choice, parallel, is_at_hand=bool(stored) or view.is_under_way)
    chosen_order = Ordering(parallel, stored if is_proposed else (), tuple(choice.added), tuple(choice.removed))
    shown = _graph(plan_id, version, step_ids, chosen_order)
    if not shown.is_plain and (latest := of_latest_run(plan_id)) and not latest.shown.is_plain:
        shown = replace(shown, earlier=latest.shown)
    return replace(
        view,
        shown=shown,
        proposed=_graph(plan_id, version, step_ids, Ordering(proposed=stored)) if stored else None,
        is_proposed=is_proposed,
    )


@snapshot
def of_latest_run(plan_id: str) -> OrderView | None:
    """Read the order of the plan's latest launch. Return None if none was approved."""
    launch = next((each for each in reversed(queries.step_launches(plan_id)) if each.ordering), None)
    order = orders.of_launch(launch) if launch else None
    if launch is None or order is None:
        return None
    version = plans.get(plan_id).version
    agents = queries.steps_of(launch.run_id)
    in_run = orders.step_ids(launch.children) or [agent.step_id or "" for agent in agents if not agent.removed]
    step_ids = frozenset(step.id for step in steps.outline(plan_id).steps).intersection(in_run)
    chosen_order = orders.ordering_of(launch)
    view = OrderView(
        plan_id,
        version,
        shown=_graph(plan_id, version, step_ids, chosen_order),
        written=_graph(plan_id, version, step_ids, Ordering()),
        is_proposed=order.awaits_proposal or any(step.part for step in chosen_order.proposed),
    )
    return _with_orderers(view, launch, order.version)


def _with_orderers(view: OrderView, launch: Launch, version: int) -> OrderView:
    orderers = proposals.orderers(launch.run_id, version)
    at_work = [agent for agent in orderers if not Status(agent.status).settled]
    failed = [agent for agent in orderers if agent.status == Status.FAILED and not at_work]
    return replace(
        view,
        orderer_id=next((agent.id for agent in (*at_work, *failed, *reversed(orderers))), None),
        is_under_way=bool(at_work),
        failure=failed[0].error if failed else None,
    )


@functools.lru_cache(maxsize=8)
def _graph(plan_id: str, version: int, step_ids: frozenset[str], chosen_order: Ordering) -> GraphView:
    arrangement = arranging.arrange(proposals.readings(plan_id, version), step_ids, chosen_order)
    is_plain = chosen_order == Ordering(chosen_order.parallel)
    return GraphView(arrangement, tuple(graph.critical_path(arrangement.after)), is_plain)
