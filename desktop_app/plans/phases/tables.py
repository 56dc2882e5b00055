"""Finds the tables that may have a row for each step, and reads each row as an entry."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.plans.draft import Edit
from desktop_app.plans.limits import MAX_BLOCKS
from desktop_app.plans.outline import PlanError
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import DONE_MARK, Kind, Label, read_item_label
from desktop_app.plans.syntax.markdown import Block, Document
from desktop_app.plans.syntax.notes import read_notes
from desktop_app.plans.syntax.page import Entry

_RULE = re.compile(r" {0,3}+\|?+\s*+:?-++:?\s*+(?>(?:\|\s*+:?-++:?\s*+)+)\|?\s*")
_BAR = re.compile(r"(?<!\\)\|")
_KINDS = {
    kind: re.compile(rf"(?:{names})s?(?: (?:name|title|id|#))?", re.IGNORECASE)
    for kind, names in [
        (Kind.TASK, f"{words.TASK}|to-?do|action(?!s)(?: item)?|work(?: item)?|story|ticket|工作"),
        (Kind.STEP, words.STEP),
        (Kind.PHASE, f"{words.PHASE}|sprint|week|iteration|epic"),
    ]
}
_ID_HEADER = re.compile(r"#|№|id|no?\.?|nr\.?|order|", re.IGNORECASE)
_TITLE_HEADER = re.compile(words.TITLE_COLUMN, re.IGNORECASE)
_DELIVERABLE = re.compile("deliverables?", re.IGNORECASE)
_PRIORITY = re.compile(words.PRIORITY, re.IGNORECASE)
_LEGEND_MARK = re.compile(rf"([🟢🟩💚🔵🟦])[\s*`=:]{{0,4}}(?:{words.DONE})(?![a-z])", re.IGNORECASE)
_OTHER_HEADER = re.compile(words.OTHER_COLUMN, re.IGNORECASE)
_STATUS_HEADER = re.compile(rf"{words.STATUS}|state|progress|(?:{words.DONE})\??|✓|✅", re.IGNORECASE)
_NEEDS_HEADER = re.compile(rf"{words.DEPENDS_ON}|{words.AFTER}", re.IGNORECASE)
_ID = re.compile(r"(?:[^\W\d_]{1,12}[\s-]?)?#?\d[\w.-]{0,12}|[A-Z]")
_DONE = re.compile(rf"[\s*_`~-]*+(?:\[x\]|x$|yes$|[{words.TICKS}]|\W*+(?:{words.DONE})(?![a-z]))", re.IGNORECASE)
_DROPPED = re.compile(rf"\W*+(?:{words.DROPPED}|dropped|won['’]t|n/a\b)", re.IGNORECASE)
_OPEN = re.compile(
    rf"[\s*_`]*+(?:- (?=\[))?(?P<mark>\[ ?\]|(?:[{words.PENDING}❌]\ufe0f?\s*)?(?:{words.UNFINISHED}|no$)(?![a-z])"
    rf"|[{words.PENDING}❌]\ufe0f?|[-–—]$)",
    re.IGNORECASE,
)
_MOST_COLUMNS = 50  # a wider table is data
_TOTAL = re.compile(r"\W*total\b", re.IGNORECASE)


class _Cell(NamedTuple):
    text: str
    column: int

    @property
    def words(self) -> str:
        return self.text.strip("*_` ")


@dataclass(slots=True, eq=False)
class Table:
    line: int
    rows: list[Entry]
    names_steps: bool  # a column is headed Task, Step or Phase
    has_status: bool
    has_ids: bool
    has_priorities: bool
    unknown_statuses: list[int]  # the lines of rows whose status is not understood


@dataclass(slots=True)
class _Columns:
    title: int
    id: int | None
    status: int | None
    needs: int | None
    kind: Kind


def read_tables(document: Document) -> list[Table]:
    lines = document.lines
    tables = []
    done_marks = {found[1] for line in lines if "|" not in line[:2] for found in _LEGEND_MARK.finditer(line[:300])}
    count = 0
    end = 0
    for number, line in enumerate(lines):
        if number <= end or "|" not in line or not _RULE.fullmatch(line) or number in document.verbatim:
            continue
        end = number + 1
        while end < len(lines) and "|" in lines[end] and not lines[end].startswith(("#", "- ", "* ")):
            end += 1
        count += end - number
        if count > MAX_BLOCKS:
            raise PlanError(f"The plan's tables have more than {MAX_BLOCKS:,} rows by line {end}.")
        if table := _read_table(lines, number - 1, end, done_marks):
            tables.append(table)
    return tables


def _read_table(lines: list[str], start: int, end: int, done_marks: set[str]) -> Table | None:
    header = [cell.words for cell in _cells(lines[start])]
    body = {number: _cells(lines[number]) for number in range(start + 2, end)}
    body = {number: cells for number, cells in body.items() if len(cells) >= len(header)}
    columns = _columns(header, list(body.values())) if body and len(header) <= _MOST_COLUMNS else None
    if columns is None:
        return None
    rows = [
        _row(number, cells, columns)
        for number, cells in body.items()
        if cells[columns.title].words and not _TOTAL.match(cells[0].text)
    ]
    has_ids = columns.id is not None
    has_status = columns.status is not None
    names_steps = columns.kind is not Kind.NONE or (has_status and bool(_DELIVERABLE.fullmatch(header[columns.title])))
    names_steps &= 3 * len({row.label.title for row in rows}) > 2 * len(rows)  # tasks do not repeat
    priority = next((place for place, name in enumerate(header) if _PRIORITY.fullmatch(name)), None)
    unknown = []
    for row in rows:
        cells = body[row.block.line]
        status = "" if columns.status is None else cells[columns.status].words.strip("-–—")
        row.label.done |= status in done_marks or (priority is not None and bool(_DONE.match(cells[priority].text)))
        if status and not (row.label.done or row.label.pending or row.label.optional):
            unknown.append(row.block.line)
    has_status &= names_steps or len(unknown) < len(rows)  # HTTP has statuses too
    return Table(start, rows, names_steps, has_status, has_ids, priority is not None, unknown) if rows else None


def _cells(line: str) -> list[_Cell]:
    cells = []
    column = 0
    for text in _BAR.split(line):
        padding = len(text) - len(text.lstrip()) if text.strip() else min(len(text), 1)
        cells.append(_Cell(text.strip(), column + padding))
        column += len(text) + 1
    return cells[not cells[0].text : len(cells) - (not cells[-1].text)]


def _columns(header: list[str], body: list[list[_Cell]]) -> _Columns | None:
    def headed(pattern: re.Pattern[str], among: list[int]) -> int | None:
        return next((place for place in among if pattern.fullmatch(header[place])), None)

    def holds_ids(place: int) -> bool:
        ids = [cells[place].words for cells in body if _ID.fullmatch(cells[place].words)]
        return 2 * len(ids) > len(body) and 3 * len(set(ids)) > 2 * len(ids)  # a column of durations repeats itself

    def holds_statuses(place: int) -> bool:
        texts = [cells[place].text for cells in body]
        if place in named or _TITLE_HEADER.fullmatch(header[place]) or any(DONE_MARK in text for text in texts):
            return False
        stated = sum(text.strip("-–—") != "" and bool(_DONE.match(text) or _OPEN.match(text)) for text in texts)
        return 2 * stated > len(texts)

    places = list(range(len(header)))
    named = {place: kind for kind, pattern in _KINDS.items() for place in places if pattern.fullmatch(header[place])}
    status = headed(_STATUS_HEADER, places)
    if status is None and len(marked := [place for place in places if holds_statuses(place)]) == 1:
        status = marked[0]  # several such columns make a comparison
    places = [place for place in places if place != status]
    id = next(
        (place for place in places[:2] if (place in named or _ID_HEADER.fullmatch(header[place])) and holds_ids(place)),
        None,
    )
    needs = headed(_NEEDS_HEADER, places)
    places = [place for place in places if place not in (id, needs) and not _OTHER_HEADER.fullmatch(header[place])]
    choices = [*(place for place in named if place in places), headed(_TITLE_HEADER, places), *places]
    title = next((place for place in choices if place is not None), None)
    if title is None:
        return None
    return _Columns(title, id, status, needs, named.get(title) or named.get(-1 if id is None else id, Kind.NONE))


def _row(line: int, cells: list[_Cell], columns: _Columns) -> Entry:
    title = cells[columns.title]
    label = read_item_label(title.text, among_boxes=False, numbered=True)
    if columns.id is not None:
        label.drop_id()
        _take_id(label, cells[columns.id].words, columns.kind)
    elif not label.punctuated:
        label.drop_id()
    label.starts_with_box = False
    entry = Entry(Block(line, line + 1, title.column), label, is_row=True)
    if columns.status is not None:
        status = cells[columns.status]
        label.done |= _DONE.match(status.text) is not None
        label.optional |= _DROPPED.match(status.text) is not None
        label.pending = len(status.words.strip("-–—")) > 0 and _OPEN.match(status.text) is not None
        entry.tick = _tick(line, status)
    elif label.box is None:
        entry.tick = Edit(line, title.column, 0, f"{DONE_MARK} ")
    if columns.needs is not None:
        entry.needs = tuple(read_notes([(line, f"depends on {cells[columns.needs].text}")], label.id))
    return entry


def _take_id(label: Label, text: str, kind: Kind) -> None:
    own = read_item_label(text, among_boxes=False, numbered=True)
    label.id = own.id if own.id and not own.title else text.lstrip("#") if _ID.fullmatch(text) else ""
    label.kind = own.kind if own.kind in _KINDS else kind


def _tick(line: int, status: _Cell) -> Edit:
    """Replace the words that say that a row is open. Any others in the cell stay."""
    if found := _OPEN.match(status.text):
        mark = found["mark"]
        return Edit(line, status.column + found.start("mark"), len(mark), "[x]" if mark.startswith("[") else "done")
    return Edit(line, status.column, 0, "done: " if status.text else "done ")
