"""What a format finds in a file, before IDs are made unique and the order is worked out.

Lines count from 0 here, and from 1 in a `Step` and in messages.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from desktop_app.plans.outline import Uncovered


class Edit(NamedTuple):
    line: int
    column: int
    length: int
    replacement: str


class Reference(NamedTuple):
    """An ID, or a range of IDs, as it was written."""

    id: str
    line: int
    through: str = ""
    tentative: bool = False  # may be plain prose, so it counts only if it names an earlier step


@dataclass(slots=True, eq=False)
class Task:
    """A step, or a group if it has sub-tasks."""

    id: str  # empty when the file gives none
    title: str
    line: int
    text: str = ""
    done: bool = False
    optional: bool = False
    parallel: bool = False
    checkpoint: bool = False
    section: str = ""
    section_line: int = -1  # tells apart sections of the same name
    introduction: str = ""
    needs: list[Reference] = field(default_factory=list)
    ticks: list[Edit] = field(default_factory=list)  # the changes that mark it done
    subtasks: list["Task"] = field(default_factory=list)
    end: int = 0  # the line past its own text; left at 0, it covers its first line alone

    def steps(self) -> Iterator["Task"]:
        if not self.subtasks:
            yield self
        for subtask in self.subtasks:
            yield from subtask.steps()

    def pass_down_to_subtasks(self) -> None:
        """Pass the group's marks, section and text down to its sub-tasks. Being done is not passed down."""
        for subtask in self.subtasks:
            subtask.optional |= self.optional
            subtask.checkpoint |= self.checkpoint
            subtask.section = f"{self.id} {self.title}".strip()
            subtask.section_line = self.line
            subtask.introduction = self.text
            subtask.pass_down_to_subtasks()


@dataclass(slots=True)
class Draft:
    format: str
    tasks: list[Task]
    has_dependency_fields: bool = False
    waves: list[list[Reference]] = field(default_factory=list)
    checkpoint_lines: list[int] = field(default_factory=list)  # checkpoints that are not steps themselves
    warnings: list[str] = field(default_factory=list)
    uncovered: list[Uncovered] = field(default_factory=list)

    def steps(self) -> list[Task]:
        return [step for task in self.tasks for step in task.steps()]
