"""Arranges a page as a tree of sections, each with its own lists, checkboxes and tables."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from desktop_app.plans.formats.checklist import outermost
from desktop_app.plans.formats.tree import STATUS_LINE
from desktop_app.plans.phases.tables import Table, read_tables
from desktop_app.plans.phases.topics import (
    WORK_TOPICS,
    Topic,
    describes_a_period,
    is_action,
    is_chapter,
    is_period,
    is_put_off,
    period_prefix,
    topic_of,
)
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.markdown import Block
from desktop_app.plans.syntax.page import Entry, Page

_FIELD = re.compile(r"[\W_]*+([^:：]{1,30})[:：]")
_NUMBERED_TASK = re.compile(rf"[\W_]*+(?:{words.TASK}|{words.STEP})\s?\d", re.IGNORECASE)
_LONGEST_CAPTION = 80


@dataclass(slots=True, eq=False)
class Listing:
    """A list's outermost items."""

    items: list[Entry]
    has_boxes: bool = False  # at any depth

    @property
    def is_numbered(self) -> bool:
        return bool(self.items[0].block.number)

    @property
    def caption(self) -> str:
        """The label above it, such as `**Tasks:**`. A sentence is none."""
        text = self.items[0].block.caption.strip()
        is_label = text.rstrip("*_").endswith((":", "：")) or (text.startswith("**") and text.endswith("**"))
        return text if _names_work(text) or (is_label and len(text) <= _LONGEST_CAPTION) else ""

    @property
    def topic(self) -> Topic:
        return Topic.WORK if _names_work(self.caption) else topic_of(self.caption)

    @property
    def has_pending_marks(self) -> bool:
        return any(item.label.pending for item in self.items)

    @property
    def has_drawn_boxes(self) -> bool:
        return any(item.label.whole_title.startswith(tuple(words.DRAWN_BOXES)) for item in self.items)

    @property
    def asks_for_work(self) -> bool:
        """Whether at least half of its items are orders, or name phases."""
        titles = [item.label.whole_title for item in self.items]
        return 2 * sum(is_action(title) or is_period(title) for title in titles) >= len(titles)


@dataclass(slots=True, eq=False)
class Section:
    entry: Entry | None  # its heading; the root has none
    line: int
    end: int
    own_end: int  # where its first subsection starts
    parent: "Section | None" = None
    topic: Topic = Topic.OTHER
    context: Topic = Topic.OTHER  # its topic, else that of the nearest section around it
    done: bool = False
    put_off: bool = False
    children: list["Section"] = field(default_factory=list)
    lists: list[Listing] = field(default_factory=list)
    boxes: list[Entry] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.entry.label.title if self.entry else ""

    @property
    def whole_title(self) -> str:
        return self.entry.label.whole_title if self.entry else ""

    @property
    def kind(self) -> Kind:
        return self.entry.label.kind if self.entry else Kind.NONE

    @property
    def key(self) -> tuple[Kind, str]:
        return self.kind, self.entry.label.id if self.entry else ""

    @property
    def is_aside(self) -> bool:
        return self.context is Topic.NOTES or (self.entry is not None and self.entry.aside)

    @property
    def is_task(self) -> bool:
        return self.kind in (Kind.TASK, Kind.STEP)

    @property
    def is_pending(self) -> bool:
        return self.entry is not None and self.entry.label.pending

    @property
    def has_boxes(self) -> bool:
        return bool(self.boxes) or any(child.has_boxes for child in self.children)

    def holds(self, line: int) -> bool:
        return self.line <= line < self.end

    def parents(self) -> list["Section"]:
        """List the sections around it, from the inside out."""
        return [self.parent, *self.parent.parents()] if self.parent else []

    @property
    def is_preface(self) -> bool:
        """Whether it only speaks of a phase, as `Phase 2 overview` does."""
        is_named = self.entry is not None and self.entry.label.punctuated
        is_bare_chapter = is_chapter(self.title) and not self.boxes and not self.children
        return not is_named and (is_bare_chapter or (self.is_period and describes_a_period(self.whole_title)))

    @property
    def is_period(self) -> bool:
        return self.kind is Kind.PHASE or is_period(self.whole_title)


class Structure:
    def __init__(self, page: Page) -> None:
        self.page = page
        end = len(page.document.lines)
        self.root = Section(None, 0, end, end)
        self.sections = [self.root]
        self._title = _title_of(page)
        self.title = self._title.label.whole_title if self._title else ""
        self._add_headings()
        self._starts = [section.line for section in self.sections]
        self._add_lists()
        for section in self.sections:  # as in `Delivered:`, and then a list
            is_told = bool(section.lists) and all(each.topic is Topic.FINISHED for each in section.lists)
            section.done |= is_told and section.is_period and not section.children and not section.is_pending
        self._labels = Counter(
            name
            for section in self.sections
            for name in {_field_name(item) for listing in section.lists for item in listing.items}
            if name
        )
        for box in outermost(page.checkboxes):
            self.at(box.block.line).boxes.append(box)
        for table in read_tables(page.document):
            section = self.at(table.line)
            section.tables.append(table)
            for row in table.rows:
                row.block.heading = section.entry.block if section.entry else None

    def at(self, line: int) -> Section:
        """Find the innermost section that holds a line."""
        return self.sections[bisect_right(self._starts, line) - 1]

    def has_common_label(self, item: Entry) -> bool:
        """Tell whether an item starts with a label that other sections have too. In any language, it may be a field."""
        return self._labels[_field_name(item)] > 1

    def prose(self, section: Section) -> list[int]:
        """List a section's own lines that are not blank, and in none of its lists."""
        lines = self.page.document.lines
        spans = [(listing.items[0].block.line, listing.items[-1].block.end) for listing in section.lists]
        starts = [section.line + 1, *(end for _, end in spans)]
        ends = [*(start for start, _ in spans), section.own_end]
        gaps = zip(starts, ends, strict=True)
        return [number for start, end in gaps for number in range(start, end) if lines[number].strip("-*_ \t")]

    def _add_headings(self) -> None:
        by_block: dict[Block | None, Section] = {}
        for entry in self.page.entries:
            if not entry.is_heading or entry is self._title:
                continue
            block = entry.block
            parent = by_block.get(block.heading, self.root)
            section = by_block[block] = Section(entry, block.line, block.end, block.end, parent)
            self.sections[-1].own_end = min(self.sections[-1].own_end, block.line)
            self.sections.append(section)
            parent.children.append(section)
        for section in self.sections[1:]:
            self._classify(section)

    def _classify(self, section: Section) -> None:
        assert section.entry and section.parent
        label = section.entry.label
        parent = section.parent
        name = period_prefix(label.whole_title)
        if name and any(period_prefix(each.whole_title) == name for each in section.parents()):
            # `Phase 2 tasks` in phase 2 is read as `Tasks`.
            label.whole_title = label.whole_title.partition(name)[2].strip(" :：-–—") or label.title
            label.drop_id()
        if not section.is_task and not section.is_period:
            section.topic = topic_of(label.title)
        elif not label.punctuated and topic_of(label.title) is Topic.NOTES:  # `Stage 2 completion notes`
            section.topic = Topic.NOTES
        elif section.is_period and not label.punctuated and describes_a_period(label.whole_title):
            section.topic = Topic.BACKGROUND
        inherits = parent.context is Topic.NOTES or section.topic is Topic.OTHER
        section.context = parent.context if inherits else section.topic
        if section.is_period and section.context in WORK_TOPICS:  # not all that a phase says is work
            section.context = Topic.OTHER
        section.put_off = section.topic is Topic.LATER or (section.is_period and is_put_off(label.title))
        section.done = section.topic is Topic.FINISHED or (label.done and not section.is_task)
        if section.is_period and not section.done:
            lines = self.page.document.lines[section.line : section.own_end]
            section.done = next((bool(found["done"]) for found in map(STATUS_LINE.match, lines) if found), False)

    def _add_lists(self) -> None:
        numbered: Listing | None = None
        for item in self.page.items:
            block = item.block
            lists = self.at(block.line).lists
            if not block.parent and item.label.whole_title:
                if lists and lists[-1].items[-1].block.list_line == block.list_line:
                    lists[-1].items.append(item)
                elif numbered and _continues(numbered, block):
                    while lists[-1] is not numbered:  # bullets between two numbers are the first one's details
                        lists.pop()
                    numbered.items.append(item)
                else:
                    lists.append(Listing([item]))
                numbered = lists[-1] if block.number else numbered
            if lists and item.is_checkbox and block.line < lists[-1].items[-1].block.end:
                lists[-1].has_boxes = True


def is_field(item: Entry) -> bool:
    """Tell whether an item describes its section, as `**Goal**: …` and `_Requirements: 1.1_` do."""
    return topic_of(_field_name(item)) in (Topic.BACKGROUND, Topic.CHECKS, Topic.GUIDE)


def _field_name(item: Entry) -> str:
    """Return the few words before an item's colon, if it has one."""
    found = _FIELD.match(item.label.whole_title)
    return found[1] if found else ""


def _names_work(caption: str) -> bool:
    return is_period(caption) or _NUMBERED_TASK.match(caption) is not None


def _continues(listing: Listing, block: Block) -> bool:
    """A numbered list goes on past unindented code or prose if its numbers do."""
    last = listing.items[-1].block
    return bool(block.number) and block.heading is last.heading and int(block.number) == int(last.number) + 1


def _title_of(page: Page) -> Entry | None:
    """Find the lone top heading. `# Task 12: Search` is one only if other tasks follow it."""
    tops = [entry for entry in page.headings if entry.block.level == 1]
    if len(tops) != 1 or tops[0] is not page.headings[0]:
        return None
    kind = tops[0].label.kind
    is_only_task = kind in (Kind.TASK, Kind.STEP) and sum(entry.label.kind is kind for entry in page.headings) == 1
    return None if is_only_task else tops[0]
