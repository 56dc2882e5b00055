"""Plans with a heading per step: `Task 1`, `Step 1`, or just a number."""

from desktop_app.plans.draft import Draft
from desktop_app.plans.labels import Kind
from desktop_app.plans.page import Entry, Page
from desktop_app.plans.tree import build_draft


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
        if draft := build_draft("numbered-headings", page, page.without_title(entries)):
            return draft
    return None


def _of_kind(page: Page, kind: Kind) -> list[Entry]:
    return [entry for entry in page.headings if entry.label.kind is kind]
