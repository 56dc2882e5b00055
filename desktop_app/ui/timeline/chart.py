"""The timeline's chart, which works by mouse and by keyboard."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QToolTip

from desktop_app.client.queries.lanes import Span
from desktop_app.client.queries.timeline import Timeline
from desktop_app.ui.text import formatting
from desktop_app.ui.timeline import labels
from desktop_app.ui.timeline.layout import GUTTER, MARK, RIGHT_MARGIN, RULER
from desktop_app.ui.timeline.painting import Painting
from desktop_app.ui.timeline.scroller import ZOOM_STEP, Scroller

_Key = Qt.Key
_ARROWS = {_Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1), _Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0)}
_ZOOMS = {_Key.Key_Plus: ZOOM_STEP, _Key.Key_Equal: ZOOM_STEP, _Key.Key_Minus: 1 / ZOOM_STEP, _Key.Key_0: 0}


class Chart(Scroller):
    opened = Signal(object)  # a Span
    described = Signal(str)  # the span under the pointer, or else the keyboard's, or nothing

    def __init__(self) -> None:
        super().__init__()
        self._agent_id: str | None = None
        self._current: Span | None = None
        self._hovered: Span | None = None
        self._pressed_at: QPoint | None = None
        self._dragging = False
        self.setAccessibleName("Timeline chart")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)

    def show_timeline(self, timeline: Timeline | None) -> None:
        super().show_timeline(timeline)
        self._hovered = None
        self._make_current(None)

    def refresh(self) -> None:
        super().refresh()
        self._describe()

    def mark_agent(self, agent_id: str | None) -> None:
        if agent_id != self._agent_id:
            self._agent_id = agent_id
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.positions.rows:
            rings = map(self._located, (self._current if self.hasFocus() else None, self._hovered))
            with QPainter(self.viewport()) as painter:
                painting = Painting(painter, self.positions, self.viewport().size(), event.rect())
                painting.draw(self._agent_id, list(filter(None, rings)))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        found = self._under(QPointF(event.pos()))
        text = labels.description(found[1], self.positions.axis.end) if found else self._lull_at(event.pos().x())
        QToolTip.showText(event.globalPos(), formatting.tooltip(text), self.viewport())
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()
            self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        shape = Qt.CursorShape
        if self._pressed_at is not None:
            self._dragging |= (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._pressed_at is not None and self._dragging:
            self.pan(self._pressed_at - point)
            self._pressed_at = point
            self.viewport().setCursor(shape.ClosedHandCursor)
        else:
            found = self._under(event.position())
            self.viewport().setCursor(shape.PointingHandCursor if found else shape.ArrowCursor)
            self._hover(found[1] if found else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._dragging
        self._pressed_at = None
        self.viewport().unsetCursor()
        if clicked and (found := self._under(event.position())):
            self._make_current(found[1])
            self.opened.emit(found[1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        current = self._located(self._current)
        self._hover(None)
        if key in _ZOOMS:
            self.zoom(_ZOOMS[key], self._middle_of(current[1]) if current else None)
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPoint(_ARROWS[key][0] * 120, _ARROWS[key][1] * self.positions.row_height))
        elif key in _ARROWS and self.positions.rows:
            self._go_to(*(self._neighbour(*current, *_ARROWS[key]) if current else self._first_in_view()))
        elif key in (_Key.Key_Home, _Key.Key_End) and self.positions.rows:
            row = (current or self._first_in_view())[0]
            self._go_to(row, self.positions.rows[row].spans[0 if key == _Key.Key_Home else -1])
        elif key in (_Key.Key_Return, _Key.Key_Enter) and current:
            self.opened.emit(current[1])
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.positions.rows and event.reason() != Qt.FocusReason.MouseFocusReason:
            self._make_current((self._located(self._current) or self._first_in_view())[1])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._describe()
        self.viewport().update()

    def _under(self, point: QPointF) -> tuple[int, Span] | None:
        return self.positions.at(point) if point.y() < self.viewport().height() - RULER else None

    def _lull_at(self, x: int) -> str:
        time = self.positions.time(x)
        lengths = (stop - begin for begin, stop in self.positions.axis.lulls if begin <= time <= stop)
        return next((f"No agent ran for {labels.length(each)}, which the ruler leaves out." for each in lengths), "")

    def _located(self, span: Span | None) -> tuple[int, Span] | None:
        """Find a span's row, which moves down when a lane above it gains one."""
        if span is not None:
            for number, row in enumerate(self.positions.rows):
                position = row.position(span.start)
                if span in row.spans[max(0, position - 8) : position + 1]:
                    return number, span
        return None

    def _first_in_view(self) -> tuple[int, Span]:
        number = min(self.positions.top // self.positions.row_height, len(self.positions.rows) - 1)
        row = self.positions.rows[number]
        return number, row.spans[row.position(self.positions.time(GUTTER))]

    def _middle_of(self, span: Span) -> float:
        left, right = self.positions.ends(span)
        return (max(left, GUTTER) + min(right, self.viewport().width())) / 2

    def _neighbour(self, number: int, span: Span, across: int, down: int) -> tuple[int, Span]:
        number = max(0, min(len(self.positions.rows) - 1, number + down))
        row = self.positions.rows[number]
        if span in row.spans:
            return number, row.spans[max(0, min(len(row.spans) - 1, row.spans.index(span) + across))]
        middle = self._middle_of(span)
        position = row.position(self.positions.time(middle))

        def distance(other: Span) -> float:
            left, right = self.positions.ends(other)
            return max(left - middle, middle - right)

        return number, min(row.spans[position : position + 2], key=distance)

    def _go_to(self, number: int, span: Span) -> None:
        self._make_current(span)
        box = self.positions.box(number, span)
        view = self.viewport().rect()
        right = view.width() - RIGHT_MARGIN
        floor = view.height() - RULER
        hidden = box.right() < GUTTER + MARK or box.left() > right - MARK
        across = round(box.left() - (GUTTER + right) / 2) if hidden else 0
        self.pan(QPoint(across, round(min(box.top() - 1, max(0, box.bottom() + 2 - floor)))))

    def _make_current(self, span: Span | None) -> None:
        self._current = span
        self._describe()
        self.viewport().update()

    def _hover(self, span: Span | None) -> None:
        if span is not self._hovered:
            self._hovered = span
            self._describe()
            self.viewport().update()

    def _describe(self) -> None:
        span = self._hovered or (self._current if self.hasFocus() else None)
        text = formatting.dotted(*labels.description(span, self.positions.axis.end).split("\n")) if span else ""
        self.setAccessibleDescription(text)
        self.described.emit(text)
