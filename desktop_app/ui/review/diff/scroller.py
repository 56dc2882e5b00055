"""Stacks the files' sections, lays out those in sight, and keeps the reader's place as heights change."""

import itertools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from desktop_app.ui.review.diff.painting import Brushes
from desktop_app.ui.review.diff.rows import Row
from desktop_app.ui.review.diff.section import HEADER, INSET_MARGIN, LINE, Format, Inset, Section, Shown, inset_height
from desktop_app.ui.widgets import restyle

_KEPT_FILES = 8


class Spot(NamedTuple):
    section: Section
    row: int  # -1 for its header


class Scroller(QAbstractScrollArea):
    scrolled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.brushes = Brushes()
        self.sections: list[Section] = []
        self.side_by_side = False
        self.cursor_spot: Spot | None = None
        self.anchor: int | None = None  # the row at which a selection began, in the cursor's section
        self._tops = [0]
        self._insets: Sequence[Inset] = ()
        self._in_sight: dict[Section, int] = {}  # as last settled
        self._recent: list[Section] = []
        self._is_settling = False
        self._measuring = QTimer(self, singleShot=True)
        self._measuring.timeout.connect(self._measure_insets)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would rewrap the lines
        bar = self.verticalScrollBar()
        bar.setSingleStep(LINE)
        bar.rangeChanged.connect(lambda _, most: restyle(bar, idle=most == 0))

    @property
    def top(self) -> int:
        return self.verticalScrollBar().value()

    def show_files(self, files: Sequence[Shown], insets: Sequence[Inset] = ()) -> None:
        """Show these files. Those that were shown before keep their state, and the view keeps its place."""
        with self.keeping_place():
            earlier = {section.file.key: section for section in self.sections}
            self.sections = [
                earlier.pop(each.file.key) if each.file.key in earlier else Section(each) for each in files
            ]
            by_file = defaultdict(list)
            for inset in insets:
                by_file[inset.file].append(inset)
            for section, shown in zip(self.sections, files, strict=True):
                own = by_file.get(shown.file, [])
                if bool(shown.is_viewed) != bool(section.shown.is_viewed):
                    section.is_folded = bool(shown.is_viewed)
                    section.forget_layout()
                if own != list(section.insets):
                    section.forget_layout()
                section.shown = shown
                section.insets = own
            for inset in self._insets:
                if all(inset.widget is not other.widget for other in insets):
                    inset.widget.hide()
            self._insets = insets
            for inset in insets:
                if inset.widget.parent() is not self.viewport():
                    inset.widget.setParent(self.viewport())
                inset.widget.installEventFilter(self)

    def set_side_by_side(self, wanted: bool) -> None:
        with self.keeping_place():
            self.side_by_side = wanted

    @contextmanager
    def keeping_place(self) -> Iterator[None]:
        """Let sections change. The same line stays at the top, unless that would push the cursor out of sight."""
        first = self.spot_at(0)
        near = first and first.row >= 0 and first.section.line_near(first.row)
        if first and near:
            first = Spot(first.section, near[1])
        offset = self.area_of(first).top() if first else 0
        cursor = self.cursor_spot
        anchor = Spot(cursor.section, self.anchor) if cursor and self.anchor is not None else None
        cursor_top = self.area_of(cursor).top() if cursor and self.is_in_sight(cursor) else None
        marks = _mark(first), _mark(cursor), _mark(anchor)
        yield
        first, self.cursor_spot, anchor = map(self._find, marks)
        self.anchor = anchor.row if anchor else None
        self._stack()
        self._move_to(self.top + self.area_of(first).top() - offset if first else 0)
        if self.cursor_spot and cursor_top is not None and not self.is_in_sight(self.cursor_spot):
            self.reveal(self.cursor_spot, at=min(cursor_top, self.viewport().height() - LINE))

    def laid_out(self, section: Section) -> Section:
        wanted = Format(self.viewport().width(), self.brushes.character, self.side_by_side)
        if section.format != wanted:
            earlier = section.height
            section.lay_out(wanted)
            if section.height != earlier:
                is_above = self._top_of(section) < self.top  # its end must stay where it is
                top = self.top + (section.height - earlier if is_above else 0)
                self._stack()
                self._set_top(top)
        return section

    def in_sight(self) -> Iterator[tuple[Section, int]]:
        """List the sections in sight, each with the height in the viewport at which it starts."""
        for place in range(max(0, bisect_right(self._tops, self.top) - 1), len(self.sections)):
            if self._tops[place] >= self.top + self.viewport().height():
                break
            yield self.sections[place], self._tops[place] - self.top

    def is_in_sight(self, spot: Spot) -> bool:
        is_near = any(section is spot.section for section, _ in self.in_sight())
        return is_near and self.area_of(spot).intersects(self.viewport().rect())

    def spot_at(self, y: int) -> Spot | None:
        for section, top in self.in_sight():
            if top <= y < top + section.height:
                return Spot(section, section.row_at(y - top))
        return None

    def area_of(self, spot: Spot) -> QRect:
        tops = spot.section.tops
        start, stop = (tops[spot.row], tops[spot.row + 1]) if spot.row >= 0 else (0, HEADER)
        return QRect(0, self._top_of(spot.section) - self.top + start, self.viewport().width(), stop - start)

    def reveal(self, spot: Spot, *, at: int | None = None) -> None:
        """Scroll a row into sight, or to this height in the viewport."""
        for _ in range(2):  # what comes into sight on the way may change its height
            area = self.area_of(spot)
            least = HEADER if spot.row >= 0 else 0
            most = max(least, self.viewport().height() - area.height() - LINE)
            self._move_to(self.top + area.top() - (min(max(area.top(), least), most) if at is None else at))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._is_settling:
            before = self._in_sight
            self._settle()
            self._shift(before)
            self._release_passed()
            self.scrolled.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self.keeping_place():
            pass

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and watched.parent() is self.viewport():
            self._measuring.start()
        return super().eventFilter(watched, event)

    def redraw(self) -> None:
        self.viewport().update()

    def _measure_insets(self) -> None:
        def is_stale(section: Section) -> bool:
            rooms = (stop - start - 2 * INSET_MARGIN for start, stop in itertools.pairwise(section.tops))
            width = section.inset_place()[1]
            pairs = zip(section.rows, rooms, strict=True)
            return any(row.widget and inset_height(row.widget, width) != room for row, room in pairs)

        if stale := [section for section in self.sections if section.insets and section.format and is_stale(section)]:
            with self.keeping_place():
                for section in stale:
                    section.forget_layout()

    def _top_of(self, section: Section) -> int:
        return self._tops[self.sections.index(section)]

    def _stack(self) -> None:
        self._tops = list(itertools.accumulate([section.height for section in self.sections], initial=0))
        bar = self.verticalScrollBar()
        bar.setPageStep(max(LINE, self.viewport().height() - HEADER - LINE))
        was_settling = self._is_settling
        self._is_settling = True
        bar.setRange(0, max(0, self._tops[-1] - self.viewport().height()))
        self._is_settling = was_settling

    def _set_top(self, top: int) -> None:
        was_settling = self._is_settling
        self._is_settling = True
        self.verticalScrollBar().setValue(top)
        self._is_settling = was_settling

    def _move_to(self, top: int) -> None:
        self._set_top(top)
        self._settle()
        self.redraw()

    def _release_passed(self) -> None:
        """Drop the rows of files that were scrolled past long ago. Kept, they make garbage collection take frames."""
        self._recent = [each for each in self._recent if each not in self._in_sight]
        for section in self._recent[:-_KEPT_FILES]:
            if not (self.cursor_spot and self.cursor_spot.section is section):
                section.release()
        self._recent = [*self._recent[-_KEPT_FILES:], *self._in_sight]

    def _shift(self, before: Mapping[Section, int]) -> None:
        """Move what is already painted, given where each section was, so that only the new rows need painting."""
        after = self._in_sight
        shifts = {top - before[section] for section, top in after.items() if section in before}
        if len(shifts) != 1 or any(section.insets for section in (*before, *after)):
            self.redraw()
            return
        below_header = self.viewport().rect().adjusted(0, HEADER + 1, 0, 0)  # the pinned one does not move
        self.viewport().scroll(0, shifts.pop(), below_header)
        self.viewport().update(0, 0, below_header.width(), below_header.top())

    def _settle(self) -> None:
        """Lay out what is in sight, and put the insets in their places."""
        wanted = Format(self.viewport().width(), self.brushes.character, self.side_by_side)
        while stale := next((section for section, _ in self.in_sight() if section.format != wanted), None):
            self.laid_out(stale)
        placed: dict[QWidget, QRect] = {}
        for section, top in self.in_sight():
            left, width = section.inset_place()
            for place, row in enumerate(section.rows if section.insets else ()):
                if row.widget is not None:
                    start, stop = section.tops[place : place + 2]
                    placed[row.widget] = QRect(left, top + start + INSET_MARGIN, width, stop - start - 2 * INSET_MARGIN)
        for *_, widget in self._insets:
            if widget in placed:
                widget.setGeometry(placed[widget])
                widget.show()
            elif widget.isAncestorOf(self.focusWidget() or self):  # hiding it would take the focus from a comment
                widget.move(0, -widget.height())
            else:
                widget.hide()
        self._in_sight = dict(self.in_sight())

    def _find(self, mark: "_Mark | None") -> Spot | None:
        if mark is None:
            return None
        alike = [section for section in self.sections if section.file.path == mark.section.file.path]
        if not alike:
            return None
        section = mark.section if mark.section in alike else alike[0]
        self._stack()
        self.laid_out(section)
        same = [place for place, row in enumerate(section.rows) if mark.is_on(row)] if not mark.line else []
        row = section.find(*mark.line) if mark.line else min(mark.row, len(section.rows) - 1)
        return Spot(section, same[0] if same else row)


class _Mark(NamedTuple):
    """A spot, in terms that outlast a new layout."""

    section: Section
    row: int
    line: tuple[int, bool] | None
    was: Row | None

    def is_on(self, row: Row) -> bool:
        was = self.was
        return was is not None and (row.kind, row.hunk, row.widget) == (was.kind, was.hunk, was.widget)


def _mark(spot: Spot | None) -> _Mark | None:
    if spot is None:
        return None
    row = spot.section.rows[spot.row] if 0 <= spot.row < len(spot.section.rows) else None
    line = next(filter(None, reversed(row.lines)), None) if row else None
    return _Mark(*spot, (line.new or line.old or 0, not line.new) if line else None, row)
