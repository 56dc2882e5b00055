"""Puts blocks in rows, gives each long link a lane through the rows that it passes, and untangles them."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from desktop_app.ui.plan.graph.ordering import branch_by_branch

_MOST_SWEEPS = 12
_SWEEP_BUDGET = 12_000  # slots visited in all, so that a huge graph is laid out as quickly as a large one


@dataclass(eq=False, slots=True)
class Slot:
    """A place in a row, for a block or for links that pass through."""

    block: int | None
    row: int
    above: list["Slot"] = field(default_factory=list)
    below: list["Slot"] = field(default_factory=list)
    rank: int = 0
    width: float = 0
    centre: float = 0


def arrange(
    after: Sequence[Collection[int]], spans: Sequence[int], columns: int
) -> tuple[list[list[Slot]], dict[tuple[int, int], list[Slot]]]:
    """Put the blocks in rows. Return the rows and the slots along each link. `spans` counts a block's columns."""
    row_of = _assign_rows(after, spans, columns)
    rows: list[list[Slot]] = [[] for _ in range(max(row_of, default=-1) + 1)]
    slots = [Slot(block, row) for block, row in enumerate(row_of)]
    for slot in slots:
        rows[slot.row].append(slot)
    routes = _route(after, slots, rows)
    _untangle(rows)
    return rows, routes


def _assign_rows(after: Sequence[Collection[int]], spans: Sequence[int], columns: int) -> list[int]:
    row_of = [0] * len(after)
    taken = Counter[int]()
    for block in branch_by_branch(after):
        row = max((row_of[earlier] + 1 for earlier in after[block]), default=0)
        while taken[row] + spans[block] > columns:
            row += 1
        row_of[block] = row
        taken[row] += spans[block]
    return row_of


def _route(
    after: Sequence[Collection[int]], slots: Sequence[Slot], rows: list[list[Slot]]
) -> dict[tuple[int, int], list[Slot]]:
    """Route each link. Those that leave one block, or those that reach one, share a lane, whichever saves more."""
    links = [(earlier, block) for block, prerequisites in enumerate(after) for earlier in sorted(prerequisites)]
    long = [(start, end) for start, end in links if slots[end].row - slots[start].row > 1]
    leaving = Counter(start for start, _ in long)
    reaching = Counter(end for _, end in long)
    lanes: dict[tuple[str, int, int], Slot] = {}
    routes = {}
    for start, end in links:
        side, owner = ("from", start) if leaving[start] >= reaching[end] else ("to", end)
        route = [slots[start]]
        for row in range(slots[start].row + 1, slots[end].row):
            if (side, owner, row) not in lanes:
                lanes[side, owner, row] = Slot(None, row)
                rows[row].append(lanes[side, owner, row])
            route.append(lanes[side, owner, row])
        route.append(slots[end])
        for upper, lower in pairwise(route):
            if lower not in upper.below:
                upper.below.append(lower)
                lower.above.append(upper)
        routes[start, end] = route
    return routes


def _untangle(rows: list[list[Slot]]) -> None:
    """Reduce crossings by sorting rows by their neighbours, down and up in turn. Keep the best order seen."""
    for row in rows:
        _number(row)
    best = [list(row) for row in rows]
    fewest = _crossings(rows)
    sweeps = min(_MOST_SWEEPS, 1 + _SWEEP_BUDGET // max(1, sum(map(len, rows))))
    for sweep in range(sweeps):
        if not fewest:
            break
        downwards = sweep % 2 == 0
        for row in rows if downwards else reversed(rows):
            _sort_row(row, downwards=downwards, flip_ties=sweep % 4 >= 2)
        crossings = _crossings(rows)
        if crossings < fewest:
            best = [list(row) for row in rows]
            fewest = crossings
    rows[:] = best


def _sort_row(row: list[Slot], *, downwards: bool, flip_ties: bool) -> None:
    pulls = {
        slot: (fmean(other.rank for other in neighbours), -slot.rank if flip_ties else slot.rank)
        for slot in row
        if (neighbours := slot.above if downwards else slot.below)
    }
    moving = iter(sorted(pulls, key=pulls.__getitem__))
    row[:] = [next(moving) if slot in pulls else slot for slot in row]
    _number(row)


def _number(row: Sequence[Slot]) -> None:
    for rank, slot in enumerate(row):
        slot.rank = rank


def _crossings(rows: Sequence[Sequence[Slot]]) -> int:
    count = 0
    for row in rows:
        ends: list[int] = []
        for slot in row:
            for rank in sorted(lower.rank for lower in slot.below):
                count += len(ends) - bisect_right(ends, rank)
                insort(ends, rank)
    return count
