"""Checklists: plain ones, and Kiro's and OpenSpec's, which number their tasks."""

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.numbered_list import first_numbered_list, use_list_numbers
from desktop_app.plans.labels import Kind
from desktop_app.plans.page import Entry, Page
from desktop_app.plans.tree import build_draft


def read(page: Page) -> Draft | None:
    if _is_partly_ticked_list(page):
        return None
    entries = pick_checkboxes(page.checkboxes)
    return build_draft(_dialect(page, entries), page, entries)


def pick_checkboxes(boxes: list[Entry]) -> list[Entry]:
    """The outermost ones, each with an ID only if the list's habit shows that it is one."""
    entries = _outermost([entry for entry in boxes if entry.label.whole_title])
    with_ids = sum(entry.label.kind not in (Kind.NONE, Kind.PHASE) for entry in entries)
    habitual = 2 * with_ids > len(entries)
    for entry in entries:
        label = entry.label
        sure = label.kind in (Kind.TASK, Kind.STEP) or (label.kind is Kind.NUMBER and label.punctuated)
        if label.kind is Kind.PHASE or not (sure or habitual):
            label.drop_id()
    use_list_numbers(entries)
    return entries


def _outermost(boxes: list[Entry]) -> list[Entry]:
    entries: list[Entry] = []
    for entry in boxes:
        if not entries or entry.block.line >= entries[-1].block.end:
            entries.append(entry)
    return entries


def _is_partly_ticked_list(page: Page) -> bool:
    """An export ticks some items of a numbered list, and the others must remain steps."""
    items = first_numbered_list(page)
    return any(not entry.is_checkbox for entry in items) and set(page.checkboxes) <= set(items)


def _dialect(page: Page, entries: list[Entry]) -> str:
    numbered = [entry for entry in entries if entry.label.kind is Kind.NUMBER]
    if 2 * len(numbered) <= len(entries):
        return "checklist"
    chapters = {entry.block for entry in page.headings if entry.label.kind is Kind.NUMBER}
    plain = all(
        entry.block.heading in chapters
        and "." in entry.label.id
        and not entry.label.parallel
        and not entry.label.optional
        for entry in numbered
    )
    return "openspec" if plain else "kiro"
