"""A diff with line numbers in its margin, in which a line can be chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs.lines import Mark, Row
from desktop_app.ui.diffs.view import TONES, DiffView

_GAP = 8
_LEAST_SIZE = QSize(200, 90)


class NumberedDiff(DiffView):
    chosen_changed = Signal()
    activated = Signal()  # by Enter, or a click on a line's number
    typed = Signal(str)  # while a line is chosen

    def __init__(self) -> None:
        super().__init__()
        self.chosen: Row | None = None
        self._margin = _Margin(self)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setTabChangesFocus(True)
        self.setTabStopDistance(4 * self._digit_width())
        self.cursorPositionChanged.connect(self._choose_at_cursor)
        self.verticalScrollBar().valueChanged.connect(lambda: self._margin.update())
        self.document().documentLayout().documentSizeChanged.connect(lambda: self._margin.update())

    def show_rows(self, rows: Sequence[Row]) -> None:
        highest = max((max(row.old or 0, row.new or 0) for row in rows), default=0)
        self.setViewportMargins(2 * (max(2, len(str(highest))) * self._digit_width() + _GAP) + _GAP, 0, 0, 0)
        chosen = self.chosen if rows is self.rows else None  # the same rows, in another theme
        self.blockSignals(True)
        super().show_rows(rows)
        self.blockSignals(False)
        self._choose(chosen)
        self._place_margin()

    def sizeHint(self) -> QSize:
        return _LEAST_SIZE

    def minimumSizeHint(self) -> QSize:
        return _LEAST_SIZE

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activate(self.textCursor())
        elif self.chosen and event.text().strip() and event.text().isprintable() and not _is_shortcut(event):
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._choose_at_cursor()  # a click at the very start does not move the cursor

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_margin()

    def activate(self, cursor: QTextCursor) -> None:
        self.setTextCursor(cursor)
        self._choose_at_cursor()
        self.activated.emit()

    def paint_numbers(self, painter: QPainter) -> None:
        painter.setFont(theme.font(11, mono=True))
        width = self._margin.width()
        layout = self.document().documentLayout()
        block = self.cursorForPosition(QPoint(0, 0)).block()
        while block.isValid() and block.blockNumber() < len(self.rows):
            area = layout.blockBoundingRect(block).toRect().translated(0, -self.verticalScrollBar().value())
            if area.top() > self._margin.height():
                break
            row = self.rows[block.blockNumber()]
            band = QRect(0, area.top(), width, area.height())
            chosen = row is self.chosen
            if chosen:
                painter.fillRect(band, QColor(theme.colours().accent_fill))
            elif tone := TONES.get(row.mark):
                painter.fillRect(band, theme.soft_colour(tone))
            painter.setPen(QColor(theme.colours().on_accent) if chosen else theme.colour(Tone.MUTED))
            for number, right in ((row.old, (width - _GAP) // 2), (row.new, width - _GAP)):
                line = QRect(0, area.top(), right, self.fontMetrics().height())
                painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(number or ""))
            block = block.next()

    def _digit_width(self) -> int:
        self.ensurePolished()
        return self.fontMetrics().horizontalAdvance("0")

    def _place_margin(self) -> None:
        beside = self.viewport().geometry()
        width = self.viewportMargins().left()
        self._margin.setGeometry(beside.left() - width, beside.top(), width, beside.height())

    def _choose_at_cursor(self) -> None:
        place = self.textCursor().blockNumber()
        self._choose(self.rows[place] if place < len(self.rows) and self.rows[place].mark != Mark.HEADING else None)

    def _choose(self, row: Row | None) -> None:
        self._margin.update()
        if row is not self.chosen:
            self.chosen = row
            self.chosen_changed.emit()


def _is_shortcut(event: QKeyEvent) -> bool:
    """Tell whether Ctrl is held as a shortcut. Ctrl with Alt is AltGr, which types."""
    held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    return held == Qt.KeyboardModifier.ControlModifier


class _Margin(QWidget):
    def __init__(self, diff: NumberedDiff) -> None:
        super().__init__(diff)
        self._diff = diff
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._diff.paint_numbers(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._diff.activate(self._diff.cursorForPosition(QPoint(0, round(event.position().y()))))
