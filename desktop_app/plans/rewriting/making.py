"""Makes a step of some lines of a plan."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from desktop_app.plans.matching import digest
from desktop_app.plans.outline import Outline, PlanError, Step
from desktop_app.plans.reader import read_outline

_MARKERS = re.compile(r"\s*+(?>(?:#++\s|[-*+]\s|\d++[.)]\s|>|\|)*)\s*+(?:\[.?\]\s)?")
_HEADING = re.compile(r"#{1,6}(?=\s)")
_TITLE_LENGTH = 120
_TASK_BLOCK = "<task>"
_SPEC_KIT = "- [ ] T{number:03} "
_OPENINGS = (
    *("- [ ] ", _SPEC_KIT, "{number}. "),
    *("{hashes} Task {number}: ", "{hashes} Step {number}: ", "{hashes} Phase {number}: "),
)


def with_step(text: str, name: str, line: int, last_line: int) -> str:
    """Return the text with these lines as one more step, written in the plan's own manner."""
    before = read_outline(text, name=name)
    lines = text.split("\n")
    filled = [number for number in range(line - 1, min(last_line, len(lines))) if lines[number].strip()]
    if not filled:
        raise PlanError("There is no text to make a step of.")
    span = range(filled[0], filled[-1] + 1)
    if taken := [step.id for step in before.steps if step.line <= span.stop and step.last_line > span.start]:
        raise PlanError(f"Some of that text is already in the step {taken[0]}.")
    for candidate in _candidates(lines, span, before):
        with suppress(PlanError):
            if _only_adds(before, read_outline(candidate, name=name), lines[span[-1]]):
                return candidate
    raise PlanError("That text cannot become a step without changing others. Rewrite it under Edit, or split the plan.")


def task_block(title: str, text: str) -> str:
    """Write a step as GSD does."""
    return f'<task type="auto">\n<name>{title}</name>\n<action>\n{text}\n</action>\n</task>'


def _candidates(lines: list[str], span: range, before: Outline) -> Iterator[str]:
    """Write the step where its text stands, or else beside the nearest step, as some formats keep theirs together."""
    own = lines[span.start : span.stop]
    above = [step for step in before.steps if step.line <= span.start]
    nearest = max(above, key=lambda step: step.line) if above else next(iter(before.steps), None)
    hashes = _HEADING.match(lines[nearest.line - 1]) if nearest else None
    numbers = [int(digits) for step in before.steps for digits in re.findall("[0-9]{1,6}", step.id)]
    openings = [_SPEC_KIT, *_OPENINGS] if before.format == "spec-kit" else list(_OPENINGS)
    if before.format in ("gsd", "folder"):
        openings.insert(0 if before.format == "gsd" else len(openings), _TASK_BLOCK)
    written = [
        _written(opening.format(hashes=hashes[0] if hashes else "##", number=max(numbers, default=0) + 1), own)
        for opening in dict.fromkeys(openings)
    ]
    for step in written:
        heading = [own[0], ""] if _HEADING.match(own[0]) and not step.startswith("#") else []
        yield _spliced(lines, span, [*heading, step])
    if nearest:
        place = nearest.last_line if above else nearest.line - 1 - len(span)
        rest = [*lines[: span.start], *lines[span.stop :]]
        yield from (_spliced(rest, range(place, place), [step]) for step in written)


def _spliced(lines: list[str], span: range, new: list[str]) -> str:
    above = lines[: span.start]
    below = lines[span.stop :]
    if any("\n" in piece for piece in new):  # a blank line keeps its neighbours out of it
        new = [""] * bool(above and above[-1].strip()) + new + [""] * bool(below and below[0].strip())
    return "\n".join([*above, *new, *below])


def _written(opening: str, own: list[str]) -> str:
    words = _words(own[0])
    is_title = _HEADING.match(own[0]) is not None or len(own) == 1
    title = words if is_title else textwrap.shorten(words, _TITLE_LENGTH, placeholder="…")
    body = textwrap.dedent("\n".join(own[1:] if is_title else own)).strip("\n")
    if opening == _TASK_BLOCK:
        return task_block(title, body or title)
    indented = textwrap.indent(body, "" if opening.startswith("#") else " " * (opening.index(" ") + 1))
    return f"{opening}{title}\n\n{indented}".rstrip()


def _words(line: str) -> str:
    markers = _MARKERS.match(line)
    return line[markers.end() if markers else 0 :].strip()


def _only_adds(before: Outline, after: Outline, last_line: str) -> bool:
    old = list(map(_essence, before.steps))
    new = list(map(_essence, after.steps))
    if len(new) != len(old) + 1:
        return False
    place = next((n for n, essence in enumerate(old) if essence != new[n]), len(old))
    added = after.steps[place]
    is_whole = _words(last_line) in added.text
    return new[place + 1 :] == old[place:] and is_whole and not added.done and not added.optional


def _essence(step: Step) -> tuple[str, bool, bool]:
    return digest(step), step.done, step.optional
