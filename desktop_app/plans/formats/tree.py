"""Builds tasks and sub-tasks from the entries that a Markdown format has picked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from desktop_app.plans.draft import Draft, Edit, Task
from desktop_app.plans.graph.waves import read_waves
from desktop_app.plans.limits import check_steps
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import DONE_MARK, Kind, is_checkpoint
from desktop_app.plans.syntax.markdown import Block
from desktop_app.plans.syntax.notes import read_notes
from desktop_app.plans.syntax.page import Entry, Page
from desktop_app.plans.syntax.sections import Sections

STATUS_LINE = re.compile(
    rf"[\s*_>-]{{0,12}}(?:{words.STATUS})[*_\s]{{0,4}}[:：][^\w\n]{{0,12}}"
    rf"(?P<value>(?P<done>{words.DONE})|(?P<dropped>{words.DROPPED})|{words.UNFINISHED})\b",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class _Node:
    entry: Entry
    end: int
    children: list["_Node"] = field(default_factory=list)
    boxes: list[Entry] = field(default_factory=list)  # checkboxes that are only a part of its text


def build_draft(format: str, page: Page, picked: Iterable[Entry], *, adds_boxes: bool = True) -> Draft | None:
    """Build the picked entries' tasks. `adds_boxes` says whether a plain item is ticked by giving it a box."""
    roots = _arrange(page, set(picked))
    if not roots:
        return None
    tasks = [_task(page, root, adds_boxes) for root in roots]
    sections = Sections(page, [task.line for task in tasks])
    for root, task in zip(roots, tasks, strict=True):
        sections.describe(task, root.entry.block)
        task.pass_down_to_subtasks()
    document = page.document
    return Draft(format, tasks, waves=read_waves(document), checkpoint_lines=page.checkpoint_lines())


def tick_box(entry: Entry) -> list[Edit]:
    if entry.label.box is None or entry.label.done:
        return []
    start, end = entry.label.box
    return [Edit(entry.block.line, entry.block.column + start, end - start, "x")]


def _arrange(page: Page, picked: set[Entry]) -> list[_Node]:
    roots: list[_Node] = []
    chain: list[_Node] = []  # the latest task, below the groups that it belongs to
    steps = 0
    rows = [entry for entry in picked if entry.is_row]
    entries = sorted([*page.entries, *rows], key=lambda entry: entry.block.line) if rows else page.entries
    for entry in entries if picked else ():
        line = entry.block.line
        holder = next((node for node in reversed(chain) if node.end > line), None)
        if holder and not _is_subtask(entry, holder, chain[0]):
            if entry.is_checkbox:
                holder.boxes.append(entry)
            continue
        if not holder and entry not in picked:
            continue
        while chain and not _extends(entry, chain[-1]):
            closed = chain.pop()
            closed.end = min(closed.end, line)
        node = _Node(entry, entry.block.end)
        siblings = chain[-1].children if chain else roots
        steps += bool(siblings or not chain)  # a first sub-task takes its group's place
        check_steps(steps)
        siblings.append(node)
        chain.append(node)
    return roots


def _is_subtask(entry: Entry, holder: _Node, root: _Node) -> bool:
    if entry.aside or not (entry.is_heading or entry.is_checkbox):
        return False
    if entry.is_checkbox and entry.label.kind is Kind.STEP and holder.entry.label.kind is not Kind.STEP:
        return False
    indented_too_far = entry.is_checkbox and holder.entry.is_checkbox and root.end > entry.block.line
    return _extends(entry, holder) or (indented_too_far and _extends(entry, root))


def _extends(entry: Entry, group: _Node) -> bool:
    own = entry.label.id
    outer = group.entry.label.id
    if not outer or not own.startswith(outer):
        return False
    rest = own[len(outer) :]
    if group.entry.label.kind is Kind.PHASE and group.end <= entry.block.line:
        return False
    # T005a beside T005 is a task slipped in later. Only beneath it is it a part of T005.
    return rest.startswith(".") or (group.end > entry.block.line and bool(rest) and not rest[0].isdigit())


def _task(page: Page, node: _Node, adds_boxes: bool) -> Task:
    block = node.entry.block
    label = node.entry.label
    document = page.document
    own_end = min(node.end, node.children[0].entry.block.line) if node.children else node.end
    prose = [(n, document.lines[n]) for n in range(block.line, own_end) if n not in document.verbatim]
    if node.children:  # Kiro puts a group's closing remarks below its sub-tasks
        last = node.children[-1]
        while last.children and last.children[-1].end >= last.end:
            last = last.children[-1]
        prose += [(n, document.lines[n]) for n in range(last.end, node.end) if n not in document.verbatim]
    task = Task(
        label.id,
        label.title or label.whole_title,
        block.line,
        text=document.source(block.line, own_end).removesuffix("\n---").rstrip(),
        done=label.done,
        optional=label.optional,
        parallel=label.parallel,
        checkpoint=is_checkpoint(label.title),
        needs=read_notes(prose, label.id, has_inner_steps=label.kind in (Kind.TASK, Kind.SPEC_KIT)),
        ticks=tick_box(node.entry),
        subtasks=[_task(page, child, adds_boxes) for child in node.children],
    )
    task.end = block.line + task.text.count("\n") + 1
    if node.entry.is_heading:
        _read_heading_progress(task, node, prose)
    task.needs += node.entry.needs
    if node.entry.tick:
        task.ticks.append(node.entry.tick)
    elif label.box is None and not task.ticks:
        box = _new_box(block, label.id_end, document.lines[block.line])
        mark = Edit(block.line, block.column, 0, f"{DONE_MARK} ")
        task.ticks = [box if adds_boxes or node.entry.is_heading else mark]
    return task


def _new_box(block: Block, id_end: int, line: str) -> Edit:
    """Insert a ticked box after the ID. In front, it would make a bullet a checkbox, and change the file's format."""
    column = block.column + id_end
    left = " " if id_end and not line[column - 1].isspace() else ""
    return Edit(block.line, column, 0, f"{left}[x]{' ' if line[column : column + 1].strip() else ''}")


def _read_heading_progress(task: Task, node: _Node, prose: list[tuple[int, str]]) -> None:
    task.done |= bool(node.boxes) and all(box.label.done for box in node.boxes)
    if node.entry.label.box is None:
        task.ticks = [edit for box in node.boxes for edit in tick_box(box)]
    for number, line in prose:
        if status := STATUS_LINE.match(line):
            task.done |= bool(status["done"])
            task.optional |= bool(status["dropped"])
            task.ticks.append(Edit(number, status.start("value"), len(status["value"]), "done"))
            break
