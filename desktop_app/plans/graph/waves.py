"""Reads the JSON block in which a Markdown plan lists its waves of tasks."""

import re

from desktop_app.plans.draft import Reference
from desktop_app.plans.syntax.json_source import JsonSource, Value
from desktop_app.plans.syntax.markdown import Document

_WAVES = re.compile(r'"waves"\s*:\s*\[')
_LIST_OF_TASKS = re.compile(r'"tasks"\s*:|"waves"\s*:\s*\[\s*\[')


def read_waves(document: Document) -> list[list[Reference]]:
    for fence in reversed(document.fences):  # the plan's own graph comes after any example inside a task
        closed = document.lines[fence[-1]].lstrip().startswith(("```", "~~~"))
        text = "\n".join(document.lines[fence.start + 1 : fence.stop - closed])
        if text.lstrip().startswith("{") and _WAVES.search(text) and _LIST_OF_TASKS.search(text):
            source = JsonSource(text, first_line=fence.start + 1)
            if waves := source.members(source.root).get("waves"):
                return [_read_wave(source, wave) for wave in source.elements(waves)]
    return []


def _read_wave(source: JsonSource, wave: Value) -> list[Reference]:
    tasks = source.elements(source.members(wave).get("tasks", wave))
    ids = [source.members(task).get("id", task) for task in tasks]
    return [Reference(id.text, source.line(id)) for id in ids if id.text]
