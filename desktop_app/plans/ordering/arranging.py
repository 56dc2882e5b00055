"""Works out a run's order from the plan, a proposal and a person's edits."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from desktop_app.plans.graph.selection import steps_to_run
from desktop_app.plans.ordering import graph
from desktop_app.plans.ordering.choice import Ordering
from desktop_app.plans.ordering.graph import Arrangement, Edges
from desktop_app.plans.ordering.proposed import ProposedGraph
from desktop_app.plans.outline import Outline, PlanError

SERIAL_WIDTH = 2  # below which a plan is said to run mostly one step at a time


class Readings(NamedTuple):
    """One text, read with the order that it implies and with only the order that it states."""

    written: Outline
    stated: Outline

    @classmethod
    def of(cls, read: Callable[[bool], Outline]) -> "Readings":
        """Make both readings. `read` is told whether to drop the implied order."""
        written = read(False)
        try:
            return cls(written, read(True))
        except PlanError:  # too many links, between long stretches of steps
            return cls(written, written)


def arrange(plan: Readings, chosen: Collection[str], ordering: Ordering) -> Arrangement:
    """Order the chosen steps. Whatever is proposed, the result keeps what the plan states and has no cycle."""
    written = plan.stated if ordering.parallel else plan.written
    if ordering.proposed:
        edges = ProposedGraph(written, plan.stated, chosen, ordering.proposed).edges()
    else:
        edges = _as_written(written, plan.stated, chosen)
    for later, earlier in ordering.removed:
        edges.get(later, {}).pop(earlier, None)
    for later, earlier in ordering.added:
        if later in edges and earlier in edges and not graph.chain(edges, earlier, later):
            edges[later].setdefault(earlier, graph.BY_HAND)
    continues = {
        step.id: step.continues
        for step in ordering.proposed
        if step.continues and step.continues in edges.get(step.id, ())
    }
    return Arrangement(edges, continues)


def length(outline: Outline, chosen: Collection[str]) -> int:
    """Count the chosen steps that must run one after another."""
    return len(graph.critical_path({step.id: step.after for step in steps_to_run(outline, chosen)}))


def can_gain(plan: Readings, chosen: Collection[str]) -> bool:
    """Tell whether a proposal could shorten the run, which it cannot if the plan states its whole order."""
    return length(plan.stated, chosen) < length(plan.written, chosen)


def serial_length(plan: Readings, chosen: Collection[str]) -> int | None:
    """Give the written order's length if the steps mostly run one at a time, and a proposal could change that."""
    written = length(plan.written, chosen)
    return written if len(chosen) < SERIAL_WIDTH * written and length(plan.stated, chosen) < written else None


def _as_written(written: Outline, stated: Outline, chosen: Collection[str]) -> Edges:
    edges = {}
    for step, firm in zip(steps_to_run(written, chosen), steps_to_run(stated, chosen), strict=True):
        named = set(firm.after)
        edges[step.id] = {earlier: graph.STATED if earlier in named else graph.WRITTEN for earlier in step.after}
    return edges
