"""Turns the steps of each phase into one draft."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import pairwise

from desktop_app.plans.draft import Draft, Task
from desktop_app.plans.formats import checklist
from desktop_app.plans.formats.item_ids import assign_ids
from desktop_app.plans.formats.tree import STATUS_LINE, build_draft, tick_box
from desktop_app.plans.phases import numbered
from desktop_app.plans.phases.doubts import places
from desktop_app.plans.phases.overviews import without_closing_checks, without_running_orders
from desktop_app.plans.phases.picking import Picker
from desktop_app.plans.phases.progress import mark_history, mark_verdicts, reported_done
from desktop_app.plans.phases.structure import Section, Structure
from desktop_app.plans.phases.topics import DESCRIPTIONS, REMARKS, Topic
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry

_STILL_OPEN = (Topic.REMAINING, Topic.NEXT, Topic.LATER)  # even in a phase that is done
_HEADING_FORMATS = {Kind.TASK: "task-headings", Kind.STEP: "step-headings"}


def read(structure: Structure) -> Draft | None:
    mark_history(structure)
    mark_verdicts(structure)
    picker = Picker(structure)
    picked = without_closing_checks(structure, without_running_orders(structure, picker.marked()))
    # Checks and open questions alone do not say what to build.
    only_remarks = all(each.is_checkbox and structure.at(each.block.line).context in REMARKS for each in picked)
    if only_remarks and (draft := numbered.read(structure)):
        _pass_down_progress(structure, draft, [], {})
        return draft
    picked = picked or picker.longest_series() or picker.next_steps() or _last_resort(structure, picker)
    picked.sort(key=lambda entry: entry.block.line)
    items = [entry for entry in picked if not entry.is_heading and not entry.is_row]
    assign_ids(items)
    is_one_list = _join_numbered_items(structure, picked)
    format = _format(structure, picked)
    # Ideas for later are optional steps, which leave the format and the other steps' IDs alone.
    picked += [item for item in picker.ideas() if picked and item.block.line >= picked[-1].block.end]
    draft = build_draft(format, structure.page, picked, adds_boxes=is_one_list)
    if draft:
        _pass_down_progress(structure, draft, picked, picker.trackers)
        _give_rows_their_header(structure, draft)
        _number_by_phase(structure, draft)
    return draft


def _last_resort(structure: Structure, picker: Picker) -> list[Entry]:
    """Pick a file that is nothing but a list of work, else its first numbered list."""
    sections = [each for each in structure.sections if not each.is_aside and each.context not in DESCRIPTIONS]
    lists = [listing for section in sections for listing in section.lists]
    if first := next((listing for listing in lists if listing.is_numbered), None):
        return list(first.items)
    items = sum(len(listing.items) for listing in lists)
    orders = sum(len(listing.items) for listing in lists if listing.asks_for_work or listing.has_pending_marks)
    lines = sum(bool(line.strip()) for line in structure.page.document.lines)
    is_all_lists = len(structure.page.entries) == lines
    has_boxed_headings = any(each.entry and each.entry.label.box for each in sections)
    return picker.to_dos() if has_boxed_headings or (items > 1 and (is_all_lists or 2 * orders > items)) else []


def _join_numbered_items(structure: Structure, picked: list[Entry]) -> bool:
    """Give an item the code or prose between it and the next number. Return whether all are in one numbered list."""
    lists = {
        item: each
        for section in structure.sections
        for each in section.lists
        if each.is_numbered
        for item in each.items
    }
    for entry, following in pairwise(picked):
        if (
            entry in lists
            and lists[entry] is lists.get(following)
            and entry.block.list_line != following.block.list_line
        ):
            entry.block.end = following.block.line
    return bool(picked) and picked[0] in lists and all(lists.get(entry) is lists[picked[0]] for entry in picked)


def _format(structure: Structure, picked: list[Entry]) -> str:
    def shape(entry: Entry) -> str:
        if entry.is_heading:
            return _HEADING_FORMATS.get(entry.label.kind, "numbered-headings")
        if entry.is_row:
            return "table"
        if entry.is_checkbox and not (entry.block.number and has_plain_numbers):
            return "checklist"
        return "numbered-list" if entry.block.number else "bullet-list"

    has_plain_numbers = any(entry.block.number and not entry.is_checkbox for entry in picked)
    groups = {one for one, other in pairwise(picked) if other.block.line < one.block.end and one.is_heading}
    shapes = {shape(entry) for entry in picked if entry not in groups}
    if shapes == {"checklist"}:
        return checklist.dialect(structure.page, picked)
    return shapes.pop() if len(shapes) == 1 else "mixed"


def _pass_down_progress(
    structure: Structure, draft: Draft, picked: list[Entry], trackers: dict[Section, Entry]
) -> None:
    """Let a step that says nothing of its own progress take that of its phase."""
    for section, entry in trackers.items():
        section.done |= entry.label.done
    for section in structure.sections:
        if section.parent:
            section.done |= section.parent.done and section.topic not in _STILL_OPEN
            section.put_off |= section.parent.put_off
    entries = [*structure.page.entries, *(entry for entry in picked if entry.is_row)]
    boxes = {entry.block.line for entry in entries if entry.is_checkbox}
    stated = sorted(each.block.line for each in entries if not each.aside and (each.label.box or each.label.pending))
    remaining = {
        item.block.line
        for each in structure.sections
        for listing in each.lists
        if listing.topic is Topic.REMAINING
        for item in listing.items
    }
    steps = draft.steps()
    reported = reported_done(structure, before=steps[0].line)
    by_report: defaultdict[int, list[Task]] = defaultdict(list)
    for step in steps:
        section = structure.at(step.line)
        tracker = trackers.get(section) if section.line == step.line else None
        if tracker:
            step.done |= tracker.label.done
            step.ticks += [tracker.tick] if tracker.tick else tick_box(tracker)
        step.optional |= section.put_off and step.line not in boxes
        report = next((reported[each] for each in (section, *section.parents()) if each in reported), None)
        is_reported = report is not None and section.context not in _STILL_OPEN
        if (section.done or is_reported) and not step.done and step.line not in remaining:
            has_marks = bisect_left(stated, step.line) < bisect_left(stated, step.end)
            step.done = not has_marks and not any(map(STATUS_LINE.match, step.text.split("\n")))
            if step.done and not section.done and report is not None:
                by_report[report].append(step)
    for line, told in by_report.items():
        draft.warnings.append(f"The steps at {places(told)} are read as done, since line {line + 1} says so.")


def _give_rows_their_header(structure: Structure, draft: Draft) -> None:
    lines = structure.page.document.lines
    tables = [table for section in structure.sections for table in section.tables]
    headers = {row.block.line: lines[table.line].strip() for table in tables for row in table.rows}
    for step in draft.steps() if headers else ():
        if (header := headers.get(step.line)) and header not in step.introduction:
            step.introduction = f"{header}\n\n{step.introduction}".rstrip()


def _number_by_phase(structure: Structure, draft: Draft) -> None:
    """Where positions would clash with the plan's own IDs, call the second step of phase 3 `3.2`."""
    steps = draft.steps()
    taken = {step.id for step in steps}
    if not any(str(position) in taken for position, step in enumerate(steps, 1) if not step.id):
        return
    counts: Counter[str] = Counter()
    for step in steps:
        phase = structure.at(step.line)
        while phase.parent and phase.kind is not Kind.PHASE:
            phase = phase.parent
        phase_id = phase.key[1]
        counts[phase_id] += 1
        id = f"{phase_id}.{counts[phase_id]}"
        if phase_id and not step.id and id not in taken:
            step.id = id
