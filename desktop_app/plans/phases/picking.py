"""Picks a plan's steps. What is marked as a step always is one; plain text is one where its place says so."""

from collections import Counter
from collections.abc import Collection

from desktop_app.plans.phases.overviews import index_entries, second_tellings, timetable
from desktop_app.plans.phases.series import find_series, shows_work
from desktop_app.plans.phases.structure import Listing, Section, Structure, is_field
from desktop_app.plans.phases.tables import Table
from desktop_app.plans.phases.topics import (
    DESCRIPTIONS,
    REMARKS,
    WORK_TOPICS,
    Topic,
    is_action,
    is_chapter,
    is_schedule,
    names_a_list_of_work,
    topic_of,
)
from desktop_app.plans.syntax.labels import Kind, read_heading_label
from desktop_app.plans.syntax.page import Entry

_NOT_WORK = (*DESCRIPTIONS, Topic.CHECKS)


class Picker:
    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._root = structure.root
        sections = [section for section in structure.sections if not section.is_aside]
        self._timetable = timetable(sections)
        self._headed = _headed_work(sections) - self._timetable
        self._by_key = {section.key: section for section in sections if section in self._headed}
        self._series = find_series(sections)
        self._pieces = {each for series in self._series if shows_work(series) for each in series}
        self._index = index_entries(sections)
        self._pieces |= {*_with_progress_marks(sections), *self._index.values()}
        self._has_boxes = _is_checklist(sections)
        self._titles = Counter(section.title for section in sections)
        self.trackers: dict[Section, Entry] = {}  # the checkbox or row of an overview that repeats a heading

    def marked(self) -> list[Entry]:
        """Pick phases, task headings, checkboxes, tables of steps, and what stands under a name such as `Tasks`."""
        is_marked = self._headed or self._has_boxes or any(each.done or each.is_pending for each in self._pieces)
        if not is_marked and names_a_list_of_work(self._structure.title):
            return self.to_dos()
        return self._search(self._root)

    def next_steps(self) -> list[Entry]:
        sections = self._structure.sections
        named = [
            each
            for each in sections
            if each.topic is Topic.NEXT and each.parent and each.parent.context is not Topic.NEXT
        ]
        return [entry for section in named if not section.is_aside for entry in self._work(section)]

    def longest_series(self) -> list[Entry]:
        return [entry for section in max(self._series, key=len, default=[]) for entry in self._phase(section)]

    def ideas(self) -> list[Entry]:
        """Pick the plain lists under names such as `Future`."""
        later = [each for each in self._structure.sections if each.context is Topic.LATER and not each.is_aside]
        return [item for section in later if not section.boxes for item in _items(section.lists)]

    def to_dos(self) -> list[Entry]:
        """Pick all that does not describe, in a file that is a list of work as a whole."""
        return self._work(self._root)

    def _search(self, section: Section) -> list[Entry]:
        """Look for work in a section that is not known to be work itself."""
        if section.is_aside:
            return []
        if section in self._headed or section in self._pieces:
            return self._phase(section)
        is_next = section.topic is Topic.NEXT and not self._has_boxes and bool(self._structure.page.checkboxes)
        is_work = section.topic in WORK_TOPICS and (section.parent and section.parent.context) not in _NOT_WORK
        if (is_work or is_next) and not self._headed:
            return self._work(section)
        own = self._boxes(section) + self._rows(section, is_work=False)
        is_in_work = section.parent is not None and section.parent.context in WORK_TOPICS
        if self._headed and section.context in REMARKS and not is_in_work:
            own = []
        if not own and not self._headed and section.context not in _NOT_WORK:
            own = _items([listing for listing in section.lists if listing.topic in WORK_TOPICS])
        if not own and section.context not in _NOT_WORK:
            own = _items([listing for listing in section.lists if listing.has_drawn_boxes])
        below = {child: self._search(child) for child in section.children}
        if not self._headed and section.context not in (*_NOT_WORK, Topic.LATER):
            every = _numbered(section)
            numbered = list(every) if _are_pieces(every) else [each for each in every if each.topic not in _NOT_WORK]
            alike = sum(
                is_action(child.title) or (bool(below[child]) and child.topic is Topic.OTHER) for child in numbered
            )
            if len(numbered) > 1 and 2 * alike >= len(numbered):
                below |= {child: self._phase(child) for child in numbered if not below[child]}
        return own + [entry for entries in below.values() for entry in entries]

    def _work(self, section: Section) -> list[Entry]:
        """Read a section that holds work and is no step itself, such as `Backlog`."""
        if section in self._timetable:
            return []
        found = self._boxes(section) + self._rows(section, is_work=True)
        numbered = _numbered(section)
        are_pieces = _are_pieces(numbered)
        has_named_work = any(child.topic in (*WORK_TOPICS, Topic.NEXT) for child in section.children)
        if not found and not (numbered and section is self._root) and not self._is_mostly_prose(section):
            found = _items([listing for listing in section.lists if listing.topic not in _NOT_WORK])
        by_boxes = self._has_boxes and (section.topic is not Topic.REMAINING or section.has_boxes)
        has_lists = any(child.lists for child in section.children)
        for child in section.children:
            is_placeholder = has_lists and not _is_order(child) and child not in numbered and self._is_empty(child)
            if child.is_aside or is_placeholder:
                continue
            if child.topic in (*WORK_TOPICS, Topic.NEXT) or (child.topic is Topic.LATER and not self._has_boxes):
                found += self._work(child)
            elif child in self._pieces or (child in numbered and (child.topic is Topic.OTHER or are_pieces)):
                found += self._phase(child)
            elif child.topic is not Topic.OTHER or (are_pieces and not _is_order(child)):
                found += self._search(child)
            elif _is_order(child) or self._is_one_piece(child) or (section is not self._root and not by_boxes):
                found += self._phase(child)
            else:
                is_doubtful = has_named_work and not any(listing.asks_for_work for listing in child.lists)
                found += self._search(child) if self._has_boxes or is_doubtful else self._work(child)
        return found

    def _phase(self, section: Section) -> list[Entry]:
        """Read a piece of work in its own shape. With no finer steps, it is one step."""
        assert section.entry
        if section in self._timetable:
            return []
        if section.is_task:
            return [section.entry]
        found = self._parts(section)
        # Checks alone do not say what to build.
        if all(self._is_check(entry, section) for entry in found):
            found = [] if found else self._plain_parts(section)
        group = f"{section.entry.label.id}."
        if not found or all(entry.is_heading and entry.label.id.startswith(group) for entry in found):
            return [section.entry, *found]
        return found

    def _parts(self, section: Section) -> list[Entry]:
        found = self._boxes(section) + self._rows(section, is_work=True)
        if not found and section.context not in _NOT_WORK:
            found = _items([each for each in section.lists if each.has_pending_marks or each.topic is Topic.REMAINING])
        numbered = _numbered(section)
        below: dict[Section, list[Entry]] = {}
        for child in section.children:
            if child.is_aside:
                continue
            if child.is_task or child.is_period or child in numbered or child in self._pieces:
                below[child] = self._phase(child)
            elif child.topic in (*WORK_TOPICS, Topic.NEXT):
                below[child] = self._parts(child) or ([] if self._says_more(child) else self._work(child))
            else:
                below[child] = self._parts(child)
        # A subject with no list of its own is a step too, where other subjects have theirs.
        subjects = [child for child in below if child.topic is Topic.OTHER and child.kind is Kind.NONE]
        subjects = [child for child in subjects if self._titles[child.title] == 1]  # one in every phase is a facet
        if any(below[child] for child in subjects):
            below |= {child: self._phase(child) for child in subjects if not below[child]}
        if found or any(below.values()):
            told = [child for child in below if child.topic in WORK_TOPICS and not below[child]]
            below |= {child: [child.entry] for child in told if child.entry and self._says_more(child)}
        return found + [entry for entries in below.values() for entry in entries]

    def _plain_parts(self, section: Section) -> list[Entry]:
        """Split a phase by its subheadings or its list, but only if these are all that it asks for."""
        subjects = [child for child in section.children if not child.is_aside and child.topic not in _NOT_WORK]
        lists = [each for each in section.lists if each.topic not in _NOT_WORK and not all(map(is_field, each.items))]
        if len(subjects) > 1 and not lists and 2 * sum(map(_is_order, subjects)) > len(subjects):
            return [child.entry for child in subjects if child.entry]
        if (
            subjects
            or len(lists) != 1
            or (not section.is_period and (section.kind is not Kind.NONE or _is_order(section)))
        ):
            return []
        listing = lists[0]
        # No single item would be told `Acceptance: …`. A label that other phases have too is likely of that kind.
        if is_field(listing.items[-1]) or any(map(self._structure.has_common_label, _items(lists))):
            return []
        if listing.topic in WORK_TOPICS or (not listing.caption and not self._says_more(section)):
            return items if len(items := _items(lists)) > 1 else []
        return []

    def _says_more(self, section: Section) -> bool:
        """Tell whether a section may ask for more than its lists do: in code, in orders, or in some lines of prose."""
        document = self._structure.page.document
        numbers = self._structure.prose(section)
        lines = [document.lines[number].strip() for number in numbers]
        has_details = any(line.endswith(":") and topic_of(line) is Topic.OTHER for line in lines)
        return len(lines) > 3 or has_details or any(map(is_action, lines)) or not document.verbatim.isdisjoint(numbers)

    def _is_one_piece(self, section: Section) -> bool:
        """Tell whether a section's subheadings are facets such as `Goal`, or its list only ends a paragraph."""
        if section.children:
            return is_chapter(section.children[0].title)
        lead = section.lists[0].items[0].block.caption.strip() if section.lists else ""
        return lead.endswith(":") and ". " in lead

    def _is_empty(self, section: Section) -> bool:
        return not (section.lists or section.children or self._structure.prose(section))

    def _is_mostly_prose(self, section: Section) -> bool:
        """Tell whether a section's bullets are only the details of its prose."""
        if any(listing.is_numbered for listing in section.lists):
            return False
        return len(self._structure.prose(section)) > max(3, len(_items(section.lists)))

    def _is_check(self, entry: Entry, phase: Section) -> bool:
        section = self._structure.at(entry.block.line)
        if not entry.is_checkbox:
            return False
        return (section is not phase and section.topic is Topic.CHECKS) or Listing([entry]).topic is Topic.CHECKS

    def _boxes(self, section: Section) -> list[Entry]:
        """Pick the checkboxes, and the items among them that are as surely steps: numbered ones, and marked ones."""
        if not section.boxes:
            return []
        owners = set()
        for box in section.boxes:
            block = box.block
            while block.parent:
                block = block.parent
            owners.add(block)
        others = []
        for listing in section.lists:
            plain = [item for item in listing.items if item.block not in owners and not is_field(item)]
            # Plain bullets among numbered tasks are their details, and a few among many boxes are remarks.
            has_ids = any(item.label.id for item in listing.items)
            all_count = listing.is_numbered or (2 * len(plain) >= len(listing.items) and not has_ids)
            if listing.has_boxes:
                others += [item for item in plain if all_count or item.label.pending or item.label.done]
        return self._without_trackers(section, section.boxes) + others

    def _rows(self, section: Section, *, is_work: bool) -> list[Entry]:
        found = []
        for table in section.tables:
            rows = self._without_trackers(section, table.rows)
            is_overview = len(rows) < len(table.rows)
            if is_overview or self._lists_steps(section, table, is_work=is_work):
                found += [row for row in rows if row.label.id or not is_overview]
        return found

    def _lists_steps(self, section: Section, table: Table, *, is_work: bool) -> bool:
        if section.context in _NOT_WORK:
            return not self._headed and table.names_steps and table.has_status
        if is_work:
            is_ranked = table.has_priorities and not self._headed
            return (
                table.names_steps or table.has_status or is_ranked or (table.has_ids and section.topic in WORK_TOPICS)
            )
        if self._headed or self._has_boxes:
            return not self._headed and table.names_steps and table.has_status
        return table.names_steps or (table.has_status and table.has_ids)

    def _without_trackers(self, section: Section, entries: list[Entry]) -> list[Entry]:
        """Leave out the entries that only repeat a heading, and note them, since they may say that it is done."""
        if section in self._headed:
            return entries
        own = []
        for entry in entries:
            label = entry.label if entry.label.id else read_heading_label(entry.label.whole_title)
            tracked = self._index.get(entry) or (self._by_key.get((label.kind, label.id)) if label.id else None)
            if tracked and not tracked.holds(entry.block.line):
                self.trackers[tracked] = entry
            else:
                own.append(entry)
        return own


def _headed_work(sections: list[Section]) -> set[Section]:
    """Find the headings that say that they are work: tasks, steps, phases, and weeks, versions and the like."""
    sections = [each for each in sections if not each.is_preface]
    found = [each for each in sections if each.is_task or each.kind is Kind.PHASE]
    plain = {each.key for each in found if each.context not in _NOT_WORK}
    guide = [each for each in found if each.context is Topic.GUIDE]
    guide_is_work = not plain and 2 * sum(map(_is_order, guide)) >= len(guide)

    def is_work(section: Section) -> bool:
        if section.kind is Kind.TASK or section.context not in (*REMARKS, Topic.GUIDE):
            return True
        return guide_is_work if section.context is Topic.GUIDE else section.key not in plain

    headed = set(filter(is_work, found))
    periods = {each for each in sections if each.is_period and each.context not in (*REMARKS, Topic.GUIDE)} - headed
    # Beside phases, weeks with no parts of their own are a timetable. So are phases under `Order`, beside other work.
    detailed = {each for each in periods if each.children}
    phases = {each for each in headed if each.kind is Kind.PHASE}
    listed = {each for each in phases if each.parent and is_schedule(each.parent.title) and not each.children}
    if detailed or headed - phases:
        headed -= {each for each in listed if not each.boxes}
    headed |= detailed if headed & phases else periods
    return headed - second_tellings(dict.fromkeys(each for each in sections if each in headed and not each.is_task))


def _with_progress_marks(sections: list[Section]) -> set[Section]:
    """Find the headings with a mark such as ⬜. One alone among its siblings may be an ornament."""
    marked = [each for each in sections if each.entry and (each.is_pending or each.entry.label.box)]
    marked = [each for each in marked if each.context not in _NOT_WORK]
    siblings = Counter(each.parent for each in marked)
    return {each for each in marked if siblings[each.parent] > 1 and each.topic is Topic.OTHER}


def _is_checklist(sections: list[Section]) -> bool:
    """Tell whether checkboxes are the plan's way to mark work, so that its plain lists are likely remarks."""
    boxes = sum(len(each.boxes) for each in sections if each.context not in (Topic.FINISHED, Topic.BACKGROUND))
    others = [each for each in sections if each.context not in _NOT_WORK]
    items = sum(len(_items(each.lists)) for each in others)
    rows = sum(len(table.rows) for each in others for table in each.tables if table.names_steps)
    return 2 * boxes > items + rows


def _numbered(section: Section) -> dict[Section, None]:
    """Find the subsections that are numbered as work, in their order."""
    found: dict[Section, None] = {}
    for child in section.children:
        label = child.entry.label if child.entry else None
        if label and child.kind in (Kind.NUMBER, Kind.CODE) and not child.is_aside:
            if is_chapter(label.title) and not label.box:
                continue
            if label.punctuated or not label.id.isdigit():
                found[child] = None
    return found if len(found) > 1 or any("." in child.key[1] for child in found) else {}


def _are_pieces(numbered: Collection[Section]) -> bool:
    """Tell whether numbered sections are pieces of work, so that a `Testing` among them is one too."""
    return 3 * sum(each.topic is Topic.OTHER for each in numbered) >= 2 * len(numbered) > 0


def _is_order(section: Section) -> bool:
    return is_action(section.title) or (section.entry is not None and section.entry.label.box is not None)


def _items(lists: list[Listing]) -> list[Entry]:
    return [item for listing in lists if not listing.has_boxes for item in listing.items if not is_field(item)]
