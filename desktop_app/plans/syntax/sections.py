"""Tells a task which section it stands in, and what that section says before its first task."""

from bisect import bisect_left, bisect_right

from desktop_app.plans.draft import Task
from desktop_app.plans.syntax.markdown import Block
from desktop_app.plans.syntax.page import Page

_LONGEST_OUTER_INTRODUCTION = 2000


class Sections:
    def __init__(self, page: Page, task_lines: list[int]) -> None:
        self.document = page.document
        self.titles = {entry.block: entry.label.whole_title for entry in page.entries}
        self.task_lines = task_lines
        self.heading_lines = [entry.block.line for entry in page.entries if entry.is_heading]
        self.introductions: dict[Block, str] = {}

    def describe(self, task: Task, block: Block) -> None:
        if section := block.parent or block.heading:
            if section not in self.introductions:
                self.introductions[section] = self._introduction(section)
            task.section = self.titles[section]
            task.section_line = section.line
            task.introduction = self.introductions[section]

    def _introduction(self, section: Block) -> str:
        """Collect the opening text of a section and of those around it, since a phase states its goal only once."""
        parts = [self.document.source(section.line + 1, self._opening_end(section))]
        outer = section.heading
        while outer and outer.level > 1:
            end = min(self._opening_end(outer), outer.line + _LONGEST_OUTER_INTRODUCTION)
            if section.level == 0:
                end = min(end, section.line)
            opening = "\n".join(
                line[:_LONGEST_OUTER_INTRODUCTION] for line in self.document.lines[outer.line + 1 : end]
            )
            parts.append(opening.strip()[:_LONGEST_OUTER_INTRODUCTION])
            outer = outer.heading
        return "\n\n".join(part for part in reversed(parts) if part)

    def _opening_end(self, section: Block) -> int:
        task = bisect_left(self.task_lines, section.line)
        heading = bisect_right(self.heading_lines, section.line)
        return min([section.end, *self.task_lines[task : task + 1], *self.heading_lines[heading : heading + 1]])
