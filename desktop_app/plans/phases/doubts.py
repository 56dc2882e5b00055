"""Tells where a reading was a close call.

These checks see only where the steps lie, and not why they were picked. A heading that the vocabulary does not know
counts against the reading, so a gap in the vocabulary gives a warning.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from desktop_app.plans.draft import Draft, Task
from desktop_app.plans.formats.tree import STATUS_LINE
from desktop_app.plans.phases.series import find_series
from desktop_app.plans.phases.structure import Section, Structure
from desktop_app.plans.phases.topics import REMARKS, WORK_TOPICS, Topic, is_action, is_chapter, names_a_list_of_work
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind

_NAMED_AS_WORK = (*WORK_TOPICS, Topic.NEXT)
_TICK = re.compile(f"[{words.TICKS}]")
_DONE_WORD = rf"(?<![a-z])(?:{words.DONE})(?![a-z])"
_ENDS_IN_DONE = re.compile(rf"{_DONE_WORD}[\W\d]*$", re.IGNORECASE)
_DONE_STATUS = re.compile(
    rf"\W*+(?:\w+\s){{0,2}}\w{{0,4}}(?:{words.STATUS})[^:：]{{0,20}}[:：].*(?:[{words.TICKS}]|{_DONE_WORD})",
    re.IGNORECASE,
)
_OPENING_LINES = 6
_SHORT_STEP = 5  # lines
_PLACES_NAMED = 4
_LONGEST_LINE = 300


def find_doubts(structure: Structure, draft: Draft) -> list[str]:
    return list(_Doubts(structure, draft).warnings())


def places(steps: list[Task]) -> str:
    """Name the lines of some steps, with one range for those of one section."""
    runs = [list(run) for _, run in groupby(steps, lambda step: step.section_line)]
    return _spans([(run[0].line, run[-1].end) for run in runs])


class _Doubts:
    def __init__(self, structure: Structure, draft: Draft) -> None:
        self._structure = structure
        self._document = structure.page.document
        self._has_uncovered = bool(draft.uncovered)
        self._steps = draft.steps()
        self._open = [step for step in self._steps if not step.done and not step.optional]
        rows = [row for section in structure.sections for table in section.tables for row in table.rows]
        entries = [*structure.page.entries, *rows]
        marks = sorted(each.block.line for each in entries if each.label.pending or each.label.box)
        # Nothing in these says that they are open. They are steps only by their place.
        self._unmarked = [
            step
            for step in self._open
            if bisect_left(marks, step.line) == bisect_left(marks, step.end)
            and not any(map(STATUS_LINE.match, step.text.split("\n")))
        ]

    def warnings(self) -> Iterator[str]:
        if self._may_be_no_plan():
            yield f"Nothing marks the text at {places(self._open)} as work. It is read as steps, but may only describe."
        elif strays := self._strays():
            yield f"The steps at {places(strays)} are in no phase. Check that they are not criteria or notes."
        elif chapters := [step for step in self._unmarked if is_chapter(step.title)]:
            yield f"The steps at {places(chapters)} have the names of chapters, and may only describe."
        if lists := self._unread_lists():
            yield f"Nothing is marked as a step. Check whether there is work at {_spans(lists)}."
        if finished := self._maybe_finished():
            yield f"The steps at {places(finished)} are read as open, but the plan suggests that they are done."
        unknown = {
            line for each in self._structure.sections for table in each.tables for line in table.unknown_statuses
        }
        if rows := [step for step in self._open if step.line in unknown]:
            yield f"The statuses at {places(rows)} are not understood, so those steps are read as open."
        if boxes := self._open_boxes_in_done_steps():
            yield f"A step that is done has an open checkbox at {_spans(boxes)}, which will not run."

    def _around(self, step: Task) -> list[Section]:
        section = self._structure.at(step.line)
        return [section, *section.parents()]

    def _text(self, start: int, end: int) -> list[str]:
        lines = self._document.lines
        numbers = (number for number in range(start, end) if number not in self._document.verbatim)
        return [lines[number][:_LONGEST_LINE] for number in numbers if lines[number].strip("-*_ \t")]

    def _may_be_no_plan(self) -> bool:
        """Tell whether the steps have no marks, no name such as `Phase` or `Tasks`, and give no orders."""
        if not self._open or len(self._unmarked) < len(self._steps):
            return False
        around = {section for step in self._open for section in self._around(step)}
        if any(each.topic in _NAMED_AS_WORK or each.is_period or each.kind is Kind.TASK for each in around):
            return False
        in_steps = sum(len(self._text(step.line, step.end)) for step in self._open)
        others = len(self._text(0, len(self._document.lines))) - in_steps
        share = 1 if names_a_list_of_work(self._structure.title) else 0.25
        is_only_a_list = others <= share * in_steps + _OPENING_LINES and in_steps <= _SHORT_STEP * len(self._open)
        return not is_only_a_list and not _give_orders(self._open)

    def _strays(self) -> list[Task]:
        """Find the few open steps under unknown headings, where the others are in phases or a list of tasks."""
        counted = {section for series in find_series(self._structure.sections) for section in series}

        def is_placed(section: Section) -> bool:
            is_counted = section.kind is not Kind.NONE or section.is_period or section in counted
            return is_counted or section.topic in (*_NAMED_AS_WORK, Topic.CHECKS, Topic.LATER)

        strays = [step for step in self._steps if not any(map(is_placed, self._around(step)))]
        if 2 * len(strays) >= len(self._steps):
            return []
        strays = [step for step in strays if not step.done and not step.optional]
        return [] if _give_orders(strays) else strays

    def _unread_lists(self) -> list[tuple[int, int]]:
        """Find the lists of unknown kind in a file with no steps."""
        if self._steps or self._has_uncovered:
            return []
        sections = [each for each in self._structure.sections if each.context is Topic.OTHER and not each.is_aside]
        return [
            (each.lists[0].items[0].block.line, each.lists[-1].items[-1].block.end) for each in sections if each.lists
        ]

    def _maybe_finished(self) -> list[Task]:
        """Find the unmarked steps that have a tick or a word such as `done` above them, or a done phase below."""
        sections = self._structure.sections if self._unmarked else []
        last_done = {each.parent: each.line for each in sections if each.done and each.is_period}

        def seems_done(section: Section) -> bool:
            opening = self._text(section.line, section.own_end)[:_OPENING_LINES]
            if any(status and not status["done"] for status in map(STATUS_LINE.match, opening)):
                return False
            is_passed = section.is_period and section.line < last_done.get(section.parent, -1)
            is_called_done = _ENDS_IN_DONE.search(section.whole_title[-30:]) is not None
            return is_passed or is_called_done or any(map(_DONE_STATUS.match, opening))

        doubtful = set(filter(seems_done, sections))
        boxes = self._structure.page.checkboxes
        last_ticks = {  # in each phase, of the checklists that sum it up
            section.parent: box.block.line
            for section in sections
            if section.parent and section.parent.is_period and section.topic in REMARKS
            for box in section.boxes
            if box.label.done
        }
        last_tick = boxes[-1].block.line if boxes and all(box.label.done for box in boxes) else -1

        def is_doubtful(step: Task) -> bool:
            around = self._around(step)
            if any(each.topic in (Topic.REMAINING, Topic.NEXT) or each.is_pending for each in around):
                return False
            is_overtaken = step.line < last_tick or any(step.line < last_ticks.get(each, -1) for each in around)
            return is_overtaken or _TICK.search(step.title) is not None or not doubtful.isdisjoint(around)

        return list(filter(is_doubtful, self._unmarked))

    def _open_boxes_in_done_steps(self) -> list[tuple[int, int]]:
        boxes = [box.block.line for box in self._structure.page.checkboxes if not box.label.done]
        return [
            (line, line + 1)
            for step in self._steps
            if step.done
            for line in boxes[bisect_left(boxes, step.line) : bisect_left(boxes, step.end)]
        ]


def _give_orders(steps: list[Task]) -> bool:
    return 2 * sum(is_action(step.title) for step in steps) >= len(steps)


def _spans(spans: list[tuple[int, int]]) -> str:
    if len(spans) > _PLACES_NAMED:
        spans = [*spans[: _PLACES_NAMED - 1], (spans[_PLACES_NAMED - 1][0], spans[-1][1])]
    names = ", ".join(f"{start + 1}-{end}" if end > start + 1 else str(start + 1) for start, end in spans)
    return f"line {names}" if names.isdigit() else f"lines {names}"
