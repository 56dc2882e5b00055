"""What the graph is drawn with. Colours are looked up at each paint, so they follow the theme."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.graph.appearance import CHANGED, LEFT_OUT, OPTIONAL, Look
from desktop_app.ui.plan.graph.layout import TWO_LINES, WIDE_CARD, Box, Link
from desktop_app.ui.plan.graph.sections import Section
from desktop_app.ui.text import formatting

_RADIUS = 7
_INSET = 8
_ICON = 13
_LINE = 15
_READABLE_ZOOM = 0.35
_REACH = 5  # how far from a link the pointer still means it
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def width_for(looks: Iterable[Look]) -> int:
    """Measure a card that has room for the longest of these titles on one line."""
    widths = (QFontMetricsF(_title_font(look)).horizontalAdvance(look.title[:80]) for look in looks)
    return 2 * _INSET + ceil(max(widths, default=0))


def _title_font(look: Look) -> QFont:
    return theme.font(12, QFont.Weight.Normal if look.shares is None else QFont.Weight.Medium)


class _BoxItem(QGraphicsItem):
    def __init__(self, box: Box) -> None:
        super().__init__()
        self.area = QRectF(*box)

    def boundingRect(self) -> QRectF:
        return self.area.adjusted(-4, -4, 4, 5)


class CardItem(_BoxItem):
    """A step, or a folded section."""

    def __init__(self, box: Box, subject: int | Section, look: Look) -> None:
        super().__init__(box)
        self.subject = subject
        self.look = look
        self._current = False
        self.setZValue(2)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self.update()

    def set_current(self, current: bool) -> None:
        self._current = current
        self.update()

    def description(self) -> str:
        look = self.look
        return f"{formatting.dotted(look.label, look.state, 'on the critical path' * look.critical)}\n{look.title}"

    def tick_area(self) -> QRectF:
        return QRectF(self.area.right() - _INSET - _ICON, self.area.top() + 7, _ICON, _ICON)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        self._paint_box(painter)
        if painter.worldTransform().m11() < _READABLE_ZOOM:
            side = self.area.height() - 2 * _INSET
            square = QRectF(self.area.center() - QPointF(side, side) / 2, self.area.center() + QPointF(side, side) / 2)
            theme.paint_icon(painter, square, self.look.icon, self.look.tone)
            return
        self._paint_words(painter)
        if self.look.tick is not None:
            self._paint_tick(painter)
        if self.look.shares is not None:
            self._paint_progress(painter)

    def _paint_box(self, painter: QPainter) -> None:
        look = self.look
        colours = theme.colours()
        outline = self.area.adjusted(0.5, 0.5, -0.5, -0.5)
        edge = theme.colour(look.tone if look.filled or look.dashed else Tone.MUTED)
        edge.setAlpha(190 if look.filled or look.dashed else 120)
        painter.setPen(QPen(edge, 1, Qt.PenStyle.DashLine if look.dashed else Qt.PenStyle.SolidLine))
        if look.shares is not None:  # a second card behind it hints at what is inside
            painter.setBrush(QColor(colours.surface))
            painter.drawRoundedRect(outline.adjusted(5, 8, -5, 4), _RADIUS, _RADIUS)
        plain = QColor(colours.surface if look.dashed else colours.raised)
        painter.setBrush(theme.soft_colour(look.tone) if look.filled else plain)
        painter.drawRoundedRect(outline, _RADIUS, _RADIUS)
        if look.critical:
            painter.setPen(QPen(theme.colour(Tone.WARNING), 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(self.area.topLeft() + QPointF(2, _INSET), self.area.bottomLeft() + QPointF(2, -_INSET))
        if self._current:
            painter.setPen(QPen(theme.colour(Tone.ACCENT), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.area.adjusted(-2, -2, 2, 2), _RADIUS + 2, _RADIUS + 2)

    def _paint_words(self, painter: QPainter) -> None:
        look = self.look
        wide = self.area.width() >= WIDE_CARD
        line = QRectF(self.area.left() + _INSET, self.area.top() + 6, self.area.width() - 2 * _INSET, _LINE)
        theme.paint_icon(painter, QRectF(line.left(), line.top() + 1, _ICON, _ICON), look.icon, look.tone)
        head = line.adjusted(_ICON + 4, 0, 0 if look.tick is None else -_ICON - 3, 0)
        label_area = head.adjusted(0, 0, -head.width() / 2 if wide and look.state else 0, 0)
        taken = _write(painter, label_area, look.label, theme.font(11, QFont.Weight.DemiBold), look.tone)
        state_area = head.adjusted(taken + 6, 0, 0, 0)
        state_font = theme.font(11)
        lines = 2 if self.area.height() == TWO_LINES else 1
        if wide or QFontMetricsF(state_font).horizontalAdvance(look.state) <= state_area.width():
            _write(painter, state_area, look.state, state_font, look.tone)
        elif lines == 2 and look.state.startswith((LEFT_OUT, OPTIONAL, CHANGED)):
            _write(painter, line.translated(0, 2 * _LINE + 1), look.state, state_font, look.tone)
            lines = 1
        font = _title_font(look)
        font.setStrikeOut(look.state.startswith(LEFT_OUT))
        faded = look.dashed and not look.filled and look.tick != Qt.CheckState.Checked
        for number, words in enumerate(_wrapped(look.title, font, line.width(), lines), 1):
            _write(painter, line.translated(0, number * _LINE + 1), words, font, Tone.MUTED if faded else Tone.TEXT)

    def _paint_tick(self, painter: QPainter) -> None:
        area = self.tick_area()
        colours = theme.colours()
        empty = self.look.tick == Qt.CheckState.Unchecked
        painter.setPen(QPen(QColor(colours.muted if empty else colours.accent_fill), 1))
        painter.setBrush(QColor(colours.raised if empty else colours.accent_fill))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        if not empty:
            whole = self.look.tick == Qt.CheckState.Checked
            stroke = [(3.4, 6.8), (5.6, 9), (9.6, 4.4)] if whole else [(3.6, 6.5), (9.4, 6.5)]
            painter.setPen(QPen(QColor(colours.on_accent), 1.6, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([area.topLeft() + QPointF(*point) for point in stroke])

    def _paint_progress(self, painter: QPainter) -> None:
        left = self.area.left() + _INSET
        width = self.area.width() - 2 * _INSET
        for tone, share in self.look.shares or ():
            painter.fillRect(QRectF(left, self.area.bottom() - 4, width * share, 2), theme.colour(tone))
            left += width * share


def neighbour(cards: Sequence[CardItem], card: CardItem, across: int, down: int) -> CardItem:
    """Find the nearest card in the next row up or down, or the next along in reading order."""
    if across:
        ordered = sorted(cards, key=lambda other: (other.area.top(), other.area.left()))
        return ordered[max(0, min(len(ordered) - 1, ordered.index(card) + across))]

    def distance(other: CardItem) -> tuple[float, float]:
        return abs(other.area.top() - card.area.top()) // 20, abs(other.area.center().x() - card.area.center().x())

    beyond = [other for other in cards if (other.area.top() - card.area.top()) * down > 20]
    return min(beyond, key=distance, default=card)


class CaptionItem(_BoxItem):
    """Names an unfolded section, above its first step."""

    def __init__(self, box: Box, section: Section) -> None:
        super().__init__(box)
        self.section = section
        self.setZValue(1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def description(self) -> str:
        return f"{self.section.title}\nClick to fold this section."

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if painter.worldTransform().m11() < _READABLE_ZOOM:
            return
        title = formatting.one_line(self.section.title).replace("`", "")
        font = theme.font(11, QFont.Weight.DemiBold)
        width = min(self.area.width(), QFontMetricsF(font).horizontalAdvance(title) + _ICON + 4)
        line = QRectF(self.area.center().x() - width / 2, self.area.top() + 2, width, _LINE)
        theme.paint_icon(painter, QRectF(line.left(), line.top() + 2, 11, 11), "chevron-down", Tone.MUTED)
        _write(painter, line.adjusted(_ICON + 1, 0, 0, 0), title, font, Tone.MUTED)


class FrameItem(_BoxItem):
    """Holds steps that wait for the same steps and hold up the same ones."""

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setPen(QPen(QColor(theme.colours().border), 1))
        painter.setBrush(QColor(theme.colours().chrome))
        painter.drawRoundedRect(self.area.adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS + 4, _RADIUS + 4)


class LinkItem(QGraphicsItem):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self._lit = False
        self._critical = False
        self._path = QPainterPath(QPointF(*link.points[0]))
        for (x, y), (next_x, next_y) in pairwise(link.points):
            self._path.cubicTo(x, (y + next_y) / 2, next_x, (y + next_y) / 2, next_x, next_y)
        self._bounds = self._path.boundingRect().adjusted(-3, -3, 3, 3)

    def light(self, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            self._restack()

    def mark_critical(self, critical: bool) -> None:
        if critical != self._critical:
            self._critical = critical
            self._restack()

    def _restack(self) -> None:
        self.setZValue(0.5 if self._lit else 0.25 if self._critical else 0)
        self.update()

    def is_near(self, point: QPointF) -> bool:
        if not self._bounds.adjusted(-_REACH, 0, _REACH, 0).contains(point):
            return False
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * _REACH)
        return stroker.createStroke(self._path).contains(point)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        ink = theme.colour(Tone.WARNING) if self._critical else _blend(theme.colours().muted, theme.colours().border)
        width = 2.8 if self._critical else 1.8 if self._lit else 1.3
        pen = QPen(theme.colour(Tone.ACCENT) if self._lit else ink, width, c=Qt.PenCapStyle.FlatCap)
        painter.strokePath(self._path, pen)


def _blend(one: str, other: str) -> QColor:
    """Mix two colours into an opaque one, so that links which share a lane do not darken it."""
    first = QColor(one)
    second = QColor(other)
    return QColor(
        (first.red() + 2 * second.red()) // 3,
        (first.green() + 2 * second.green()) // 3,
        (first.blue() + 2 * second.blue()) // 3,
    )


def _write(painter: QPainter, area: QRectF, text: str, font: QFont, tone: Tone) -> float:
    """Paint elided text, and return the width that it took."""
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.setFont(font)
    painter.setPen(theme.colour(tone))
    painter.drawText(area, int(_LEFT) | Qt.TextFlag.TextDontClip, text)
    return metrics.horizontalAdvance(text)


def _wrapped(text: str, font: QFont, width: float, lines: int) -> list[str]:
    if lines == 1:
        return [text]
    metrics = QFontMetricsF(font)
    fitting = 0
    while fitting < len(text) and metrics.horizontalAdvance(text[: fitting + 1]) <= width:
        fitting += 1
    if fitting < len(text) and (space := text.rfind(" ", 0, fitting + 1)) > 0:
        fitting = space
    return [text[:fitting], text[fitting:].lstrip()]
