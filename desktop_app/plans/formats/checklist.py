"""Checklists: plain ones, and Kiro's and OpenSpec's, which number their tasks."""

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.numbered_list import assign_ids, first_numbered_list
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry, Page


def read(page: Page) -> Draft | None:
    if _is_partly_ticked_list(page):
        return None
    entries = pick_checkboxes(page.checkboxes)
    return build_draft(_dialect(page, entries), page, entries)


def pick_checkboxes(boxes: list[Entry]) -> list[Entry]:
    """Pick the outermost checkboxes that have a title."""
    entries: list[Entry] = []
    for entry in boxes:
        if entry.label.whole_title and (not entries or entry.block.line >= entries[-1].block.end):
            entries.append(entry)
    assign_ids(entries)
    return entries


def _is_partly_ticked_list(page: Page) -> bool:
    """Detect a numbered list with boxes on only some items, as an export leaves it. The others are steps too."""
    items = first_numbered_list(page)
    lines = {entry.block.line for entry in items}
    return any(not entry.is_checkbox for entry in items) and all(box.block.line in lines for box in page.checkboxes)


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
