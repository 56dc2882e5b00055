"""Cursor's `.plan.md`, whose front matter lists `todos`."""

from desktop_app.plans.draft import Draft, Edit, Reference, Task
from desktop_app.plans.formats.statuses import apply_status
from desktop_app.plans.syntax.front_matter import Node
from desktop_app.plans.syntax.labels import is_checkpoint
from desktop_app.plans.syntax.notes import read_notes


def read(front_matter: Node, lines: list[str]) -> Draft | None:
    top = front_matter.members()
    todos = top["todos"].elements() if "todos" in top else []
    draft = Draft("cursor", [])
    names = {_text(todo.members(), "id") for todo in todos}
    overview = _text(top, "overview")
    for todo in todos:
        fields = todo.members()
        id = _text(fields, "id")
        text = todo.text or _text(fields, "content", "title", "description")
        if not id and not text:
            draft.warnings.append(f"The entry at line {todo.line + 1} is not a to-do, and is left out.")
            continue
        title = text.partition("\n")[0] or id
        task = Task(id, title, todo.line, text or id, checkpoint=is_checkpoint(title), introduction=overview)
        task.end = _last_line(todo) + 1
        draft.warnings += apply_status(task, _text(fields, "status"))
        task.needs = read_notes(((todo.line, line) for line in text.split("\n")), id, names=names)
        task.ticks = _tick(todo, lines)
        if dependencies := fields.get("dependencies"):
            draft.has_dependency_fields = True
            listed = [
                (name, node.line) for node in dependencies.elements() or [dependencies] for name in node.text.split(",")
            ]
            task.needs += [Reference(name.strip(), line) for name, line in listed if name.strip()]
        draft.tasks.append(task)
    return draft if draft.tasks else None


def _text(fields: dict[str, Node], *names: str) -> str:
    return next((fields[name].text for name in names if name in fields), "")


def _last_line(node: Node) -> int:
    if node.children:
        return _last_line(node.children[-1])
    is_block = node.end_line > node.line and node.end_column <= 0  # which ends at the start of the next line
    return node.end_line - 1 if is_block else node.end_line


def _tick(todo: Node, lines: list[str]) -> list[Edit]:
    if not todo.is_mapping:
        return []
    status = todo.members().get("status")
    if status is None:
        first = todo.children[0]
        separator = ", " if todo.is_inline else "\n" + lines[first.line][: first.column].replace("-", " ")
        return [Edit(first.line, first.column, 0, f"status: completed{separator}")]
    if not status.is_scalar or status.end_line != status.line:
        return []
    written = lines[status.line][status.column : status.end_column]
    quote = written[0] if written.startswith(("'", '"')) else ""
    return [Edit(status.line, status.column, len(written), f"{quote}completed{quote}" if written else " completed")]
