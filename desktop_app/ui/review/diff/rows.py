"""Turns a file's hunks into rows, for one column or two, with the context that has been asked for."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.ui.review.diff import text

_CONTEXT = 3  # that git gives a hunk
_TOO_FEW_TO_HIDE = 8
_KINDS = {"100644": "not executable", "100755": "executable", "120000": "symbolic link", "160000": "submodule"}


class Kind(Enum):
    LINES = auto()
    GAP = auto()  # a hunk's heading, which stands for the lines before it
    REMARK = auto()
    LARGE = auto()  # in place of a diff that is laid out only on request
    INSET = auto()


class Line(NamedTuple):
    mark: str  # a space, + or -
    text: str
    old: int | None
    new: int | None
    other: str | None = None  # the line's other version


@dataclass(slots=True, eq=False)
class Row:
    kind: Kind
    lines: tuple[Line | None, ...] = ()  # one for each column
    hunk: int | None = None  # its own, or for a gap the one that follows
    text: str = ""
    hidden: int | None = 0  # lines in a gap; None if that is not known yet
    widget: QWidget | None = None

    def has(self, number: int, removed: bool) -> bool:
        return any(line and (line.old if removed else line.new) == number for line in self.lines)

    @property
    def is_change(self) -> bool:
        return any(line and line.mark != " " for line in self.lines)


def uses_crlf(file: FileDiff) -> bool:
    """Tell whether every line ends so. Endings are shown only where they differ."""
    if "\r" not in file.text:
        return False
    unended = ("\n" + file.text).count("\n@@") + 2 * file.text.count("\n\\")
    return file.text.count("\r\n") >= file.text.count("\n") - unended


def facts(file: FileDiff) -> list[str]:
    """Say what changed about a file, other than its lines."""
    old, new = file.modes
    said = {"added": ["new"], "deleted": ["deleted"]}.get(file.status, [])
    if not said and old != new:
        said.append(f"now {_KINDS.get(new, new)}")
    elif (mode := old if file.status == "deleted" else new) != "100644" and (said or mode != "100755"):
        said.append(_KINDS.get(mode, mode))
    return said + ["CRLF"] * uses_crlf(file)


def why_no_lines(file: FileDiff) -> str:
    if file.is_cut:
        return "The changes are too large to show this file. `retinue diff` prints them all."
    if file.is_binary:
        return f"This file was {file.status}. It is binary, or too large to compare."
    if file.status in ("added", "deleted"):
        return "This file is empty."
    return "Its content has not changed."


def rows_of(
    file: FileDiff, hunks: Sequence[Hunk], content: Sequence[str] | None, opened: Mapping[int, int], columns: int
) -> Iterator[Row]:
    """List a file's rows. `opened` has how many more lines show at each edge of the gap before each hunk."""
    ending = "\r" if uses_crlf(file) else ""
    is_whole = file.status in ("added", "deleted") or "160000" in file.modes

    def context(numbers: range, shift: int) -> Iterator[Row]:
        for number in numbers if content else ():
            line = Line(" ", (content or ())[number - 1].removesuffix(ending), number + shift, number)
            yield Row(Kind.LINES, (line,) * columns)

    start = 1
    for place, hunk in enumerate(hunks):
        gap = range(start, hunk.new_range.start)
        more = opened.get(place, 0) if content else 0
        above, hidden, below = _divided(gap, more if place else 0, more)
        shift = hunk.old_range.start - hunk.new_range.start
        yield from context(above, shift)
        if hidden:
            yield Row(Kind.GAP, hunk=place, text=hunk.heading, hidden=len(hidden))
        yield from context(below, shift)
        yield from _hunk_rows(hunk, place, ending, columns)
        start = hunk.new_range.stop
    last = hunks[-1]
    if is_whole or any(line[0] != " " for line in last.lines[-_CONTEXT:]):
        return
    if content is None:
        yield Row(Kind.GAP, hunk=len(hunks), hidden=None)
        return
    above, hidden, below = _divided(range(start, len(content) + 1), opened.get(len(hunks), 0), 0)
    yield from context(range(above.start, above.stop + len(below)), last.old_range.stop - start)
    if hidden:
        yield Row(Kind.GAP, hunk=len(hunks), hidden=len(hidden))


def _divided(gap: range, above: int, below: int) -> tuple[range, range, range]:
    if (above or below) and len(gap) - above - below < _TOO_FEW_TO_HIDE:
        return gap, range(0), range(0)
    return gap[:above], gap[above : len(gap) - below], gap[len(gap) - below :]


def _hunk_rows(hunk: Hunk, place: int, ending: str, columns: int) -> Iterator[Row]:
    old = hunk.old_range.start
    new = hunk.new_range.start
    for is_same, group in itertools.groupby(hunk.lines, lambda line: line[0] == " "):
        run = list(group)
        if is_same:
            for offset, raw in enumerate(run):
                line = Line(" ", raw[1:].removesuffix(ending), old + offset, new + offset)
                yield Row(Kind.LINES, (line,) * columns, place)
            old += len(run)
            new += len(run)
            continue
        gone, come = ([raw[1:].removesuffix(ending) for raw in run if raw[0] == mark] for mark in "-+")
        pairs = text.partners(gone, come)
        of_gone = {left: come[right] for left, right in pairs}
        of_come = {right: gone[left] for left, right in pairs}
        removed = [Line("-", line, old + at, None, of_gone.get(at)) for at, line in enumerate(gone)]
        added = [Line("+", line, None, new + at, of_come.get(at)) for at, line in enumerate(come)]
        sides = _abreast(removed, added, pairs) if columns == 2 else ((line,) for line in removed + added)
        yield from (Row(Kind.LINES, lines, place) for lines in sides)
        if unended := {before[0] for before, raw in itertools.pairwise([" ", *run]) if raw[0] == "\\"} - {" "}:
            which = "The file has" if "+" in unended else "The old file had"
            yield Row(Kind.REMARK, hunk=place, text=f"{which} no newline at its end.")
        old += len(gone)
        new += len(come)


def _abreast(
    removed: Sequence[Line], added: Sequence[Line], pairs: Sequence[tuple[int, int]]
) -> Iterator[tuple[Line | None, ...]]:
    left = 0
    right = 0
    for next_left, next_right in [*pairs, (len(removed), len(added))]:
        yield from itertools.zip_longest(removed[left:next_left], added[right:next_right])
        left = next_left
        right = next_right
        if left < len(removed):
            yield removed[left], added[right]
            left += 1
            right += 1
