"""Adds an audit's findings to a plan, as steps in the plan's own format.

A model wrote the findings, so the new text is read back, and kept only if it has exactly one new step for each.
"""

import functools
import itertools
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop_app.client.plans import plans, steps
from desktop_app.common import markdown
from desktop_app.common.errors import RetinueError
from desktop_app.plans import Outline, PlanError, read_outline
from desktop_app.plans.rewriting.making import task_block

_SECTION = "From the audit"
_TITLE_LENGTH = 60
_WORD = re.compile(r"[^\W_]+(?:[_./'-][^\W_]+)*")
_SENTENCE_END = re.compile(r"[.:;,!?]\s")
_OPENINGS = {  # the ways to begin a step in each format, the usual one first
    "spec-kit": ("- [ ] T{number:03} ", "{hashes} T{number:03} ", "- T{number:03} "),
    "task-headings": ("{hashes} Task {number}: ",),
    "step-headings": ("{hashes} Step {number}: ",),
    "numbered-headings": ("{hashes} Phase {number}: ", "{hashes} {number}. "),
    "numbered-list": ("{number}. ",),
    "bullet-list": ("- ",),
    "mixed": ("- [ ] ", "- ", "{number}. "),
    "kiro": ("- [ ] {number}. ",),
    "openspec": ("- [ ] {first}.{position} ",),
}
_CHECKBOX = ("- [ ] ",)


class _NewStep(NamedTuple):
    number: int
    title: str
    text: str


def add_as_steps(plan_id: str, findings: Sequence[str]) -> int:
    """Save a new version of a plan with a step for each finding that it lacks. Return how many were added."""
    stored = plans.stored_text(plan_id)
    text, added = with_steps(stored.text, stored.file_name, findings)
    if added:
        plans.save(plan_id, text)
    return added


def with_steps(text: str, name: str, findings: Sequence[str]) -> tuple[str, int]:
    """Return a plan's text with the findings as its last steps, and how many those are."""
    before = read_outline(text, name=name)
    lines = dict.fromkeys(" ".join(finding.split()) for finding in findings)
    wanted = [line for line in lines if line and not _has(before, line)]
    if not wanted:
        return text, 0
    numbers = [int(digits[0]) for step in before.steps if (digits := re.search(r"\d{1,6}", step.id))]
    first = max(numbers, default=len(before.steps)) + 1
    # A finding's own words make the better title, unless the reader takes them for a mark or a dependency.
    for titles in (list(map(_title, wanted)), ["Finding of the audit"] * len(wanted)):
        new = list(map(_NewStep, itertools.count(first), titles, wanted))
        for candidate in _candidates(text, before, new):
            if _only_adds(before, candidate, name, wanted):
                return candidate, len(new)
    raise RetinueError("The findings cannot be added without changing the plan's other steps. Add them under Edit.")


def _has(outline: Outline, finding: str) -> bool:
    return any(finding in map(str.strip, step.text.split("\n")) for step in outline.steps)


def _title(finding: str) -> str:
    words = " ".join(_WORD.findall(_SENTENCE_END.split(finding)[0]))
    return textwrap.shorten(words, _TITLE_LENGTH, placeholder="…").lstrip("…") or "Finding of the audit"


def _candidates(text: str, before: Outline, new: Sequence[_NewStep]) -> Iterator[str]:
    if not before.steps:
        return
    if before.format == "taskmaster":
        yield _with_tasks(text, new)
    elif before.format == "ralph":
        yield _with_stories(text, before, new)
    elif before.format == "beads":
        yield _with_issues(text, before, new)
    elif before.format == "gsd":
        lines = text.split("\n")
        end = before.steps[-1].last_line
        yield "\n".join([*lines[:end], *(f"\n{task_block(step.title, step.text)}" for step in new), *lines[end:]])
    elif before.format == "cursor":
        yield from _with_todos(text, before, new)
    else:
        yield from _with_markdown(text, before, new)


def _with_markdown(text: str, before: Outline, new: Sequence[_NewStep]) -> Iterator[str]:
    lines = text.rstrip().split("\n")
    last = before.steps[-1]
    hashes = re.match("#*", lines[last.line - 1])
    end_of_last = last.line + last.text.rstrip().count("\n")
    first = new[0].number
    section = f"## {first}. {_SECTION}" if before.format == "openspec" else f"## {_SECTION}"
    for opening in _OPENINGS.get(before.format, _CHECKBOX):
        fill = functools.partial(opening.format, hashes=hashes and hashes[0], first=first)
        added = "\n\n".join(
            _in_markdown(fill(number=step.number, position=position), step) for position, step in enumerate(new, 1)
        )
        if not opening.startswith("{hashes}"):
            yield "\n".join([*lines, "", section, "", added, ""])
        for position in (end_of_last, len(lines)):
            yield "\n".join([*lines[:position], "", added, *lines[position:], ""])


def _in_markdown(opening: str, step: _NewStep) -> str:
    indent = 0 if opening.startswith("#") else opening.index(" ") + 1
    return f"{opening}{step.title}\n{textwrap.indent(markdown.block(step.text), ' ' * indent)}"


def _with_tasks(text: str, new: Sequence[_NewStep]) -> str:
    try:
        whole = json.loads(text)
    except ValueError:  # the plan reader is more lenient
        return text
    tags = [whole, whole.get("master"), *whole.values()]
    tasks: list[object] = next((tag["tasks"] for tag in tags if isinstance(tag, dict) and tag.get("tasks")), [])
    tasks += [{"id": step.number, "title": step.title, "details": step.text, "status": "pending"} for step in new]
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def _with_stories(text: str, before: Outline, new: Sequence[_NewStep]) -> str:
    """Add stories with no priority, which come last."""
    lines = text.split("\n")
    end = max(step.last_line for step in before.steps)
    stories = [{"id": f"US-{n:03}", "title": title, "description": words, "passes": False} for n, title, words in new]
    added = "".join(f",\n    {json.dumps(story, ensure_ascii=False)}" for story in stories)
    return "\n".join(lines[:end]) + "\n".join([added, *lines[end:]])


def _with_issues(text: str, before: Outline, new: Sequence[_NewStep]) -> str:
    prefix = before.steps[-1].id.rpartition("-")[0]
    issues = [
        {"id": f"{prefix}-{number}", "title": title, "description": words, "status": "open", "priority": 4}
        for number, title, words in new
    ]
    return "\n".join([text.rstrip(), *(json.dumps(issue, ensure_ascii=False) for issue in issues), ""])


def _with_todos(text: str, before: Outline, new: Sequence[_NewStep]) -> Iterator[str]:
    lines = text.split("\n")
    start = before.steps[-1].line
    indent = lines[start - 1].partition("-")[0]
    end = next((at for at in range(start, len(lines)) if re.match(r"\S", lines[at])), len(lines))
    added = [
        f"{indent}{line}"
        for number, step in enumerate(new, len(before.steps) + 1)
        for line in (
            f"- id: audit-{number}",
            "  content: " + json.dumps(f"{step.title}\n{step.text}", ensure_ascii=False),
            "  status: pending",
        )
    ]
    yield "\n".join([*lines[:end], *added, *lines[end:]])


def _only_adds(before: Outline, candidate: str, name: str, findings: Sequence[str]) -> bool:
    try:
        after = read_outline(candidate, name=name)
    except PlanError:
        return False
    kept = after.steps[: len(before.steps)]
    added = after.steps[len(before.steps) :]
    earlier, later = (
        [(step.id, steps.digest(step), step.done, step.optional, step.after) for step in each]
        for each in (before.steps, kept)
    )
    return (
        earlier == later
        and len(added) == len(findings)
        and all(finding in step.text for finding, step in zip(findings, added, strict=True))
        and not any(step.done or step.optional for step in added)
        and len(after.warnings) <= len(before.warnings)
    )
