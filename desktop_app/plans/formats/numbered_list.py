"""A file's first numbered list, which is the last resort, and the IDs of any list's items."""

from itertools import pairwise

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry, Page


def read(page: Page) -> Draft | None:
    entries = first_numbered_list(page)
    for entry, following in pairwise(entries):
        entry.block.end = following.block.line  # code or prose between two items belongs to the first
    assign_ids(entries)
    return build_draft("numbered-list", page, entries)


def first_numbered_list(page: Page) -> list[Entry]:
    """Collect the first numbered list. It goes on past unindented code or prose if its numbers do."""
    entries: list[Entry] = []
    for entry in page.items:
        block = entry.block
        if not block.number or block.parent or not entry.label.whole_title:
            continue
        last = entries[-1].block if entries else None
        if (
            last
            and block.list_line != last.list_line
            and (block.heading is not last.heading or int(block.number) != int(last.number) + 1)
        ):
            break
        entries.append(entry)
    return entries


def assign_ids(entries: list[Entry]) -> None:
    """Decide which IDs a list's items have. `2.5 m beam` starts with one only if most of its neighbours do."""
    most_have_ids = 2 * sum(entry.label.kind not in (Kind.NONE, Kind.PHASE) for entry in entries) > len(entries)
    for entry in entries:
        label = entry.label
        sure = label.kind in (Kind.TASK, Kind.STEP) or (label.kind is Kind.NUMBER and label.punctuated)
        if label.kind is Kind.PHASE or not (sure or most_have_ids):
            label.drop_id()
    # A list's own numbers serve, unless they start over or all say `1.` and leave the counting to Markdown.
    numbers = {entry.block.number for entry in entries if entry.label.kind is Kind.NONE}
    if len(numbers - {""}) == len(entries):
        for entry in entries:
            entry.label.id = entry.block.number
