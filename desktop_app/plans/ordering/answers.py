"""Cuts a plan into the parts that a model is asked about, and checks what it answers for one."""

import math
import posixpath
from collections.abc import Collection, Sequence

from desktop_app.plans.ordering.arranging import Readings
from desktop_app.plans.ordering.choice import Proposed
from desktop_app.plans.ordering.proposed import ProposedGraph
from desktop_app.plans.outline import Outline, PlanError, Step

PART_STEPS = 60  # so that one reply holds the answer, and is soon written
_SHORT_ID = 8
_LONG_ID = 20
_REASON_LENGTH = 300
_MOST_NAMED = 10


def parts(outline: Outline, chosen: Collection[str]) -> list[list[str]]:
    """Cut the chosen steps into parts of like size, between sections where one ends nearby."""
    wanted = set(chosen)
    steps = [step for step in outline.steps if step.id in wanted]
    found = []
    while steps:
        size = len(steps) if len(steps) <= PART_STEPS else _first_cut(steps)
        found.append([step.id for step in steps[:size]])
        steps = steps[size:]
    return found


def _first_cut(steps: Sequence[Step]) -> int:
    even = math.ceil(len(steps) / math.ceil(len(steps) / PART_STEPS))
    ends = [size for size in range(even * 2 // 3, PART_STEPS + 1) if steps[size].section != steps[size - 1].section]
    return min(ends, key=lambda size: abs(size - even), default=even)


def short_ids(outline: Outline) -> dict[str, str]:
    """Give each step the name by which a model is to call it: its ID, or the start of a long one such as a UUID."""
    short = {step.id: step.id[:_SHORT_ID] if len(step.id) > _LONG_ID else step.id for step in outline.steps}
    return short if len(set(short.values())) == len(short) else {step_id: step_id for step_id in short}


def checked(plan: Readings, part: Sequence[str], label: str, answer: Sequence[Proposed]) -> list[Proposed]:
    """Turn an answer into an entry for each step of the part. Raise PlanError for an unknown ID or a cycle."""
    short = short_ids(plan.written)
    ids = {name: step_id for step_id, name in short.items()} | {step_id: step_id for step_id in short}
    named = dict.fromkeys(name for step in answer for name in (step.id, *step.after, step.continues or step.id))
    if unknown := [name for name in named if name not in ids]:
        listed = ", ".join(name[:40] for name in unknown[:_MOST_NAMED])
        raise PlanError(f"The plan has no step {listed}. Use the IDs in the list of steps, and none of a group.")
    entries = {step_id: Proposed(step_id) for step_id in part}
    for step in answer:
        if (known := entries.get(ids[step.id])) is None:
            continue
        continues = ids[step.continues] if step.continues else known.continues
        after = [*known.after, *(ids[name] for name in step.after), *filter(None, [continues])]
        entries[known.id] = Proposed(
            id=known.id,
            after=tuple(dict.fromkeys(after)),
            reason=" ".join(step.reason.split())[:_REASON_LENGTH] or known.reason,
            files=tuple(dict.fromkeys([*known.files, *(_plain_path(path) for path in step.files if path.strip())])),
            continues=continues,
            part=label,
        )
    if not any(entry.part for entry in entries.values()):
        raise PlanError("It names none of the steps in the list.")
    if cycle := ProposedGraph(plan.written, plan.stated, part, list(entries.values())).cycle():
        raise PlanError(f"It has a cycle: {cycle}")
    return list(entries.values())


def _plain_path(path: str) -> str:
    return posixpath.normpath(path.strip().strip("`").replace("\\", "/").lstrip("/"))
