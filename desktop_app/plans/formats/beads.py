"""The issues of beads, one JSON object to a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from desktop_app.plans.draft import Draft, Reference, Task
from desktop_app.plans.formats.statuses import apply_status
from desktop_app.plans.limits import check_depth, check_steps
from desktop_app.plans.outline import PlanError
from desktop_app.plans.syntax.json_fields import Fields, field_name, fields_of, in_words, text_of
from desktop_app.plans.syntax.json_source import JsonSource, Value, as_text

_FIRST_LINE = re.compile(r"\s*+(\{[^\n]*)")
_TEXT_FIELDS = ("title", "description", "design", "acceptance_criteria", "notes")
_BLOCKING = ("", "blocks", "conditional-blocks", "waits-for")
_GONE = ("closed", "tombstone")
# What beads and its orchestrators keep among the issues, and nobody is to carry out.
_NOT_WORK = ("message", "event", "agent", "role", "rig", "convoy", "gate", "molecule", "milestone", "merge-request")
_USUAL_PRIORITY = "2"


@dataclass(slots=True, eq=False)
class _Issue:
    task: Task
    priority: str
    status: str
    is_work: bool
    is_template: bool
    parent: str = ""
    children: list["_Issue"] = field(default_factory=list)


def read_lines(text: str, name: str) -> Draft | None:
    if not _begins_with_an_issue(text) and not name.lower().endswith(".jsonl"):
        return None
    lines = [(number, line) for number, line in enumerate(text.split("\n")) if line.strip()]
    check_steps(len(lines) // 2)  # before the parsing; epics and deleted issues are no steps
    if lines and lines[0][1].lstrip().startswith("["):
        return None
    sources = (JsonSource(line, number) for number, line in lines)
    return _draft((source, source.root) for source in sources)


def read_list(source: JsonSource) -> Draft | None:
    """Read the issues as one JSON list, which is how `bd list --json` prints them."""
    listed = source.root.data if isinstance(source.root.data, list) else []
    if not any(isinstance(each, dict) and "issuetype" in map(field_name, each) for each in listed):
        return None
    check_steps(len(listed) // 2)
    return _draft((source, value) for value in source.elements(source.root))


def _draft(records: Iterable[tuple[JsonSource, Value]]) -> Draft:
    draft = Draft("beads", [], has_dependency_fields=True)
    issues = [issue for source, record in records if (issue := _issue(source, record, draft))]
    gone = {issue.task.id for issue in issues if not issue.is_work and issue.status in _GONE}
    for issue in issues:
        issue.task.needs = [need for need in issue.task.needs if need.id not in gone]
    draft.tasks = _tasks(_arrange([issue for issue in issues if issue.status != "tombstone"]))
    check_steps(len(draft.steps()))
    for task in draft.tasks:
        task.pass_down_to_subtasks()
    return draft if draft.tasks else Draft("none", [], warnings=draft.warnings)


def _begins_with_an_issue(text: str) -> bool:
    line = _FIRST_LINE.match(text)
    try:
        first = JsonSource(line[1]).root.data if line else None
    except PlanError:  # JSON that goes on in the next line
        return False
    names = set(map(field_name, first)) if isinstance(first, dict) else set()
    is_memory = names >= {"type", "key", "value"}
    return is_memory or (names >= {"id", "title"} and names.isdisjoint(("tasks", "userstories", "stories")))


def _issue(source: JsonSource, record: Value, draft: Draft) -> _Issue | None:
    fields = fields_of(source, record)
    line = source.line(record)
    if text_of(fields, "type").lower() == "memory":
        return None
    if not text_of(fields, "id") or not text_of(fields, "title"):
        draft.warnings.append(f"The entry at line {line + 1} is not an issue, and is left out.")
        return None
    text = in_words({name: text_of(fields, field_name(name)) for name in _TEXT_FIELDS}, ("title", "description"))
    task = Task(text_of(fields, "id"), text_of(fields, "title").partition("\n")[0], line, text)
    task.end = source.line(record._replace(start=record.end - 1)) + 1
    status = text_of(fields, "status").lower()
    is_marker = status in ("pinned", "tombstone") or _is_set(fields, "pinned") or _is_set(fields, "ephemeral")
    is_work = not is_marker and text_of(fields, "issuetype").lower() not in _NOT_WORK
    priority = text_of(fields, "priority") or _USUAL_PRIORITY
    issue = _Issue(task, priority, status, is_work, _is_set(fields, "istemplate"))
    if is_work:
        draft.warnings += apply_status(task, {"closed": "done", "hooked": "open"}.get(status, status))
    if mark := fields.get("status"):
        task.ticks = [source.edit(mark.start, mark.end, '"closed"')]
    else:
        task.ticks = [source.edit(record.start + 1, record.start + 1, '"status":"closed",')]
    _read_links(issue, fields)
    return issue


def _is_set(fields: Fields, name: str) -> bool:
    return name in fields and fields[name].data is True


def _read_links(issue: _Issue, fields: Fields) -> None:
    links = fields["dependencies"].data if "dependencies" in fields else None
    for link in links if isinstance(links, list) else ():
        named = link.items() if isinstance(link, dict) else [("dependsonid", link)]
        texts = {field_name(key): as_text(value) for key, value in named}
        other = texts.get("dependsonid", "")
        kind = texts.get("type", "").lower()
        if kind == "parent-child":
            issue.parent = issue.parent or other
        elif other and kind in _BLOCKING and not issue.task.done:  # a closed issue holds nothing up
            issue.task.needs.append(Reference(other, issue.task.line))


def _arrange(issues: list[_Issue]) -> list[_Issue]:
    """Put each issue beneath its parent, and return those that have none."""
    by_id = {issue.task.id: issue for issue in issues}
    roots: list[_Issue] = []
    for issue in issues:
        ancestor = issue
        depth = 0
        while ancestor.parent in by_id:
            ancestor = by_id[ancestor.parent]
            depth += 1
            if ancestor is issue:
                raise PlanError(f"The issue {issue.task.id} at line {issue.task.line + 1} is its own ancestor.")
            check_depth(depth, issue.task.line)
        (by_id[issue.parent].children if depth else roots).append(issue)
    return roots


def _tasks(issues: list[_Issue]) -> list[Task]:
    """Build the tasks, the most urgent first. The file itself is sorted by ID, which says nothing."""
    tasks = []
    for issue in sorted(issues, key=lambda issue: issue.priority):
        if issue.is_template:
            continue
        issue.task.subtasks = _tasks(issue.children)
        if issue.is_work or issue.task.subtasks:
            tasks.append(issue.task)
    return tasks
