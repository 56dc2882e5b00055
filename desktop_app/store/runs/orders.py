"""The order that a launch of a plan's steps was given. It outlasts edits to the plan."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from desktop_app.domain.agents import Child, Lease
from desktop_app.plans import matching
from desktop_app.plans.ordering import arranging, graph
from desktop_app.plans.ordering.choice import Gain, Ordering
from desktop_app.plans.ordering.graph import Arrangement
from desktop_app.store import feed
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Launch
from desktop_app.store.feed import Kind
from desktop_app.store.runs import plans, proposals
from desktop_app.store.steps.children import outline


@dataclass(frozen=True, slots=True)
class Order:
    version: int  # of the plan, whose IDs it uses
    ordering: Ordering
    awaits_proposal: bool = False  # so the steps do not start yet
    gain: Gain | None = None  # of a proposal or of edits by hand, when the steps started

    def as_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def of_launch(launch: Launch) -> Order | None:
    """Read a launch's order. It has none until it is approved, nor if an early release stored it."""
    stored = launch.ordering
    if stored is None:
        return None
    gain = Gain(**stored["gain"]) if stored["gain"] else None
    return Order(stored["version"], Ordering.from_json(stored["ordering"]), stored["awaits_proposal"], gain)


@transaction
def choose(launch_id: str, order: Order) -> None:
    sql.update(Launch, {"ordering": order.as_json()}, "id = ?", launch_id)


@transaction
def take_proposal(lease: Lease, launch: Launch, order: Order, children: Sequence[Child]) -> None:
    """Give a launch that awaited a proposal the order in which its steps start."""
    leases.hold(lease)
    changes = {"ordering": order.as_json(), "requested": [dataclasses.asdict(child) for child in children]}
    sql.update(Launch, changes, "id = ?", launch.id)
    feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)


@snapshot
def ordering_of(launch: Launch, version: int | None = None) -> Ordering:
    """Give a launch's order under the IDs of a version of its plan, by default the current one."""
    assert launch.plan_id is not None
    order = of_launch(launch)
    if order is None:
        return Ordering()
    if order.version == (version or plans.get(launch.plan_id).version):
        return order.ordering
    old = outline(launch.plan_id, version=order.version).steps
    return order.ordering.renamed(matching.match(old, outline(launch.plan_id, version=version).steps))


@snapshot
def arrange(launch: Launch, step_ids: Collection[str]) -> Arrangement:
    """Order these steps of the plan's current text as the launch does. A step that is new keeps its written place."""
    assert launch.plan_id is not None
    return arranging.arrange(proposals.readings(launch.plan_id), step_ids, ordering_of(launch))


def reordered(launch: Launch, children: Sequence[Child]) -> list[Child]:
    """Give steps of the plan's current text the launch's order."""
    return in_order(children, arrange(launch, step_ids(children)))


def in_order(children: Sequence[Child], arrangement: Arrangement) -> list[Child]:
    names = {child.step_id: child.name for child in children}
    return [
        dataclasses.replace(
            child,
            after=tuple(names[earlier] for earlier in arrangement.after[step_id]),
            continues=names[arrangement.continues[step_id]] if step_id in arrangement.continues else None,
        )
        for step_id, child in zip(step_ids(children), children, strict=True)
    ]


def step_ids(children: Sequence[Child]) -> list[str]:
    return [child.step_id or "" for child in children]


def gain(written: Sequence[Child], arrangement: Arrangement) -> Gain:
    before = graph.critical_path({child.name: child.after for child in written})
    return Gain(len(written), len(before), len(graph.critical_path(arrangement.after)))
