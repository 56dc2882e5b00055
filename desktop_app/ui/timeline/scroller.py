"""The part of a timeline that is in view: it fits, zooms and pans."""

import math

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from desktop_app.client.queries.status import now
from desktop_app.client.queries.timeline import Timeline
from desktop_app.ui.timeline.axis import Axis, round_step
from desktop_app.ui.timeline.layout import GUTTER, RIGHT_MARGIN, RULER, Layout, Row
from desktop_app.ui.timeline.painting import LONGEST_LABEL, TICK_SPACING

ZOOM_STEP = 1.6
_LARGEST_SCALE = 4000  # pixels in a second
_WIDEST = 10**9  # a scroll bar counts in 32 bits
_ROW_HEIGHTS = 17, 23
_SHORTEST_OPEN_RUN = 10.0


class Scroller(QAbstractScrollArea):
    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self.positions = Layout()
        self._chosen_scale: float | None = None  # None while it fits
        self._fitting_scale = 1.0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.horizontalScrollBar().setSingleStep(40)

    @property
    def fits(self) -> bool:
        return self._chosen_scale is None

    @property
    def can_zoom_in(self) -> bool:
        return bool(self.positions.rows) and self.positions.scale < self._largest_scale()

    def show_timeline(self, timeline: Timeline | None) -> None:
        self.timeline = timeline
        self._chosen_scale = None
        self.verticalScrollBar().setValue(0)
        self.refresh()
        self.zoomed.emit()

    def refresh(self) -> None:
        lanes = self.timeline.lanes.values() if self.timeline else ()
        self.positions.show_rows([Row(lane.activity, *numbered) for lane in lanes for numbered in enumerate(lane.rows)])
        self._measure()
        self._arrange()
        self.viewport().update()

    def follow_clock(self) -> None:
        """Repaint the growing ends of the bars, once they have grown by a pixel."""
        positions = self.positions
        before = (positions.scale, positions.left, positions.axis.lulls)
        edge = positions.x(positions.axis.end)
        self._measure()
        self._arrange()
        if before != (positions.scale, positions.left, positions.axis.lulls) or positions.axis.lulls:
            self.viewport().update()
        elif round(reached := positions.x(positions.axis.end)) != round(edge):
            left = round(edge) - LONGEST_LABEL - 30
            self.viewport().update(QRect(left, 0, round(reached) + 20 - left, self.viewport().height() - RULER))

    def zoom(self, factor: float, about: float | None = None) -> None:
        """Zoom by a factor, and keep what lies at the x `about` in place."""
        about = (GUTTER + self.viewport().width()) / 2 if about is None else max(about, GUTTER)
        place = self.positions.place(about)
        scale = min(self.positions.scale * factor, self._largest_scale())
        self._chosen_scale = scale if scale > self._fitting_scale * 1.001 else None
        self._arrange()
        self.horizontalScrollBar().setValue(round(place * self.positions.scale - about + GUTTER))
        self.viewport().update()
        self.zoomed.emit()

    def fit(self) -> None:
        self.zoom(0)

    def pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.positions.left + by.x())
        self.verticalScrollBar().setValue(self.positions.top + by.y())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.positions.left = self.horizontalScrollBar().value()
        self.positions.top = self.verticalScrollBar().value()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        held = event.modifiers()
        if held & Qt.KeyboardModifier.ControlModifier:
            self.zoom(ZOOM_STEP ** (turn.y() / 240), event.position().x())
        elif abs(turn.x()) > abs(turn.y()) or held & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPoint(-(turn.x() or turn.y()), 0))
        elif self.verticalScrollBar().maximum():
            super().wheelEvent(event)
        else:
            self.pan(QPoint(-turn.y(), 0))

    def _largest_scale(self) -> float:
        return min(_LARGEST_SCALE, _WIDEST / max(1, self.positions.axis.length))

    def _measure(self) -> None:
        timeline = self.timeline
        if timeline is not None:
            end = max(now(), timeline.latest) if timeline.is_open and timeline.caught_up else timeline.latest
            self.positions.axis = Axis(timeline.start, end, timeline.lulls_until(end))

    def _arrange(self) -> None:
        positions = self.positions
        across = self.horizontalScrollBar()
        down = self.verticalScrollBar()
        width = max(1, self.viewport().width() - GUTTER - RIGHT_MARGIN)
        length = max(positions.axis.length, 0.05)
        growing = self.timeline is not None and self.timeline.is_open
        if growing:  # in steps, so that the bars grow and the ruler stands still
            step = round_step(max(length, _SHORTEST_OPEN_RUN) * TICK_SPACING * 2 / width)
            self._fitting_scale = width / (step * math.ceil(max(length, _SHORTEST_OPEN_RUN) / step))
        else:
            self._fitting_scale = width / length
        positions.scale = max(self._fitting_scale, self._chosen_scale or 0)
        follows = growing and 0 < across.maximum() == across.value()
        across.setPageStep(width)
        across.setRange(0, 0 if self.fits else max(0, round(length * positions.scale) - width))
        if follows:
            across.setValue(across.maximum())
        height = self.viewport().height() - RULER
        positions.row_height = min(max(_ROW_HEIGHTS[0], height // max(1, len(positions.rows))), _ROW_HEIGHTS[1])
        down.setPageStep(height)
        down.setSingleStep(positions.row_height)
        down.setRange(0, max(0, len(positions.rows) * positions.row_height - height))
