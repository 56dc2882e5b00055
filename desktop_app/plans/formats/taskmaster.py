"""Taskmaster's `tasks.json`, with or without tags."""

from desktop_app.plans.draft import Draft, Edit, Reference, Task
from desktop_app.plans.formats.statuses import apply_status
from desktop_app.plans.limits import check_steps
from desktop_app.plans.syntax.json_source import JsonSource, Value, as_text
from desktop_app.plans.syntax.labels import is_checkpoint
from desktop_app.plans.syntax.notes import read_notes

_DEFAULT_TAG = "master"
_TEXT_FIELDS = {"title": "", "description": "", "details": "", "testStrategy": "Test strategy: "}


def read(source: JsonSource) -> Draft | None:
    lists = _task_lists(source)
    if not lists:
        return None
    tag = _DEFAULT_TAG if _DEFAULT_TAG in lists else next(iter(lists))
    check_steps(_count_steps(lists[tag].data))
    draft = Draft("taskmaster", [])
    draft.tasks = _read_tasks(source, lists[tag], "", draft)
    for task in draft.tasks:
        task.pass_down_to_subtasks()
    if others := [name for name in lists if name != tag]:
        draft.warnings.append(f"Only the tag {tag} is read, not {', '.join(others)}.")
    return draft if draft.tasks else None


def _task_lists(source: JsonSource) -> dict[str, Value]:
    top = source.members(source.root)
    if "tasks" in top and isinstance(top["tasks"].data, list):
        return {_DEFAULT_TAG: top["tasks"]}
    tagged = {tag: source.members(value).get("tasks") for tag, value in top.items()}
    return {tag: tasks for tag, tasks in tagged.items() if tasks and isinstance(tasks.data, list) and tasks.data}


def _count_steps(tasks: object) -> int:
    if not isinstance(tasks, list):
        return 0
    return sum(_count_steps(task.get("subtasks")) or 1 if isinstance(task, dict) else 1 for task in tasks)


def _read_tasks(source: JsonSource, tasks: Value, group: str, draft: Draft) -> list[Task]:
    found = []
    for position, value in enumerate(source.elements(tasks), 1):
        fields = source.members(value)
        texts = {name: fields[name].text for name in _TEXT_FIELDS if name in fields and fields[name].text}
        if not texts and "id" not in fields:
            draft.warnings.append(f"The entry at line {source.line(value) + 1} is not a task, and is left out.")
            continue
        id = _qualify((fields["id"].text if "id" in fields else "") or str(position), group)
        title = next(iter(texts.values()), id).partition("\n")[0]
        task = Task(id, title, source.line(fields.get("id", value)), checkpoint=is_checkpoint(title))
        task.text = "\n\n".join(_TEXT_FIELDS[name] + text for name, text in texts.items())
        # Details quote logs and other tasks at length, so a note there is no sure statement.
        for name, text in texts.items():
            notes = read_notes(((task.line, line) for line in text.split("\n")), id, has_inner_steps=True)
            task.needs += notes if name in ("title", "description") else [n._replace(tentative=True) for n in notes]
        if dependencies := fields.get("dependencies"):
            draft.has_dependency_fields = True
            listed = dependencies.data if isinstance(dependencies.data, list) else [dependencies.data]
            line = source.line(dependencies)
            task.needs += [Reference(_qualify(name, group), line) for name in map(as_text, listed) if name]
        task.end = source.edit(value.end, value.end, "").line + 1
        status = fields.get("status")
        draft.warnings += apply_status(task, status.text if status else "")
        task.ticks = [_tick(source, value, status)]
        if "subtasks" in fields:
            task.subtasks = _read_tasks(source, fields["subtasks"], id, draft)
        found.append(task)
    return found


def _qualify(id: str, group: str) -> str:
    return f"{group}.{id}" if group and "." not in id else id


def _tick(source: JsonSource, task: Value, status: Value | None) -> Edit:
    if status:
        return source.edit(status.start, status.end, '"done"')
    return source.edit(task.start + 1, task.start + 1, '"status": "done", ')
