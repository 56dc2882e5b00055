"""One file's part of the diff: how it is shown, its rows, and where each lies."""

import functools
import itertools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.ui.review.diff import rows, text
from desktop_app.ui.review.diff.colouring import Colouring
from desktop_app.ui.review.diff.rows import Kind, Line, Row

HEADER = 36
LINE = 19
GAP = 26
REMARK = 34
AFTER = 10  # between files
SIGN = 18
INSET_MARGIN = 8
_NUMBER_MARGIN = 12
_WIDEST_INSET = 760
_LARGE = 2000  # lines of a diff


@dataclass(frozen=True, slots=True)
class Shown:
    """A file as the diff is asked to show it."""

    file: FileDiff
    note: str = ""
    is_viewed: bool | None = None  # None where files are not marked


class Inset(NamedTuple):
    """A widget below a line, or with no line below the file's header."""

    file: FileDiff
    line: int | None
    removed: bool
    widget: QWidget


class Format(NamedTuple):
    width: int
    character: float  # its width
    side_by_side: bool


class Section:
    """Until `lay_out` is called, which happens when it comes into sight, its height is an estimate."""

    def __init__(self, shown: Shown) -> None:
        self.shown = shown
        self.is_folded = bool(shown.is_viewed)
        self.is_held_back = shown.file.text.count("\n") > _LARGE
        self.opened: dict[int, int] = {}
        self.content: Sequence[str] | None = None
        self.has_asked = False  # for its content
        self.colouring: Colouring | None = None
        self.insets: Sequence[Inset] = ()
        self.rows: list[Row] = []
        self.tops = [HEADER]  # of each row, and the end of the last
        self.format: Format | None = None  # that it is laid out for
        self.columns = 1
        self.number_width = 0
        self.gutter = 0
        self.wrap = 1  # characters on a line
        self.height = 0
        self.forget_layout()

    @property
    def file(self) -> FileDiff:
        return self.shown.file

    @functools.cached_property
    def hunks(self) -> list[Hunk]:
        return self.file.hunks()

    @functools.cached_property
    def facts(self) -> list[str]:
        return rows.facts(self.file)

    @property
    def is_one_sided(self) -> bool:
        return self.file.status in ("added", "deleted")

    def forget_layout(self) -> None:
        if self.format is None or self.is_folded:
            lines = self.file.text.count("\n")
            body = REMARK if self.is_held_back or not lines else lines * LINE
            self.height = HEADER if self.is_folded else HEADER + body + AFTER
        self.format = None

    def release(self) -> None:
        """Drop what can be built again. Its height stays."""
        self.format = None
        self.rows = []
        self.tops = [HEADER]
        self.colouring = None
        self.has_asked = False

    def lay_out(self, wanted: Format) -> None:
        self.format = wanted
        self.columns = 2 if wanted.side_by_side and not self.is_one_sided else 1
        self.rows = [] if self.is_folded else self._with_insets(self._own_rows())
        last = next((row.lines for row in reversed(self.rows) if row.lines), ())
        digits = len(str(max((max(line.old or 0, line.new or 0) for line in last if line), default=0)))
        self.number_width = round(max(3, digits) * wanted.character) + _NUMBER_MARGIN
        self.gutter = self.number_width * (2 if self.columns == 1 and not self.is_one_sided else 1)
        self.wrap = max(8, int((wanted.width // self.columns - self.gutter - SIGN - 6) / wanted.character))
        self.tops = list(itertools.accumulate(map(self._height_of, self.rows), initial=HEADER))
        self.height = self.tops[-1] + (AFTER if self.rows else 0)

    def inset_place(self) -> tuple[int, int]:
        """Give an inset's left edge and width."""
        width = self.format.width if self.format else 0
        left = self.gutter + INSET_MARGIN
        return left, max(200, min(_WIDEST_INSET, width - left - 2 * INSET_MARGIN))

    def row_at(self, y: int) -> int:
        """Find the row at a height within the section. The header is -1."""
        return min(bisect_right(self.tops, y), len(self.rows)) - 1

    def find(self, number: int, removed: bool) -> int:
        """Find the row with this line, or else the last before it."""
        found = -1
        for place, row in enumerate(self.rows):
            numbers = [each for line in row.lines if line and (each := line.old if removed else line.new)]
            if numbers and numbers[0] > number:
                break
            found = place if numbers else found
        return found

    def line_near(self, place: int) -> tuple[Line, int] | None:
        """Give the first line at or after a row, and that line's row. A new layout can be searched for it."""
        after = ((line, at) for at in range(max(0, place), len(self.rows)) for line in self.rows[at].lines if line)
        return next(after, None)

    def _own_rows(self) -> list[Row]:
        if self.is_held_back:
            lines = self.file.added + self.file.removed
            return [Row(Kind.LARGE, text=f"Show this large diff, of {lines:,} changed lines")]
        if not self.hunks:
            return [Row(Kind.REMARK, text=rows.why_no_lines(self.file))]
        return list(rows.rows_of(self.file, self.hunks, self.content, self.opened, self.columns))

    def _with_insets(self, own: list[Row]) -> list[Row]:
        self.rows = own
        below: dict[int, list[Row]] = defaultdict(list)
        for inset in self.insets:
            place = self.find(inset.line, inset.removed) if inset.line else -1
            below[place].append(Row(Kind.INSET, hunk=own[place].hunk if place >= 0 else None, widget=inset.widget))
        for place in sorted(below, reverse=True):
            own[place + 1 : place + 1] = below[place]
        return own

    def _height_of(self, row: Row) -> int:
        if row.kind is Kind.LINES:
            pieces = 1
            for line in row.lines:
                if line and (len(line.text) > self.wrap or not (line.text.isascii() and line.text.isprintable())):
                    pieces = max(pieces, len(text.breaks(text.shown(line.text), self.wrap)))
            return LINE * pieces
        if row.widget is not None:
            return inset_height(row.widget, self.inset_place()[1]) + 2 * INSET_MARGIN
        return GAP if row.kind is Kind.GAP or row.hunk is not None else REMARK


def inset_height(widget: QWidget, width: int) -> int:
    widget.ensurePolished()
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
