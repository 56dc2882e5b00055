"""Writes what a model is told when it is asked for the order of a plan's steps."""

from collections.abc import Mapping, Sequence

from desktop_app.common import markdown
from desktop_app.plans import Step, steps_to_run
from desktop_app.plans.ordering import answers
from desktop_app.plans.ordering.arranging import Readings

_PLAN_LENGTH = 48_000
_TITLE_LENGTH = 100
_INTRODUCTION_LENGTH = 600
_MOST_STATED = 6


def for_part(plan_id: str, text: str, plan: Readings, part: Sequence[str], references: str = "") -> str:
    """Write the request for one part: the whole plan if it is short enough, or else the part's own steps."""
    steps = steps_to_run(plan.stated, part)
    names = answers.short_ids(plan.written)
    if len(text) <= _PLAN_LENGTH:
        parts = ["# The plan", markdown.block(text)]
    else:
        rest = f"The plan is long, so these are only the steps to order. read_plans has it all, under the ID {plan_id}."
        parts = ["# From the plan", rest, markdown.block(_excerpts(steps, names))]
    parts += [references] if references else []
    parts += [f"# The {len(steps)} steps to order", markdown.block("\n".join(_line(step, names) for step in steps))]
    if any(step.after for step in steps):
        parts.append("What is marked as stated is kept, whatever you answer.")
    if len(steps) < len(plan.written.steps):
        parts.append("The plan's other steps are done, left out or ordered apart. Do not name them.")
    return "\n\n".join(parts)


def _line(step: Step, names: Mapping[str, str]) -> str:
    stated = [names[earlier] for earlier in step.after]
    if len(stated) > _MOST_STATED:
        stated[1:-1] = [f"{len(stated) - 2} more"]
    after = f"  [stated: after {', '.join(stated)}]" if stated else ""
    return f"{names[step.id]}: {_cut(' '.join(step.title.split()), _TITLE_LENGTH)}{after}"


def _excerpts(steps: Sequence[Step], names: Mapping[str, str]) -> str:
    share = _PLAN_LENGTH // len(steps)
    blocks = []
    section = ""
    for step in steps:
        if step.section != section:
            section = step.section
            blocks.append(f"Section: {section}\n{_cut(step.introduction.strip(), _INTRODUCTION_LENGTH)}".strip())
        blocks.append(f"Step {names[step.id]}:\n{_cut(step.text.strip(), share)}")
    return "\n\n".join(blocks)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"
