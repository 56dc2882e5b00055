"""Paints what is in sight of the diff, and fetches and colours the files that it belongs to."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import cast

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from desktop_app.client.changes.diffs import FileDiff
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs import syntax
from desktop_app.ui.review.diff.colouring import Colouring
from desktop_app.ui.review.diff.painting import Brushes
from desktop_app.ui.review.diff.rows import Kind
from desktop_app.ui.review.diff.scroller import Scroller, Spot
from desktop_app.ui.review.diff.section import HEADER, Section

Reader = Callable[[FileDiff], Awaitable[Sequence[str] | None]]
_SLICE_SECONDS = 0.002
_LEXER_WAIT_SECONDS = 0.02
_LINGER_MS = 50  # a file that only flies past is not read


class Canvas(Scroller):
    def __init__(self, backend: Backend, read: Reader) -> None:
        super().__init__()
        self.backend = backend
        self.column = 1  # of the cursor, side by side
        self.hovered: tuple[Spot, int] | None = None  # the line that offers a comment, and its column
        self._read = read
        self._pinned = _PinnedHeader(self)
        self._fetching = Refresher(backend, self._fetch, self)
        self._lingering = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._lingering.timeout.connect(self._fetching.request)
        self._colouring = QTimer(self, singleShot=True, interval=0)
        self._colouring.timeout.connect(self._colour)
        self._passed: set[Section] = set()
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def chosen_rows(self) -> range:
        if self.cursor_spot is None:
            return range(0)
        row = self.cursor_spot.row
        other = row if self.anchor is None else self.anchor
        return range(min(row, other), max(row, other) + 1)

    def pinned(self) -> tuple[Section, int] | None:
        """Give the file whose header stays at the top while its lines scroll, and where that is drawn."""
        section, top = next(self.in_sight(), (None, 0))
        return (section, min(0, top + section.height - HEADER)) if section and top < 0 else None

    async def read_content(self, section: Section) -> None:
        if section.content is None and section.is_one_sided:
            section.content = [line[1:] for hunk in section.hunks for line in hunk.lines if line[0] == "+"]
        elif section.content is None:
            section.content = await self._read(section.file)

    def redraw(self) -> None:
        super().redraw()
        self._pinned.setGeometry(0, 0, self.viewport().width(), HEADER)
        self._pinned.raise_()  # above the comments

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.brushes.colours != theme.colours():
            self.brushes = Brushes()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for exposed in _rectangles(event.region()):
                painter.setClipRect(exposed)
                painter.fillRect(exposed, self.brushes.surface)
                for section, top in self.in_sight():
                    self._paint_rows(painter, section, top, exposed)
                    if top - 1 <= exposed.bottom() and top + HEADER > exposed.top():
                        self.paint_header(painter, section, top)
        if any(colouring.is_behind for colouring in self._colourings()):
            self._colouring.start()
        if not self._lingering.isActive() and (unread := self._unread()):
            self._passed = set(unread)
            self._lingering.start()

    def paint_header(self, painter: QPainter, section: Section, top: int) -> None:
        area = QRect(0, top, self.viewport().width(), HEADER)
        self.brushes.paint_header(painter, section, area)
        if self.cursor_spot == (section, -1):
            self.brushes.paint_choice(painter, area, focused=self.hasFocus())

    def _paint_rows(self, painter: QPainter, section: Section, top: int, exposed: QRect) -> None:
        width = self.viewport().width()
        chosen = self.chosen_rows if self.cursor_spot and self.cursor_spot.section is section else range(0)
        for place in range(max(0, section.row_at(exposed.top() - top)), section.row_at(exposed.bottom() - top) + 1):
            row = section.rows[place]
            area = QRect(0, top + section.tops[place], width, section.tops[place + 1] - section.tops[place])
            self.brushes.paint_row(painter, section, row, area)
            half = width // 2 if len(row.lines) == 2 else 0
            if place in chosen:
                marked = area.adjusted(half * self.column, 0, -half * (1 - self.column), 0)
                self.brushes.paint_choice(painter, marked, focused=self.hasFocus())
            if self.hovered and self.hovered[0] == (section, place) and row.kind is Kind.LINES:
                self.brushes.paint_comment_button(painter, half * self.hovered[1] + section.gutter, area.top())
        if section.rows:
            painter.fillRect(0, top + section.tops[-1], width, 1, theme.soft_colour(Tone.MUTED))

    def _near(self) -> list[Section]:
        """List the open sections in sight and the next one, so that it has its colours when it comes."""
        near = [section for section, _ in self.in_sight()]
        after = self.sections.index(near[-1]) + 1 if near else 0
        return [each for each in near + self.sections[after : after + 1] if not (each.is_folded or each.is_held_back)]

    def _unread(self) -> list[Section]:
        return [section for section in self._near() if not section.has_asked and section.file.text]

    def _colourings(self) -> list[Colouring]:
        return [section.colouring for section in self._near() if section.colouring]

    async def _fetch(self) -> None:
        while section := next((each for each in self._unread() if each in self._passed), None):
            section.has_asked = True
            loading = syntax.lexer_for_file(section.file.path)
            try:
                await self.read_content(section)
            except RetinueError:  # the lines are there all the same, with no colours
                continue
            while not loading.done():
                await asyncio.sleep(_LEXER_WAIT_SECONDS)
            if section.content is not None and (lexer := loading.result()):
                section.colouring = Colouring(lexer, section.content, section.hunks)
            if section.rows and section.rows[-1].hidden is None:  # how many lines follow is known now
                with self.keeping_place():
                    section.forget_layout()
            elif section in dict(self.in_sight()):
                self.redraw()
            self._colouring.start()

    def _colour(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        colourings = self._colourings()
        for colouring in colourings:
            if colouring.advance(deadline):
                self.redraw()
        if any(colouring.is_behind for colouring in colourings):
            self._colouring.start()


def _rectangles(region: QRegion) -> list[QRect]:
    """Give the two strips that a scroll exposes. A region of more parts is quicker to paint whole."""
    if region.rectCount() > 2:
        return [region.boundingRect()]
    return list(cast("Iterable[QRect]", region))  # the stubs do not say that it can be iterated


class _PinnedHeader(QWidget):
    """A widget of its own, so that comments scroll beneath it. Clicks on it pass to the viewport."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.viewport())
        self._canvas = canvas
        self.setMouseTracking(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if pinned := self._canvas.pinned():
            with QPainter(self) as painter:
                self._canvas.paint_header(painter, *pinned)
