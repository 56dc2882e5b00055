"""Picks the steps of a run."""

from collections.abc import Iterable
from dataclasses import replace

from desktop_app.plans.limits import check_links
from desktop_app.plans.outline import Outline, PlanError, Step


def steps_to_run(outline: Outline, chosen: Iterable[str] | None = None) -> tuple[Step, ...]:
    """Select the chosen steps, or else the open, required ones.

    A step that waited for one that is left out now waits for what that one waited for.
    """
    steps = {step.id: step for step in outline.steps}
    kept = {step.id for step in outline.steps if not step.done and not step.optional} if chosen is None else set(chosen)
    if unknown := kept - steps.keys():
        raise PlanError(f"The plan has no step {', '.join(sorted(unknown))}.")
    bypass = _Bypass(steps, kept)
    selected = []
    links = 0
    for step in outline.steps:
        if step.id in kept:
            selected.append(replace(step, after=bypass.rewrite(step.after)))
            links += len(selected[-1].after)
            check_links(links)
    return tuple(selected)


class _Bypass:
    def __init__(self, steps: dict[str, Step], kept: set[str]) -> None:
        self.steps = steps
        self.positions = {id: position for position, id in enumerate(steps)}
        self.stands_for: dict[str, tuple[str, ...]] = {id: (id,) for id in kept}
        self.rewritten: dict[tuple[str, ...], tuple[str, ...]] = {}  # the steps of a stage wait for the same things

    def rewrite(self, after: tuple[str, ...]) -> tuple[str, ...]:
        if after not in self.rewritten:
            self._resolve(after)
        return self._merge(after)

    def _resolve(self, after: tuple[str, ...]) -> None:
        # A chain of done steps can be longer than Python's stack.
        stack = [("", iter(after))]
        while stack:
            id, prerequisites = stack[-1]
            if unresolved := next((other for other in prerequisites if other not in self.stands_for), None):
                stack.append((unresolved, iter(self.steps[unresolved].after)))
                continue
            stack.pop()
            if stack:
                self.stands_for[id] = self._merge(self.steps[id].after)

    def _merge(self, after: tuple[str, ...]) -> tuple[str, ...]:
        if after not in self.rewritten:
            parts = {id(part): part for part in map(self.stands_for.__getitem__, after) if part}
            if len(parts) == 1:
                (self.rewritten[after],) = parts.values()
            else:
                merged = {other for part in parts.values() for other in part}
                self.rewritten[after] = tuple(sorted(merged, key=self.positions.__getitem__))
        return self.rewritten[after]
