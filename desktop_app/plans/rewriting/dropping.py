"""Takes a step's text out of a plan."""

import re
from collections.abc import Iterator
from contextlib import suppress

from desktop_app.plans.outline import Outline, PlanError, Step
from desktop_app.plans.reader import read_outline

_OPENING = re.compile(r"\s*+(?:#|[-*+]\s|\d++[.)]\s|\{\s*+$|<!-- plan file: )")
_MOST_OPENINGS = 4


def without_step(text: str, name: str, step_id: str) -> str:
    """Return the text with one step less, and every other step as it was."""
    before = read_outline(text, name=name, parallel=True)
    step = next((step for step in before.steps if step.id == step_id), None)
    if step is None:
        raise PlanError(f"The plan has no step {step_id}.")
    for candidate in _candidates(text.split("\n"), before, step):
        with suppress(PlanError):
            if _only_drops(before, read_outline(candidate, name=name, parallel=True), step):
                return candidate
    raise PlanError(f"{step_id} cannot be dropped without changing other steps. Take it out under Edit.")


def _candidates(lines: list[str], before: Outline, step: Step) -> Iterator[str]:
    """Cut the step's own lines, or else those from its group or heading on, which would become a step without it."""
    free = max((other.last_line for other in before.steps if other.line < step.line), default=0)
    openings = [number for number in reversed(range(free, step.line - 1)) if _OPENING.match(lines[number])]
    below = lines[step.last_line :]
    for start in [step.line - 1, *openings[:_MOST_OPENINGS]]:
        above = lines[:start]
        if above and not above[-1].strip() and below and not below[0].strip():
            above.pop()
        yield "\n".join([*above, *below])
        if above and above[-1].rstrip().endswith(","):  # the last of a JSON list
            yield "\n".join([*above[:-1], above[-1].rstrip()[:-1], *below])


def _only_drops(before: Outline, after: Outline, dropped: Step) -> bool:
    kept = [step for step in before.steps if step is not dropped]
    if list(map(_essence, kept)) != list(map(_essence, after.steps)):
        return False
    # Where IDs are positions, a note such as `after: 3` could come to mean another step.
    old_ids = {new.id: old.id for old, new in zip(kept, after.steps, strict=True)}
    for old, new in zip(kept, after.steps, strict=True):
        waits = {old_ids[id] for id in new.after}
        if not set(old.after) - {dropped.id} <= waits <= {*old.after, *dropped.after}:
            return False
    return True


def _essence(step: Step) -> tuple[str, str, bool, bool]:
    return step.title, step.text.strip(), step.done, step.optional
