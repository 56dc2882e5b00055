"""Finds the text that looks like work and is in no step."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from desktop_app.plans.draft import Draft
from desktop_app.plans.outline import Uncovered
from desktop_app.plans.phases.overviews import index_entries
from desktop_app.plans.phases.structure import Listing, Section, Structure, is_field
from desktop_app.plans.phases.topics import (
    DESCRIPTIONS,
    WORK_TOPICS,
    Topic,
    is_action,
    is_chapter,
    is_period,
    is_schedule,
    names_a_list_of_work,
    names_an_order,
    word_starts,
)
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind, read_heading_label
from desktop_app.plans.syntax.page import Entry

_ANNOUNCE_WORK = (*WORK_TOPICS, Topic.NEXT, Topic.LATER)
_REMINDER = re.compile(
    r"[\s*_>]{0,6}(?:to-?do|fixme|next steps?|remaining|still to do)[*_]{0,2}:[*_\s]*+\S", re.IGNORECASE
)
_BOLD_STEP = re.compile(rf"\*\*(?:{words.TASK}|{words.STEP}|{words.PHASE}) ?\d", re.IGNORECASE)
_NOTHING = re.compile(r"\W*(?:none|nothing\b.*|n/a|tbd|empty|暂?无|なし|없음)?\W*", re.IGNORECASE)
_MOSTLY = 0.6
_LONGEST_TITLE = 60


class _Span(NamedTuple):
    line: int
    end: int
    title: str


def find_uncovered(structure: Structure, draft: Draft, *, in_plain_text: bool) -> list[Uncovered]:
    """List what a draft leaves out. A tool's own format has prose that repeats its steps, so there only marks count."""
    return _Search(structure, draft, in_plain_text).run()


class _Search:
    def __init__(self, structure: Structure, draft: Draft, in_plain_text: bool) -> None:
        self._structure = structure
        self._lines = structure.page.document.lines
        self._in_plain_text = in_plain_text
        self._is_numbered_list = draft.format == "numbered-list"  # so another one may be work as well
        self._reads_phases = draft.format != "execplan"  # its milestones tell the story of its steps
        steps = draft.steps()
        self._starts = [step.line for step in steps]
        self._covered = bytearray(len(self._lines) + 1)
        groups = list(draft.tasks)
        for task in groups:  # a group's text is given to its steps
            self._covered[task.line : task.end] = b"\1" * (task.end - task.line)
            groups += task.subtasks
        for entry in index_entries(structure.sections):
            self._covered[entry.block.line] = True
        self._known = {
            each.key for each in structure.sections if each.key[1] and self._holds_steps(each.line, each.end)
        }
        self._known |= {(Kind.SPEC_KIT, step.id) for step in steps}
        kinds = {kind for kind, _ in self._known}
        self._known_ids = {id for _, id in self._known}
        self._is_to_do = names_a_list_of_work(structure.title) and kinds.isdisjoint((Kind.PHASE, Kind.STEP, Kind.TASK))
        open_steps = [step for step in steps if not step.done and not step.optional]
        self._open_words = {word for step in open_steps for word in word_starts(f"{step.section} {step.text}")}
        # Beside open steps, or where the steps are in some numbered sections, other numbered sections describe.
        self._expects_numbered = not open_steps and Kind.NUMBER not in kinds

    def run(self) -> list[Uncovered]:
        found: list[_Span] = []
        previous = self._structure.root
        for section in self._structure.sections:
            if (found and section.line < found[-1].end) or (section.entry and section.entry.aside):
                continue
            if self._only_repeats(section):
                self._covered[section.line : section.own_end] = b"\1" * (section.own_end - section.line)
            elif self._is_left_out(section):
                span = _Span(section.line, section.end, section.whole_title)
                if previous.end == section.line and previous.kind is section.kind and not section.is_task:
                    span = found.pop()._replace(end=section.end)  # a run of like headings is one text
                found.append(span)
                previous = section
            elif self._covered.find(0, section.line, section.own_end) >= 0:
                found += self._join(section, sorted(self._spans(section)))
        return [self._describe(span) for span in found]

    def _holds_steps(self, start: int, end: int) -> bool:
        return bisect_left(self._starts, start) < bisect_left(self._starts, end)

    def _only_repeats(self, section: Section) -> bool:
        """Tell whether `Next steps` or `Build order` only goes over the open steps again, in their own words."""
        is_summary = (section.topic is Topic.NEXT or is_schedule(section.title)) and not section.boxes
        if not (is_summary or names_an_order(section.title)) or section.children:
            return False
        said = word_starts(" ".join(self._lines[section.line + 1 : section.end]))
        return bool(said) and len(said & self._open_words) >= _MOSTLY * len(said)

    def _is_left_out(self, section: Section) -> bool:
        """Tell whether a section is announced as work, and has no step at all."""
        if not section.entry or self._covered[section.line] or self._holds_steps(section.line, section.end):
            return False
        if section.is_preface and section.is_period:
            return False
        if section.done or section.is_aside or (section.key in self._known and section.kind is not Kind.NUMBER):
            return False
        if section.is_task or section.kind is Kind.PHASE:
            return (
                self._reads_phases
                and (section.context is not Topic.GUIDE or not self._starts)
                and (self._in_plain_text or section.context not in DESCRIPTIONS)
            )
        if not self._in_plain_text or section.context in DESCRIPTIONS:
            return False
        if section.topic in _ANNOUNCE_WORK:
            entries = [*section.boxes, *(row for table in section.tables for row in table.rows)]
            lines = self._lines[section.line + 1 : section.end]
            is_overview = bool(entries) and not any(map(self._is_open, entries))
            return not is_overview and not all(_NOTHING.fullmatch(line[:100]) for line in lines)
        is_order = is_action(section.title) and section.context is not Topic.CHECKS
        is_numbered = section.kind is Kind.NUMBER and section.context is Topic.OTHER and self._expects_numbered
        return section.is_period or is_numbered or is_order or section.entry.label.box is not None

    def _spans(self, section: Section) -> Iterator[_Span]:
        entries = list(section.boxes)
        if self._in_plain_text and not section.is_aside:
            entries += [
                item
                for each in section.lists
                if self._is_work(section, each)
                for item in each.items
                if not is_field(item) and not item.is_checkbox and not self._is_remark(each, item)
            ]
            for table in section.tables:
                is_work = table.names_steps and section.context not in DESCRIPTIONS
                entries += [row for row in table.rows if is_work or row.label.pending]
            yield from self._reminders(section)
        for entry in entries:
            block = entry.block
            if not self._covered[block.line] and not self._holds_steps(block.line, block.end) and self._is_open(entry):
                yield _Span(block.line, block.end, entry.label.whole_title)

    def _is_remark(self, listing: Listing, item: Entry) -> bool:
        return listing.has_boxes and not item.label.pending and self._structure.has_common_label(item)

    def _is_work(self, section: Section, listing: Listing) -> bool:
        if listing.has_pending_marks or listing.topic in _ANNOUNCE_WORK:
            return listing.has_pending_marks or not (section.done and listing.topic is Topic.WORK)
        if self._is_to_do and section.context is Topic.BACKGROUND and not is_chapter(section.title):
            return listing.asks_for_work
        if section.done or section.context in DESCRIPTIONS or listing.topic in DESCRIPTIONS:
            return False
        if listing.is_numbered and self._is_numbered_list and listing.topic is section.context is Topic.OTHER:
            return True
        is_among_steps = listing.has_boxes and any(item.is_checkbox for item in listing.items)
        is_beside_steps = self._holds_steps(section.line, section.own_end)
        has_links = all("http" in item.label.whole_title for item in listing.items)
        is_announced = section.context in _ANNOUNCE_WORK or (self._is_to_do and section.context is Topic.OTHER)
        return (
            is_among_steps
            or listing.asks_for_work
            or (is_announced and not is_beside_steps and not listing.caption and not has_links)
        )

    def _is_open(self, entry: Entry) -> bool:
        """Tell whether an entry is unfinished, and more than a mention of a phase or a step that was read."""
        label = entry.label
        if not label.id and is_period(label.whole_title):
            label = read_heading_label(label.whole_title)
        is_mention = label.kind is not Kind.NUMBER and (label.kind, label.id) in self._known
        return not (entry.label.done or entry.label.optional or is_mention)

    def _reminders(self, section: Section) -> Iterator[_Span]:
        verbatim = self._structure.page.document.verbatim
        for number in range(section.line, section.own_end):
            line = self._lines[number]
            if self._covered[number] or number in verbatim:
                continue
            if _REMINDER.match(line):
                yield _Span(number, number + 1, line.replace("**", ""))
            elif _BOLD_STEP.match(line) and section.context not in DESCRIPTIONS:
                label = read_heading_label(line)
                end = next(
                    (n for n in range(number + 1, section.own_end) if _BOLD_STEP.match(self._lines[n])), section.own_end
                )
                if not label.done and label.id not in self._known_ids and not self._holds_steps(number, end):
                    yield _Span(number, end, label.whole_title)

    def _join(self, section: Section, spans: list[_Span]) -> list[_Span]:
        """Join spans that no step parts. If they are all that a section holds, they take its name."""
        joined: list[_Span] = []
        for span in spans:
            if joined and bisect_right(self._starts, joined[-1].line) == bisect_right(self._starts, span.line):
                joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
            else:
                joined.append(span)
        if joined and section.entry and not self._holds_steps(section.line, section.own_end):
            return [joined[0]._replace(title=section.whole_title)]
        return joined

    def _describe(self, span: _Span) -> Uncovered:
        end = span.end
        while end > span.line + 1 and not self._lines[end - 1].strip("-*_ \t"):
            end -= 1
        title = span.title if len(span.title) <= _LONGEST_TITLE else span.title[: _LONGEST_TITLE - 1].rstrip() + "…"
        return Uncovered(span.line + 1, end, title.strip())
