"""Builds the graph that a proposal gives.

Steps are numbered in their written order, and a set of them is an integer with a bit for each.
"""

import fnmatch
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from desktop_app.plans.graph.selection import steps_to_run
from desktop_app.plans.ordering import graph
from desktop_app.plans.ordering.choice import Proposed
from desktop_app.plans.ordering.graph import CycleError, Edge, EdgeKind, Edges
from desktop_app.plans.outline import Outline, Step

_KEPT = Edge(EdgeKind.WRITTEN, "The two were not ordered together, so the written order holds.")


class ProposedGraph:
    """What the plan states, what is proposed, and the written order between steps that were not ordered together."""

    def __init__(self, written: Outline, stated: Outline, chosen: Collection[str], proposed: Sequence[Proposed]):
        steps = steps_to_run(written, chosen)
        self._in_text = [step.id for step in steps]
        steps = _in_written_order(steps)
        self._ids = [step.id for step in steps]
        self._numbers = {step_id: number for number, step_id in enumerate(self._ids)}
        self._proposed = {step.id: step for step in proposed}
        self._stated = {step.id: step.after for step in stated.steps}
        self._named: list[dict[int, Edge]] = [{} for _ in steps]
        for step in steps_to_run(stated, chosen):
            self._named[self._numbers[step.id]] = self._proposed_edges(step.id) | {
                self._numbers[earlier]: graph.STATED for earlier in step.after
            }
        self._kept = self._kept_places(steps)

    def cycle(self) -> str | None:
        """Describe a cycle, with each of its edges that the proposal did not ask for."""
        try:
            graph.sequence(self._needs())
        except CycleError as error:
            cycle = error.steps
        else:
            return None
        sentences = [graph.in_words([self._ids[step] for step in [*cycle, cycle[0]]]) + "."]
        for later, earlier in _around(cycle):
            kind = self._named[later].get(earlier, _KEPT).kind
            pair = f"{self._ids[later]} waits for {self._ids[earlier]}"
            if kind == EdgeKind.STATED:
                sentences.append(f"The plan states that {pair}.")
            elif kind == EdgeKind.WRITTEN:
                sentences.append(f"{pair}, since a step that is left out keeps its written place.")
        return " ".join(sentences[:4])

    def edges(self) -> Edges:
        """Give every edge. One for a written place or a shared file is added only where no others imply it."""
        sequence = self._sequence()
        files = _SharedFiles(path for step_id in self._ids for path in self._files_of(step_id))
        through: dict[int, int] = {}  # a step, with all that it waits for
        for step in sequence:
            named = self._named[step]
            reached = _union(through[earlier] for earlier in named)
            while missing := self._kept[step] & ~reached:
                earlier = missing.bit_length() - 1
                named[earlier] = _KEPT
                reached |= through[earlier]
            for earlier, path in files.claim(step, self._files_of(self._ids[step])):
                if not reached >> earlier & 1:
                    named[earlier] = Edge(EdgeKind.FILE, f"Both expect to change {path}.")
                    reached |= through[earlier]
            through[step] = reached | 1 << step
        return {
            step_id: {self._ids[earlier]: edge for earlier, edge in sorted(self._named[self._numbers[step_id]].items())}
            for step_id in self._in_text
        }

    def _files_of(self, step_id: str) -> Sequence[str]:
        return self._proposed[step_id].files if step_id in self._proposed else ()

    def _proposed_edges(self, step_id: str) -> dict[int, Edge]:
        """Find what a step is proposed to wait for. One that is not in the run stands for what it waits for itself."""
        proposed = self._proposed.get(step_id, Proposed(step_id))
        edge = Edge(EdgeKind.PROPOSED, proposed.reason or "The model proposed it.")
        reached = list(dict.fromkeys(proposed.after))
        seen = set(reached)
        for other in reached:  # it grows
            if other not in self._numbers:
                its_own = {*self._proposed.get(other, Proposed(other)).after, *self._stated.get(other, ())}
                reached += its_own - seen
                seen |= its_own
        return {self._numbers[other]: edge for other in reached if other in self._numbers}

    def _kept_places(self, steps: Sequence[Step]) -> list[int]:
        """Find, for each step, those above it in the written order that were not ordered together with it."""
        parts = [self._proposed[step.id].part if step.id in self._proposed else "" for step in steps]
        together: dict[str, int] = defaultdict(int)
        for number, part in enumerate(parts):
            together[part] |= bool(part) << number
        above: list[int] = []
        for step in steps:
            earlier = [self._numbers[other] for other in step.after]
            above.append(_union(above[number] | 1 << number for number in earlier))
        return [steps_above & ~together[part] for steps_above, part in zip(above, parts, strict=True)]

    def _needs(self) -> list[int]:
        pairs = zip(self._kept, self._named, strict=True)
        return [kept | _union(1 << earlier for earlier in named) for kept, named in pairs]

    def _sequence(self) -> list[int]:
        """Sort the steps. A cycle, which an edit to the plan can close, loses an edge that the plan does not state."""
        needs = self._needs()
        while True:
            try:
                return graph.sequence(needs)
            except CycleError as error:
                later, earlier = min(_around(error.steps), key=self._strength)
            self._named[later].pop(earlier, None)
            self._kept[later] &= ~(1 << earlier)
            needs[later] &= ~(1 << earlier)

    def _strength(self, pair: tuple[int, int]) -> tuple[bool, bool]:
        later, earlier = pair
        return self._named[later].get(earlier) is graph.STATED, earlier < later


class _SharedFiles:
    """Remembers the last step to change each path. A folder or a pattern stands for every file in it."""

    def __init__(self, paths: Iterable[str]) -> None:
        keys = {path.casefold() for path in paths}  # many disks ignore case
        folders = {str(parent) for key in keys for parent in PurePosixPath(key).parents}
        self._wide = {key for key in keys if key in folders or "*" in key}
        self._last: dict[str, int] = {}

    def claim(self, step: int, paths: Sequence[str]) -> list[tuple[int, str]]:
        """Note a step's paths, and return the steps that last had any of them, the latest first."""
        found = {}
        for path in paths:
            key = path.casefold()
            for other in self._last if key in self._wide else [key, *self._wide]:
                if other in self._last and (_covers(key, other) or _covers(other, key)):
                    found[self._last[other]] = path
        self._last |= {path.casefold(): step for path in paths}
        return sorted(found.items(), reverse=True)


def _covers(wide: str, path: str) -> bool:
    if "*" in wide:
        return fnmatch.fnmatchcase(path, wide.replace("[", "[[]").replace("**/", "*"))
    return wide in (path, ".") or path.startswith(f"{wide}/")


def _in_written_order(steps: Sequence[Step]) -> tuple[Step, ...]:
    bits = {step.id: 1 << position for position, step in enumerate(steps)}
    needs = [_union(bits[earlier] for earlier in step.after) for step in steps]
    return tuple(steps[position] for position in graph.sequence(needs))


def _around(cycle: Sequence[int]) -> Iterator[tuple[int, int]]:
    return zip(cycle, [*cycle[1:], cycle[0]], strict=True)


def _union(sets: Iterable[int]) -> int:
    whole = 0
    for members in sets:
        whole |= members
    return whole
