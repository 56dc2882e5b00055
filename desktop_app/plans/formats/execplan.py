"""An ExecPlan, whose steps are the checklist under `Progress`."""

import re

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.checklist import pick_checkboxes
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax.page import Page

_OTHER_SECTION = re.compile(
    r"execplan|decision log|surprises|retrospective|big picture|plan of work|concrete steps|validation and acceptance",
    re.IGNORECASE,
)
_TIMESTAMP = re.compile(r"\(\d{4}-\d\d-\d\d[^()]*\)\s+(?=\S)")


def read(page: Page) -> Draft | None:
    progress = next((entry.block for entry in page.headings if entry.label.title.lower() == "progress"), None)
    if not progress or not any(entry.is_heading and _OTHER_SECTION.search(entry.label.title) for entry in page.entries):
        return None
    boxes = [entry for entry in page.checkboxes if progress.line < entry.block.line < progress.end]
    draft = build_draft("execplan", page, pick_checkboxes(boxes))
    for step in draft.steps() if draft else ():
        if timestamp := _TIMESTAMP.match(step.title):
            step.title = step.title[timestamp.end() :]
    return draft
