"""A plan's text, with each step's ID and a bar beside the lines that it covers."""

import asyncio
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import restyle

_LINE_LENGTH = 1000
_LINES_AT_ONCE = 2000  # loaded between two turns of the event loop
_WIDEST_LABEL = 64
_BAR = 3
_GAP = 5
_ICON = 13


class Passage(NamedTuple):
    line: int
    last_line: int
    tone: Tone
    step_id: str | None  # None for work that is in no step


class MarkedText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.passages: list[Passage] = []
        self._gutter = _Gutter(self)
        self._font = theme.font(10, mono=True)
        self.setAccessibleName("The plan's text, with the lines of each step marked")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        restyle(self, look="mono")
        self.updateRequest.connect(lambda: self._gutter.update())
        self.cursorPositionChanged.connect(self.viewport().update)

    async def show_text(self, text: str) -> None:
        lines = text.replace("\u2029", " ").replace("\r", " ").split("\n")  # Qt would break a line at these
        self.mark([])
        self.clear()
        cursor = QTextCursor(self.document())
        for start in range(0, len(lines), _LINES_AT_ONCE):
            if start:
                await asyncio.sleep(0.001)
                cursor.insertBlock()
            piece = lines[start : start + _LINES_AT_ONCE]
            cursor.insertText("\n".join(formatting.shortened(line, _LINE_LENGTH) for line in piece))
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def mark(self, passages: Sequence[Passage]) -> None:
        self.passages = sorted(passages, key=lambda passage: passage.line)
        longest = max((passage.step_id or "" for passage in passages), key=len, default="")
        self._gutter.setFont(self._font)
        label = min(max(self._gutter.fontMetrics().horizontalAdvance(longest) + 2, _ICON), _WIDEST_LABEL)
        self.setViewportMargins(label + _GAP + _BAR, 0, 0, 0)
        self._place_gutter()
        self.viewport().update()

    def passage_at(self, line: int) -> Passage | None:
        place = bisect_right(self.passages, line, key=lambda passage: passage.line) - 1
        return self.passages[place] if place >= 0 and line <= self.passages[place].last_line else None

    def selected_lines(self) -> tuple[int, int]:
        """Return the first and the last line of the selection, or the cursor's line twice."""
        cursor = self.textCursor()
        ends = cursor.selectionStart(), max(cursor.selectionStart(), cursor.selectionEnd() - 1)
        first, last = (self.document().findBlock(end).blockNumber() + 1 for end in ends)
        return first, last

    def go_to(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1)))
        self.centerCursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def paintEvent(self, event: QPaintEvent) -> None:
        current = self.passage_at(self.selected_lines()[0])
        with QPainter(self.viewport()) as painter:
            for _, passage, area in self._visible():
                if passage.step_id is None or passage is current:
                    painter.fillRect(area, theme.soft_colour(passage.tone))
        super().paintEvent(event)

    def paint_gutter(self) -> None:
        bar = self._gutter.width() - _BAR
        height = self.fontMetrics().height()
        with QPainter(self._gutter) as painter:
            painter.setFont(self._font)
            for line, passage, area in self._visible():
                gap = 2 if line == passage.line else 0  # which tells one step's bar from the next
                painter.fillRect(QRectF(bar, area.top() + gap, _BAR, area.height() - gap), theme.colour(passage.tone))
                label = QRectF(0, area.top(), bar - _GAP, height)
                if line == passage.line and passage.step_id is None:
                    icon = QRectF(label.right() - _ICON, label.center().y() - _ICON / 2, _ICON, _ICON)
                    theme.paint_icon(painter, icon, "blocked", passage.tone)
                elif line == passage.line and passage.step_id:
                    words = painter.fontMetrics().elidedText(passage.step_id, Qt.TextElideMode.ElideLeft, bar - _GAP)
                    painter.setPen(theme.colour(passage.tone))
                    painter.drawText(label, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, words)

    def _visible(self) -> Iterator[tuple[int, Passage, QRectF]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            area = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if area.top() > self.viewport().height():
                return
            if passage := self.passage_at(block.blockNumber() + 1):
                yield block.blockNumber() + 1, passage, area
            block = block.next()

    def _place_gutter(self) -> None:
        width = self.viewportMargins().left()
        area = self.viewport().geometry()
        self._gutter.setGeometry(QRect(area.left() - width, area.top(), width, area.height()))


class _Gutter(QWidget):
    def __init__(self, text: MarkedText) -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        self._text.paint_gutter()
