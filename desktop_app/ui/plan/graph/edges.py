"""Which edges the graph draws for an order, and what it says of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from desktop_app.client.plans.order_views import GraphView
from desktop_app.client.views import StepView
from desktop_app.plans.ordering import graph

_MOST_DESCRIBED = 6


def in_order(steps: Sequence[StepView], order: GraphView | None) -> Sequence[StepView]:
    """Give the steps that run their edges in this order. The others stay where they ran, or where the text has them."""
    if order is None or order.is_plain:
        return steps
    running = order.arrangement.after
    if order.earlier is not None:
        return [
            replace(step, after=(*running[step.id], *(each for each in step.after if each not in running)))
            if step.id in running
            else step
            for step in in_order(steps, order.earlier)
        ]
    behind_a_running_step: set[str] = set()
    for step in steps:
        if any(earlier in running or earlier in behind_a_running_step for earlier in step.after):
            behind_a_running_step.add(step.id)
    # What is done comes before all that runs, so the first steps hang from it.
    named = (earlier for step in steps if step.id in running for earlier in step.after)
    above = tuple(dict.fromkeys(each for each in named if each not in running and each not in behind_a_running_step))
    return [replace(step, after=tuple(running[step.id]) or above) if step.id in running else step for step in steps]


def critical_steps(order: GraphView | None) -> Sequence[str]:
    """List the critical path, unless every step is on it."""
    return order.critical_path if order and order.length < len(order.arrangement.after) else ()


def reason(order: GraphView, later: str, earlier: str) -> str:
    edge = order.arrangement.after[later][earlier]
    continues = order.arrangement.continues.get(later) == earlier
    words = edge.reason[:1].upper() + edge.reason[1:].rstrip(".") + "."
    return f"{words} It continues that conversation." if continues else words


def describe(order: GraphView | None, later: Sequence[StepView], earlier: Collection[str] | None = None) -> str:
    """Say why these steps wait: for those `earlier`, or for any."""
    lines = []
    for step in later:
        waits = order.arrangement.after.get(step.id, {}) if order else {}
        for other in dict.fromkeys([*waits, *step.after] if earlier else waits):
            if earlier is None or other in earlier:
                why = reason(order, step.id, other) if order and other in waits else ""
                lines.append(f"{graph.in_words([step.id, other])}. {why}".strip())
    if len(lines) > _MOST_DESCRIBED:
        lines[_MOST_DESCRIBED - 1 :] = [f"There are {len(lines) - _MOST_DESCRIBED + 1:,} more."]
    return "\n".join(lines)
