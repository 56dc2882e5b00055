"""Gives every step an ID of its own, and finds the steps that a written ID stands for."""

import re
from bisect import bisect_left
from collections import defaultdict

from desktop_app.plans.draft import Draft, Reference, Task

_PADDING = re.compile(r"(?<![0-9])0+(?=[0-9])|(?<=[a-z])-(?=[0-9])")


def unique_ids(steps: list[Task]) -> tuple[list[str], list[str]]:
    """Give each step a unique ID. Return the IDs, and a warning for each one that was repeated."""
    taken = {step.id for step in steps}
    first_lines: dict[str, int] = {}
    copies: dict[str, int] = defaultdict(lambda: 1)
    ids = []
    warnings = []
    for position, step in enumerate(steps, 1):
        id = wanted = step.id or str(position)
        if step.id and step.id not in first_lines:
            first_lines[id] = step.line
        else:
            while id in taken:
                copies[wanted] += 1
                id = f"{wanted}-{copies[wanted]}"
            taken.add(id)
            if step.id:
                lines = f"lines {first_lines[wanted] + 1} and {step.line + 1}"
                warnings.append(f"The ID {wanted} is used at {lines}, so the later step is called {id}.")
        ids.append(id)
    return ids, warnings


class StepIndex:
    """Finds steps by their written IDs. A step is known by its position, and a task covers a range of them."""

    def __init__(self, draft: Draft, steps: list[Task], ids: list[str]) -> None:
        self.spans: dict[Task, range] = {}
        self._sections = [step.section_line for step in steps]
        self._exact: dict[str, list[range]] = defaultdict(list)
        self._loose: dict[str, list[range]] = defaultdict(list)
        position = 0
        for task in draft.tasks:
            position = self._measure(task, position)
        named = [(task.id, span) for task, span in self.spans.items() if task.id]
        named += [(id, self.spans[step]) for step, id in zip(steps, ids, strict=True) if id != step.id]
        written = {id for id, _ in named}
        named += [(id, span) for id, span in _implied_groups(steps) if id not in written]
        for id, span in sorted(named, key=lambda pair: pair[1].start):
            self._exact[id].append(span)
            self._loose[_normalize_id(id)].append(span)

    def every_match(self, id: str) -> list[range]:
        loose = _normalize_id(id)
        spellings = (loose, f"t{loose}", f"task{loose}")
        return self._exact.get(id) or next((self._loose[key] for key in spellings if key in self._loose), [])

    def find(self, reference: Reference, asker: range) -> tuple[range, list[str]]:
        """Resolve a reference. Return the steps that it means, and those of its IDs that name none."""
        if not reference.through:
            span = self._nearest(reference.id, asker)
            return (span, []) if span else (range(0), [reference.id])
        if whole := self._nearest(f"{reference.id}-{reference.through}", asker):
            return whole, []
        ends = {id: self._nearest(id, asker) for id in (reference.id, reference.through)}
        known = [span for span in ends.values() if span]
        covered = range(min((span.start for span in known), default=0), max((span.stop for span in known), default=0))
        return covered, [id for id, span in ends.items() if not span]

    def _nearest(self, id: str, asker: range) -> range | None:
        """Find the steps with an ID. Numbering may start over in each section, so of several the nearest is meant."""
        spans = self.every_match(id)
        if len(spans) < 2:
            return spans[0] if spans else None
        index = bisect_left(spans, asker.start, key=lambda span: span.start)
        nearby = [span for span in spans[max(0, index - 1) : index + 2] if span != asker] or spans
        return next((span for span in nearby if self._sections[span.start] == self._sections[asker.start]), nearby[0])

    def _measure(self, task: Task, start: int) -> int:
        stop = start if task.subtasks else start + 1
        for subtask in task.subtasks:
            stop = self._measure(subtask, stop)
        self.spans[task] = range(start, stop)
        return stop


def _normalize_id(id: str) -> str:
    """Normalise an ID, so that T8, t008 and T-08 are equal."""
    return _PADDING.sub("", id.lower())


def _implied_groups(steps: list[Task]) -> list[tuple[str, range]]:
    """Find the groups that dotted IDs imply: 2.1 and 2.2 make a group 2."""
    runs: dict[str, list[range]] = defaultdict(list)
    for position, step in enumerate(steps):
        group = step.id[:60]
        while group := group.rpartition(".")[0]:
            spans = runs[group]
            start = spans.pop().start if spans and spans[-1].stop == position else position
            spans.append(range(start, position + 1))
    return [(group, span) for group, spans in runs.items() for span in spans]
