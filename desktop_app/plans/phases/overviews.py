"""Finds the parts of a plan that only go over its work again, so that nothing runs twice."""

import re
from collections import defaultdict
from collections.abc import Collection

from desktop_app.plans.phases.structure import Listing, Section, Structure
from desktop_app.plans.phases.topics import (
    REMARKS,
    WORK_TOPICS,
    Topic,
    is_calendar_period,
    names_an_order,
    period_name,
    word_starts,
)
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry

_LETTERS = re.compile(r"[^\W\d_]")
_LETTERS_COMPARED = 16


def index_entries(sections: list[Section]) -> dict[Entry, Section]:
    """Pair the rows of a table, or a section's checkboxes, with the headings that detail most of them."""
    headings: defaultdict[str, list[Section]] = defaultdict(list)
    for section in sections:
        headings[_letters(section.title)].append(section)
    unique = {name: found[0] for name, found in headings.items() if name and len(found) == 1}
    pairs: dict[Entry, Section] = {}
    for section in sections:
        tables = [table.rows for table in section.tables if table.names_steps or table.has_status]
        for entries in [section.boxes, *tables]:
            found = {each: heading for each in entries if (heading := unique.get(_letters(each.label.title)))}
            found = {each: heading for each, heading in found.items() if not heading.holds(each.block.line)}
            if len(set(found.values())) > max(1, len(entries) // 2):
                pairs |= found
    return pairs


def second_tellings(periods: Collection[Section]) -> set[Section]:
    """Find the periods that tell the work over again, such as plain milestones beside phases with checkboxes."""
    outer = [each for each in periods if not any(parent in periods for parent in each.parents())]
    families: defaultdict[str, list[Section]] = defaultdict(list)
    for section in outer:
        families[period_name(section.whole_title)].append(section)
    tracked = [family for family in families.values() if any(each.has_boxes for each in family)]
    places = {each.parent for family in tracked for each in family if each.has_boxes}
    with_boxes = {each.key: each for family in tracked for each in family if each.has_boxes and each.key[1]}

    def repeats(section: Section) -> bool:
        twin = with_boxes.get(section.key, section)
        is_alike = not word_starts(twin.title).isdisjoint(word_starts(section.title))
        return twin is not section and (is_alike or section.parent not in places)

    plain = [family for family in families.values() if not any(each.has_boxes for each in family)]
    # Siblings of the tracked periods go on from them, whatever they are called.
    found = {each for family in plain for each in family if tracked and each.parent not in places}
    found |= {each for family in tracked for each in family if not each.has_boxes and repeats(each)}
    phases = [family for family in plain if family[0].kind is Kind.PHASE]
    if not tracked and phases:
        longest = max(phases, key=lambda family: sum(each.end - each.line for each in family))
        found |= {each for family in phases if family[0].parent is not longest[0].parent for each in family}
    return {each for each in found if not each.children}


def without_running_orders(structure: Structure, picked: list[Entry]) -> list[Entry]:
    """Drop a list under a name such as `Build order`, if the work is set out at greater length elsewhere."""
    places = {entry: structure.at(entry.block.line) for entry in picked}
    named = {
        each for each in structure.sections if not each.is_period and not each.is_task and names_an_order(each.title)
    }
    orders = {entry for entry, place in places.items() if not named.isdisjoint([place, *place.parents()])}
    others = [entry for entry, place in places.items() if entry not in orders and place.context not in REMARKS]
    if not orders or len(others) < len(orders):
        return picked
    # Checkboxes are more likely the work itself, so they must also use its words.
    boxes = word_starts(" ".join(entry.label.title for entry in orders if entry.is_checkbox))
    known = word_starts(" ".join(f"{entry.label.title} {places[entry].title}" for entry in others))
    return [entry for entry in picked if entry not in orders] if 2 * len(boxes & known) >= len(boxes) else picked


def without_closing_checks(structure: Structure, picked: list[Entry]) -> list[Entry]:
    """Drop the untouched checklists of unknown name that follow all the phases. Most are criteria or routines."""
    chapters: defaultdict[Section, list[Entry]] = defaultdict(list)
    for entry in picked:
        place = structure.at(entry.block.line)
        chapters[[place, *place.parents()][-2] if place.parent else place].append(entry)

    def is_in_a_phase(entry: Entry) -> bool:
        place = structure.at(entry.block.line)
        return any(each.is_period or each.is_task for each in (place, *place.parents()))

    def is_check(entry: Entry) -> bool:
        is_unknown = structure.at(entry.block.line).context is Topic.OTHER
        return is_unknown and entry.is_checkbox and not entry.label.done and not entry.label.punctuated

    phased = list(filter(is_in_a_phase, picked))
    if 2 * len(phased) <= len(picked):
        return picked
    last = max(entry.block.line for entry in phased)
    closing = {
        entry
        for chapter, entries in chapters.items()
        if chapter.line > last and all(map(is_check, entries)) and not Listing(entries).asks_for_work
        for entry in entries
    }
    return [entry for entry in picked if entry not in closing]


def timetable(sections: list[Section]) -> set[Section]:
    """Find the weeks and days with no checkboxes, where a checklist under a name such as `To do` holds the work."""
    dates = {each for each in sections if is_calendar_period(each.whole_title)}
    named = [each for each in sections if each.context in (*WORK_TOPICS, Topic.NEXT)]
    boxes = sum(not box.label.done for each in named for box in each.boxes)
    return dates if boxes > len(dates) and not any(each.has_boxes for each in dates) else set()


def _letters(title: str) -> str:
    return "".join(_LETTERS.findall(title[:100].casefold())[:_LETTERS_COMPARED])
