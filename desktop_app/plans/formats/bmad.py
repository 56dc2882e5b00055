"""A BMAD story, whose steps are under `Tasks / Subtasks`. Its other lists are criteria, notes and reviews."""

import re

from desktop_app.plans.draft import Draft
from desktop_app.plans.formats.checklist import pick_checkboxes
from desktop_app.plans.formats.tree import build_draft
from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry, Page

_TASKS = re.compile(r"\W*+tasks\s*+(?:/|&|and)\s*+(?:sub-?tasks|acceptance)\W*", re.IGNORECASE)
_PLAIN_TASKS = re.compile(r"\W*+(?:implementation )?tasks\W*", re.IGNORECASE)
_STORY_TITLE = re.compile(r"\W*+story\W++\d", re.IGNORECASE)
_BRIEF = re.compile(r"\W*+(?:(?:user )?story|acceptance criteria|intent|boundaries & constraints)\W*", re.IGNORECASE)
_NOTES = re.compile(r"\W*+dev(?:eloper)? (?:technical )?(?:notes|guidance)\W*", re.IGNORECASE)
_STATUS = re.compile(r"^[#*\s]{0,6}status\b[\W_]{1,12}(\w+)", re.IGNORECASE | re.MULTILINE)
_READ_THE_NOTES = "Read the story's Dev Notes in the plan before you start."


def read(page: Page) -> Draft | None:
    headings = [entry for entry in page.entries if entry.is_heading]
    is_story = bool(headings) and _STORY_TITLE.match(headings[0].label.whole_title) is not None
    sections = [
        entry.block
        for entry in headings
        if _TASKS.fullmatch(entry.label.title) or (is_story and _PLAIN_TASKS.fullmatch(entry.label.title))
    ]
    if len(sections) != 1:  # several stories in one file are phases like any others
        return None
    section = sections[0]
    inside = [entry for entry in page.entries if section.line < entry.block.line < section.end and not entry.aside]
    tasks = [entry for entry in inside if entry.is_heading and entry.label.kind is Kind.TASK]
    draft = build_draft("bmad", page, [*tasks, *pick_checkboxes([entry for entry in inside if entry.is_checkbox])])
    if draft is None:
        return None
    brief = _brief(page, headings)
    for step in draft.steps():
        step.introduction = "\n\n".join(filter(None, [step.introduction, brief]))
    _hold_back_if_done(draft, page.document.source(0, section.line))
    return draft


def _brief(page: Page, headings: list[Entry]) -> str:
    """Collect the story and its acceptance criteria, which the tasks name by number."""
    parts = [_READ_THE_NOTES] if any(_NOTES.fullmatch(entry.label.title) for entry in headings) else []
    parts += [
        page.document.source(entry.block.line, entry.block.end)
        for entry in headings
        if entry.block.level == 2 and _BRIEF.fullmatch(entry.label.title)
    ]
    return "\n\n".join(parts)


def _hold_back_if_done(draft: Draft, opening: str) -> None:
    status = _STATUS.search(opening)
    unticked = [step for step in draft.steps() if not step.done and not step.optional]
    if status and status[1].lower() in ("done", "complete", "completed") and unticked:
        for step in unticked:
            step.optional = True
        draft.warnings.append(
            f"The story's status is {status[1]}, so its unticked tasks, from line {unticked[0].line + 1} on, "
            "run only if they are chosen."
        )
