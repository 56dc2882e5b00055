"""The last resort: a file's first numbered list."""

from itertools import pairwise

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.list_ids import settle_ids
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax.page import Entry, Page


def read(page: Page) -> Draft | None:
    entries = first_numbered_list(page)
    for entry, following in pairwise(entries):
        entry.block.end = following.block.line  # code or prose between two items belongs to the first
    settle_ids(entries)
    return build_draft("numbered-list", page, entries)


def first_numbered_list(page: Page) -> list[Entry]:
    """Unindented code or prose ends a list in Markdown, but not for a writer who goes on counting."""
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
