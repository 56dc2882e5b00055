"""Ralph's `prd.json`, whose stories are done in the order of their priority."""

import math
import re

from desktop_app.plans.draft import Draft, Edit, Reference, Task
from desktop_app.plans.formats.statuses import apply_status
from desktop_app.plans.limits import check_steps
from desktop_app.plans.syntax.json_fields import Fields, field_name, fields_of, in_words, text_of
from desktop_app.plans.syntax.json_source import JsonSource, Value, as_text

_STORY_LISTS = ("userstories", "stories")
_FLAGS = ("passes", "complete", "completed", "done")
_TITLES = ("title", "name", "description", "story")
_DEPENDENCIES = ("dependson", "dependencies", "blockedby")
_BOOKKEEPING = ("id", "priority", "status", "started", "lastrun", *_FLAGS, *_DEPENDENCIES)
_RANKS = {"critical": 0, "high": 1, "medium": 2, "low": 3}
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")


def read(source: JsonSource) -> Draft | None:
    top = fields_of(source, source.root)
    stories = _story_list(source.root, top)
    if stories is None:
        return None
    draft = Draft("ralph", [])
    introduction = text_of(top, "description", "projectdescription")
    ranks = {}
    for value in source.elements(stories):
        fields = fields_of(source, value)
        if not text_of(fields, *_TITLES):
            draft.warnings.append(f"The entry at line {source.line(value) + 1} is not a story, and is left out.")
            continue
        task = _task(source, value, fields, draft)
        task.introduction = introduction
        ranks[task] = _rank(text_of(fields, "priority"))
    draft.tasks = sorted(ranks, key=ranks.__getitem__)
    return draft if draft.tasks else None


def _story_list(root: Value, top: Fields) -> Value | None:
    """Find the stories. Ralph's offshoots call the list by other names, or make it the whole file."""
    for name, value in (top or {"": root}).items():
        if isinstance(value.data, list) and value.data:
            first = value.data[0]
            keys = set(map(field_name, first)) if isinstance(first, dict) else set()
            if name in _STORY_LISTS or "passes" in keys or (not top and not keys.isdisjoint(_FLAGS)):
                check_steps(len(value.data))
                return value
    return None


def _task(source: JsonSource, story: Value, fields: Fields, draft: Draft) -> Task:
    title = text_of(fields, *_TITLES).partition("\n")[0]
    task = Task(text_of(fields, "id"), title, source.line(story), in_words(story.data, _TITLES, _BOOKKEEPING))
    task.end = source.line(story._replace(start=story.end - 1)) + 1
    flag = next((fields[name] for name in _FLAGS if name in fields), None)
    if flag is None:
        draft.warnings += apply_status(task, text_of(fields, "status"))
    else:
        task.done = flag.data is True or flag.text.lower() in ("true", "yes", "1")
    task.ticks = [_tick(source, story, flag or fields.get("status"), is_flag=flag is not None)]
    for listed in (fields[name] for name in _DEPENDENCIES if name in fields):
        draft.has_dependency_fields = True
        names = map(as_text, listed.data if isinstance(listed.data, list) else [listed.data])
        task.needs += [Reference(name, source.line(listed)) for name in names if name]
    return task


def _tick(source: JsonSource, story: Value, mark: Value | None, *, is_flag: bool) -> Edit:
    if mark is None:
        return source.edit(story.start + 1, story.start + 1, '"passes": true, ')
    return source.edit(mark.start, mark.end, "true" if is_flag else '"done"')


def _rank(priority: str) -> float:
    """Read a priority such as 2, `P1-High` or `low`. A story with none comes last."""
    number = _NUMBER.search(priority)
    return float(number[0]) if number else _RANKS.get(priority.lower(), math.inf)
