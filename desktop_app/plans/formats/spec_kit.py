"""spec-kit's `tasks.md`: `T001 [P]` checkboxes or headings."""

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.checklist import outermost
from desktop_app.plans.formats.tree import build_draft, tick_box
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry, Page


def read(page: Page) -> Draft | None:
    headings = page.without_title(_with_ids(page.headings))
    boxes = _with_ids(page.checkboxes)
    # A few checkboxes such as `T1: Smoke test` among many without IDs are a plain checklist's.
    if not _are_task_ids(headings + boxes) or (not headings and 4 * len(boxes) < len(outermost(page.checkboxes))):
        return None
    described = {entry.label.id for entry in headings}
    if described < {entry.label.id for entry in boxes}:  # the checklist is whole, and the headings only add detail
        headings = []
        described = set()
    # A checklist that repeats the headings' IDs tracks those tasks, and adds none.
    trackers = {entry.label.id: entry for entry in boxes if entry.label.id in described}
    draft = build_draft("spec-kit", page, headings + [entry for entry in boxes if entry.label.id not in described])
    if draft:
        for step in draft.steps():
            if tracker := trackers.get(step.id):
                step.done = step.done or tracker.label.done
                step.ticks = tick_box(tracker)
    return draft


def read_without_boxes(page: Page) -> Draft | None:
    """Read tasks from plain bullets. Beside other tasks, `- T009 depends on T006` is only a remark."""
    if page.checkboxes or any(entry.label.kind in (Kind.TASK, Kind.STEP) for entry in page.headings):
        return None
    first_mentions = {entry.label.id: entry for entry in reversed(_with_ids(page.items))}
    entries = list(first_mentions.values())
    return build_draft("spec-kit", page, entries) if _are_task_ids(entries) else None


def _with_ids(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.label.kind is Kind.SPEC_KIT]


def _are_task_ids(entries: list[Entry]) -> bool:
    """Tell whether these IDs number tasks. A lone `T5` is more likely a product's name."""
    ids = {entry.label.id for entry in entries}
    return len(ids) > 1 or any(len(id) > len("T5") for id in ids)
