"""Applies the replacements with which a model splits a plan into steps."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from desktop_app.plans.files import plain_text
from desktop_app.plans.matching import digest
from desktop_app.plans.outline import Outline, PlanError
from desktop_app.plans.reader import read_outline


class Replacement(NamedTuple):
    line: int
    last_line: int
    text: str


def split(text: str, name: str, replacements: Sequence[Replacement], finished: Collection[str]) -> tuple[str, Outline]:
    """Return the new text and its steps. The steps with the digests in `finished` must stay as they are."""
    lines = text.split("\n")
    ordered = sorted(replacements)
    for each in ordered:
        if not 1 <= each.line <= each.last_line <= len(lines):
            raise PlanError(f"Lines {each.line} to {each.last_line} are not within the plan's 1 to {len(lines)}.")
    for one, other in pairwise(ordered):
        if one.last_line >= other.line:
            raise PlanError(f"Two replacements both have line {other.line}.")
    for each in reversed(ordered):
        lines[each.line - 1 : each.last_line] = [plain_text(each.text).removesuffix("\n")] if each.text else []
    new_text = "\n".join(lines)
    if new_text == text:
        raise PlanError("It changes nothing.")
    outline = read_outline(new_text, name=name)
    if not any(not step.done and not step.optional for step in outline.steps):
        raise PlanError("The new text has no open step.")
    if finished:
        _require_finished(read_outline(text, name=name), outline, finished)
    return new_text, outline


def _require_finished(before: Outline, after: Outline, finished: Collection[str]) -> None:
    done_by_digest = {digest(step): step.done for step in after.steps}
    for step in before.steps:
        is_done = done_by_digest.get(digest(step))
        if digest(step) in finished and (is_done is None or (step.done and not is_done)):
            raise PlanError(f"It changes the finished step {step.id} at line {step.line}, which would be done again.")
