"""Reads a plan in its tool's own format, else phase by phase, and turns the findings into an outline."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager

from desktop_app.plans.draft import Draft, Task
from desktop_app.plans.files import plain_text
from desktop_app.plans.folders import joined
from desktop_app.plans.formats import (
    beads,
    bmad,
    cursor,
    execplan,
    gsd,
    ralph,
    spec_kit,
    taskmaster,
)
from desktop_app.plans.graph.identifiers import unique_ids
from desktop_app.plans.graph.order import find_order
from desktop_app.plans.limits import MAX_BLOCKS, MAX_BYTES, MAX_MEGABYTES, MAX_STEPS
from desktop_app.plans.outline import Outline, PlanError, Step
from desktop_app.plans.phases import reading
from desktop_app.plans.phases.doubts import find_doubts
from desktop_app.plans.phases.structure import Structure
from desktop_app.plans.phases.uncovered import find_uncovered
from desktop_app.plans.syntax.front_matter import TODOS_KEY, BrokenYamlError, find_front_matter, read_front_matter
from desktop_app.plans.syntax.json_source import JsonSource
from desktop_app.plans.syntax.markdown import parse_markdown
from desktop_app.plans.syntax.normalize import BULLETS
from desktop_app.plans.syntax.page import Page
from desktop_app.plans.syntax.title import read_title

_TOOL_FORMATS = (bmad.read, spec_kit.read, execplan.read, spec_kit.read_without_boxes)
_JSON_START = re.compile(r'\s*+(?:\{\s*+["}]|\{[ \t]*\n|\[\s*+\{|\[{3})')
_BLOCK_START = re.compile(rf"\s*+(?:[-*+{BULLETS}#>\[]|\d+[.)])")
_STEP_START = re.compile(r"\s*+(?:[-*+]\s*+\[|#|\d+[.)])")
_MOST_WARNINGS = 100


def read_outline(text: str, *, name: str = "", parallel: bool = False) -> Outline:
    """Find a plan's steps and their order. `name` is the file's; `parallel` drops the order that is only implied."""
    if len(text) <= MAX_BYTES and joined.is_joined(plain_text(text)):
        return joined.read(plain_text(text), name, read_outline, parallel=parallel)
    draft = read_draft(text, name)
    tasks = draft.steps()
    ids, id_warnings = unique_ids(tasks)
    after, order_warnings = find_order(draft, tasks, ids, parallel=parallel)
    steps = tuple(map(_step, tasks, ids, after))
    warnings = [*(text.warning for text in draft.uncovered), *draft.warnings, *id_warnings, *order_warnings]
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS - 1 :] = [f"There are {len(warnings) - _MOST_WARNINGS + 1:,} more warnings."]
    return Outline(read_title(text, name), draft.format, steps, tuple(warnings), tuple(draft.uncovered))


def _step(task: Task, id: str, after: tuple[str, ...]) -> Step:
    line = task.line + 1
    last_line = max(line, task.end)
    return Step(
        id, task.title, task.text, line, task.done, task.optional, after, task.section, task.introduction, last_line
    )


def read_draft(text: str, name: str = "") -> Draft:
    if len(text) > MAX_BYTES:
        raise PlanError(f"The plan is larger than {MAX_MEGABYTES} MB.")
    text = plain_text(text)
    if draft := beads.read_lines(text, name):
        return draft
    if _JSON_START.match(text) or (name.lower().endswith(".json") and text.strip()):
        source = JsonSource(text)
        return beads.read_list(source) or ralph.read(source) or taskmaster.read(source) or Draft("none", [])
    lines = text.split("\n")
    front_matter = find_front_matter(lines)
    if draft := gsd.read(lines, front_matter):
        return draft
    warnings = []
    try:
        if front_matter and (draft := cursor.read(read_front_matter(lines, front_matter), lines)):
            return draft
    except BrokenYamlError as error:
        if any(TODOS_KEY.match(lines[number]) for number in front_matter):
            raise
        warnings.append(str(error))  # it holds no steps, so the rest can still run
    _refuse_oversized(lines, front_matter)
    draft = _read_markdown(lines, front_matter)
    draft.warnings[:0] = warnings
    return draft


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause garbage collection. The parser's tokens hold no cycles, and scanning them is a quarter of a large read."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def _read_markdown(lines: list[str], front_matter: range) -> Draft:
    page = Page(parse_markdown(lines, front_matter))
    own = next((draft for read in _TOOL_FORMATS if (draft := read(page))), None)
    structure = Structure(page)
    draft = own or reading.read(structure) or Draft("none", [])
    if draft.format != "bmad":  # a story's other lists are criteria, notes and reviews
        draft.uncovered = find_uncovered(structure, draft, in_plain_text=own is None)
    if own is None:
        draft.warnings += find_doubts(structure, draft)
    draft.warnings += page.document.warnings
    return draft


def _refuse_oversized(lines: list[str], front_matter: range) -> None:
    """Refuse a huge file by its beginning, if that already has too many steps. Parsing all of it takes long."""
    if len(lines) <= 2 * MAX_STEPS:
        return
    if sum(_BLOCK_START.match(line) is not None for line in lines) > MAX_BLOCKS:
        raise PlanError(
            f"The plan has more than {MAX_BLOCKS:,} list items and headings, and the limit is {MAX_STEPS:,} steps."
        )
    candidates = [number for number, line in enumerate(lines) if _STEP_START.match(line)]
    if len(candidates) > 3 * MAX_STEPS:
        _read_markdown(lines[: candidates[MAX_STEPS * 5 // 4]], front_matter)
