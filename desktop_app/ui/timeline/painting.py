"""Draws the timeline. Work is solid, a wait or a verifier is an outline, and each has the icon of its status."""

import functools
import math

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap

from desktop_app.client.queries.lanes import Activity, Span
from desktop_app.client.views import Status
from desktop_app.ui.core import marks, theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.timeline import labels
from desktop_app.ui.timeline.axis import round_step
from desktop_app.ui.timeline.layout import GUTTER, MARK, RULER, Layout

LONGEST_LABEL = 260
TICK_SPACING = 90
_ICON = 11
_NAMES_AT = 20
_WAIT_LOOKS = {
    Activity.CHILDREN: (Status.WAITING, Tone.ACCENT),
    Activity.PERSON: (Status.BLOCKED, Tone.WARNING),
    Activity.MERGE: ("branch", Tone.MUTED),
    Activity.PAUSE: (Status.PAUSED, Tone.WARNING),
}
_MARKS = (Activity.FAILURE, Activity.CANCEL)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Painting:
    def __init__(self, painter: QPainter, layout: Layout, size: QSize, dirty: QRect) -> None:
        self._painter = painter
        self._layout = layout
        self._dirty = dirty
        self._width = size.width()
        self._floor = size.height() - RULER
        self._colours = {tone: theme.colour(tone) for tone in Tone}
        self._surface = QColor(theme.colours().surface)
        self._rows = layout.rows_between(dirty.top(), min(dirty.bottom(), self._floor))
        painter.setFont(theme.font(11))
        self._metrics = painter.fontMetrics()

    def draw(self, agent_id: str | None, rings: list[tuple[int, Span]]) -> None:
        """Draw the chart, and outline that agent's spans and those in `rings`."""
        painter = self._painter
        layout = self._layout
        self._ruler()
        painter.setClipRect(0, 0, self._width, self._floor)
        self._names()
        painter.setClipRect(GUTTER - 2, 0, self._width, self._floor)
        first = max(GUTTER, self._dirty.left())
        last = self._dirty.right()
        outlined = list(rings)
        for number in self._rows:
            top = layout.y(number) + 1
            height = layout.row_height - 3
            for span, left, right in layout.between(layout.rows[number], first, last):
                # Cut to the viewport, since Qt draws a shape of millions of pixels slowly.
                left = round(max(left, GUTTER - 8))
                right = round(min(right, self._width + 8))
                self._span(span, QRectF(left, top, right - left - (right - left > 3), height))
                if span.subject.id == agent_id and span.activity == Activity.SLOT:
                    outlined.append((number, span))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(self._colours[Tone.TEXT], 1.5))
        for number, span in outlined:
            box = layout.box(number, span).intersected(QRectF(0, -RULER, self._width + 8, self._floor + 2 * RULER))
            painter.drawRoundedRect(box.adjusted(-0.5, -0.5, -0.5, 0.5), 4, 4)

    def _ruler(self) -> None:
        painter = self._painter
        layout = self._layout
        axis = self._layout.axis
        border = QColor(theme.colours().border)
        taken = []
        for begin, stop in axis.lulls:
            left = max(GUTTER, layout.x(begin))
            right = min(self._width, layout.x(stop))
            if left < right:
                painter.fillRect(QRectF(left, 0, right - left, self._floor), QBrush(border, Qt.BrushStyle.BDiagPattern))
                text = labels.length(stop - begin)
                if self._metrics.horizontalAdvance(text) < right - left + 12:
                    taken.append(self._caption(text, (left + right) / 2, Tone.TEXT))
        step = round_step(TICK_SPACING / layout.scale)
        for place, seconds in axis.ticks(layout.place(GUTTER), layout.place(self._width), step):
            x = round(GUTTER + place * layout.scale - layout.left)
            painter.setPen(border)
            painter.drawLine(QLineF(x, 0, x, self._floor))
            text = labels.reading(seconds, step)
            half = self._metrics.horizontalAdvance(text) / 2
            if x + half < self._width and not any(abs(x - middle) < half + other + 6 for middle, other in taken):
                self._caption(text, x, Tone.MUTED)

    def _caption(self, text: str, middle: float, tone: Tone) -> tuple[float, float]:
        half = self._metrics.horizontalAdvance(text) / 2
        self._painter.setPen(self._colours[tone])
        self._painter.drawText(QPointF(middle - half, self._floor + RULER - 6), text)
        return middle, half

    def _names(self) -> None:
        layout = self._layout
        self._painter.setPen(self._colours[Tone.MUTED])
        for number in self._rows if self._dirty.left() < GUTTER else ():
            row = layout.rows[number]
            area = QRectF(_NAMES_AT, layout.y(number), GUTTER, layout.row_height - 1)
            self._painter.drawText(area, _LEFT, labels.lane_name(row.activity, row.number))

    def _span(self, span: Span, box: QRectF) -> None:
        painter = self._painter
        mark = self._layout.mark(span)
        icon, tone = _WAIT_LOOKS.get(span.activity) or (mark.icon, mark.tone)
        ink = self._colours[tone]
        waits = span.activity in _WAIT_LOOKS or mark == marks.VERIFYING
        if span.activity in _MARKS:
            self._icon(icon, ink, box.center().x(), box)
            return
        if box.width() < 6 and not waits:
            painter.fillRect(box, ink)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(ink, 1) if waits else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(theme.soft_colour(tone) if waits else ink)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5) if waits else box, 4, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if box.width() >= MARK - 1:
            ink = ink if waits else self._surface
            left = max(box.left(), GUTTER)
            self._icon(icon, ink, min(left + 10, box.center().x()), box)
            self._label(
                span, ink, QRectF(left + 19, box.top(), min(box.right() - left - 22, LONGEST_LABEL), box.height())
            )

    def _label(self, span: Span, ink: QColor, area: QRectF) -> None:
        if area.width() < 16:
            return
        text = labels.label(span)
        shown = self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        first_word = text.partition(" ")[0]
        if shown != text and len(shown) < len(first_word) + 4:  # a step's ID alone says more than a cut word
            shown = first_word if self._metrics.horizontalAdvance(first_word) <= area.width() else ""
        self._painter.setPen(ink)
        self._painter.drawText(area, _LEFT, shown)

    def _icon(self, name: str, ink: QColor, middle: float, box: QRectF) -> None:
        pixmap = _inked(name, ink.name(), self._painter.device().devicePixelRatioF())
        self._painter.drawPixmap(round(middle - _ICON / 2), round(box.center().y() - _ICON / 2), pixmap)


@functools.cache
def _inked(name: str, ink: str, ratio: float) -> QPixmap:
    pixmap = QPixmap(math.ceil(_ICON * ratio), math.ceil(_ICON * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        theme.paint_icon(painter, pixmap.rect(), name, Tone.TEXT)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), QColor(ink))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap
