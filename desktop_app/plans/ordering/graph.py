"""A graph of steps whose edges say why they are there, and the walks through it."""

import graphlib
import heapq
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

After = Mapping[str, Collection[str]]  # by step ID, the steps that it waits for


class EdgeKind(StrEnum):
    STATED = "stated"  # a dependency, a wave or a barrier
    WRITTEN = "written"
    PROPOSED = "proposed"
    FILE = "file"
    HAND = "hand"


class Edge(NamedTuple):
    kind: EdgeKind
    reason: str


STATED = Edge(EdgeKind.STATED, "The plan states it.")
WRITTEN = Edge(EdgeKind.WRITTEN, "It comes later in the text.")
BY_HAND = Edge(EdgeKind.HAND, "It was added by hand.")
Edges = dict[str, dict[str, Edge]]  # by step, and then by the step that it waits for


@dataclass(frozen=True, slots=True)
class Arrangement:
    """The order of a run's steps. It has no cycle."""

    after: Mapping[str, Mapping[str, Edge]]
    continues: Mapping[str, str] = field(default_factory=dict)  # by step, one that it also waits for


class CycleError(Exception):
    def __init__(self, steps: list[int]) -> None:
        self.steps = steps  # each waits for the next, and the last for the first


def sequence(needs: Sequence[int]) -> list[int]:
    """Sort steps so that each follows those that it needs, the lowest first. `needs` holds a bit for each of those."""
    ready = list(range(len(needs)))
    held: dict[int, list[int]] = {}  # by the step that holds them up
    placed: list[int] = []
    done = 0
    while ready:
        step = heapq.heappop(ready)
        if missing := needs[step] & ~done:
            held.setdefault(missing.bit_length() - 1, []).append(step)
            continue
        placed.append(step)
        done |= 1 << step
        for freed in held.pop(step, ()):
            heapq.heappush(ready, freed)
    if not held:
        return placed
    holder = {step: earlier for earlier, steps in held.items() for step in steps}
    path: dict[int, int] = {}
    step = min(holder)
    while step not in path:
        path[step] = len(path)
        step = holder[step]
    raise CycleError(list(path)[path[step] :])


def critical_path(after: After) -> list[str]:
    """Find a longest chain of steps that wait for one another, from its first step to its last."""
    depths: dict[str, int] = {}
    for step in graphlib.TopologicalSorter(after).static_order():
        depths[step] = 1 + max(map(depths.__getitem__, after[step]), default=0)
    path = []
    candidates: Collection[str] = after
    while candidates:
        path.append(max(candidates, key=depths.__getitem__))
        candidates = after[path[-1]]
    return path[::-1]


def chain(after: After, later: str, earlier: str) -> list[str]:
    """Find a shortest chain by which one step waits for another, both included. It is empty if there is none."""
    reached_from = {later: later}
    reached = [later]
    for step in reached:  # it grows
        if step == earlier:
            path = [step]
            while path[-1] != later:
                path.append(reached_from[path[-1]])
            return path[::-1]
        new = [other for other in after[step] if other not in reached_from]
        reached_from |= dict.fromkeys(new, step)
        reached += new
    return []


def in_words(steps: Sequence[str], most: int = 12) -> str:
    """Word a chain of two or more steps, each of which waits for the next."""
    names = list(steps)
    if len(names) > most:
        names[most - 2 : -1] = [f"a chain of {len(names) - most + 1:,} more"]
    return f"{names[0]} waits for {', which waits for '.join(names[1:])}"
