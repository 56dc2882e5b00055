"""What a `status` field means."""

import re

from desktop_app.plans.draft import Task
from desktop_app.plans.syntax import vocabulary as words

_STATUS = re.compile(
    rf"\W*+(?:(?P<done>{words.DONE})|(?P<dropped>{words.DROPPED})|{words.UNFINISHED}|)\W*", re.IGNORECASE
)


def apply_status(task: Task, status: str) -> list[str]:
    """Mark a task done or optional by its status. Warn of an unknown one, since finished work might be redone."""
    if known := _STATUS.fullmatch(status):
        task.done = bool(known["done"])
        task.optional = bool(known["dropped"])
        return []
    return [f'The task at line {task.line + 1} has the unknown status "{status[:40]}", and counts as open.']
