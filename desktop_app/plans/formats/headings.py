"""Plans with a heading per step: `Task 1`, `Step 1`, or just a number."""

import re

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.markdown import Block
from desktop_app.plans.syntax.page import Entry, Page

_BACKGROUND = re.compile(
    rf"[\W_]*+(?:{words.BACKGROUND})(?:\s?(?:[,&/]|{words.AND})\s?(?:{words.BACKGROUND}))*[\W_]*", re.IGNORECASE
)


def read_tasks(page: Page) -> Draft | None:
    return build_draft("task-headings", page, page.without_title(_of_kind(page, Kind.TASK)))


def read_steps(page: Page) -> Draft | None:
    return build_draft("step-headings", page, page.without_title(_of_kind(page, Kind.STEP)))


def read_numbered(page: Page) -> Draft | None:
    numbered = _of_kind(page, Kind.NUMBER)
    counts = {int(entry.label.id) for entry in numbered if entry.label.id.isdigit()}

    def is_in_sequence(entry: Entry) -> bool:  # unlike `3 ways to cache`
        id = entry.label.id
        return entry.label.punctuated or not id.isdigit() or (len(id) < 4 and bool({int(id) - 1, int(id) + 1} & counts))

    # Where a file has phases, its plain numbers are chapters around them or parts within them.
    for entries in (_of_kind(page, Kind.PHASE), [entry for entry in numbered if is_in_sequence(entry)]):
        if len(entries) == 1 and (entries[0].block.level == 1 or entries[0].label.kind is Kind.PHASE):
            continue
        entries = page.without_title(entries)
        warnings = _set_aside_background(entries)
        if draft := build_draft("numbered-headings", page, (entry for entry in entries if not entry.aside)):
            draft.warnings += warnings
            return draft
    return None


def _set_aside_background(entries: list[Entry]) -> list[str]:
    """Exclude chapters such as `Overview`. Return a warning for each, since writing one can be work too."""
    background: set[Block | None] = set()
    warnings = []
    for entry in entries:
        block = entry.block
        label = entry.label
        if block.heading in background:
            background.add(block)
        elif label.kind is Kind.NUMBER and not label.box and _BACKGROUND.fullmatch(label.title[:100]):
            background.add(block)
            warnings.append(
                f'"{label.title}" at line {block.line + 1} is read as background. Put [ ] before it to make it a step.'
            )
        entry.aside = block in background
    return warnings


def _of_kind(page: Page, kind: Kind) -> list[Entry]:
    return [entry for entry in page.headings if entry.label.kind is kind]
