"""Checklists: plain ones, and Kiro's and OpenSpec's, which number their tasks."""

from desktop_app.plans.formats.item_ids import assign_ids
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry, Page


def pick_checkboxes(boxes: list[Entry]) -> list[Entry]:
    entries = outermost(boxes)
    assign_ids(entries)
    return entries


def outermost(boxes: list[Entry]) -> list[Entry]:
    """Pick the outermost checkboxes that have a title."""
    entries: list[Entry] = []
    for entry in boxes:
        if entry.label.whole_title and (not entries or entry.block.line >= entries[-1].block.end):
            entries.append(entry)
    return entries


def dialect(page: Page, entries: list[Entry]) -> str:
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
