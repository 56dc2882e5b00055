"""Paints one row of the tree."""

import datetime

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desktop_app.client.queries.status import now
from desktop_app.client.views import Status
from desktop_app.ui.core import marks, theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.tree.model import AGENT_HEIGHT, ConversationModel
from desktop_app.ui.tree.rows import Row

_INDENT = 14
_FOLD_WIDTH = 16
_LEAST_ROOM = 150  # for the name and detail of a deep row
_BAR_WIDTH = 44
_State = QStyle.StateFlag
Index = QModelIndex | QPersistentModelIndex


def fold_area(row: QRect, index: Index, model: ConversationModel) -> QRect:
    shown = model.row_at(index)
    depth = model.fork_depth(shown.run_id) if shown else 0
    parent = index.parent()
    while parent.isValid():
        depth = depth + 1
        parent = parent.parent()
    indent = min(depth * _INDENT, max(_INDENT, row.width() - _LEAST_ROOM) + 2 * depth)
    return QRect(row.left() + 2 + indent, row.top(), _FOLD_WIDTH, row.height())


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: ConversationModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.row_at(index)
        if row is None:
            return
        area = option.rect
        state = option.state
        selected = bool(state & _State.State_Selected)
        unfolded = bool(state & _State.State_Open)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        theme.paint_row_background(painter, area.adjusted(0, 0, 0, -1), state)
        fold = fold_area(area, index, self._model)
        line = QRect(
            fold.right() + 21, area.top() + bool(row.facts), area.right() - fold.right() - 29, AGENT_HEIGHT - 1
        )
        middle = line.center().y()
        if state & _State.State_Children:
            chevron = "chevron-down" if unfolded else "chevron-right"
            theme.paint_icon(painter, QRect(fold.left() + 3, middle - 5, 10, 10), chevron, Tone.MUTED)
        theme.paint_icon(painter, QRect(fold.right() + 1, middle - 7, 14, 14), row.mark.icon, row.mark.tone)

        detail = row.detail
        tone = row.tone
        if row.needs_you and not unfolded:
            detail = "needs you"
            tone = Tone.WARNING
        elif row.clock_since:
            detail = formatting.duration(now() - row.clock_since)
        room = line.adjusted(0, 0, -_write_at_end(painter, line, detail, tone), 0)
        weight = QFont.Weight.DemiBold if selected else QFont.Weight.Medium if row.facts else QFont.Weight.Normal
        theme.paint_text(painter, room, row.name, theme.font(13, weight), Tone.TEXT)
        if row.facts:
            _paint_facts(painter, QRect(line.left(), line.bottom() - 3, line.width(), 17), row)
        painter.restore()


def _paint_facts(painter: QPainter, line: QRect, row: Row) -> None:
    if row.is_fork:
        theme.paint_icon(painter, QRect(line.left() - 19, line.center().y() - 5, 12, 12), "branch", Tone.MUTED)
    if row.progress:
        _paint_progress(painter, QRectF(line.right() + 1 - _BAR_WIDTH, line.center().y() - 1, _BAR_WIDTH, 4), row)
        taken = _BAR_WIDTH + 8
    else:
        taken = _write_at_end(painter, line, _when(row.began), Tone.MUTED, 11)
    theme.paint_text(painter, line.adjusted(0, 0, -taken, 0), row.facts, theme.font(11), Tone.MUTED)


def _paint_progress(painter: QPainter, bar: QRectF, row: Row) -> None:
    outline = QPainterPath()
    left = bar.left()
    total = sum(count for _, count in row.progress)
    outline.addRoundedRect(bar, 2, 2)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    for status, count in row.progress:
        tone = marks.of_status(status).tone  # never green, which is for verified work
        ink = QColor(theme.colours().border_strong) if status == Status.PENDING else theme.colour(tone)
        width = bar.width() * count / total
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()), ink)
        left += width
    painter.restore()


def _write_at_end(painter: QPainter, line: QRect, text: str, tone: Tone, pixels: int = 12) -> int:
    """Paint text at the right end of a line. Return the width that it takes, with a gap."""
    return theme.paint_text(painter, line, text, theme.font(pixels), tone, Qt.AlignmentFlag.AlignRight) + 8


def _when(timestamp: float) -> str:
    then = datetime.datetime.fromtimestamp(timestamp)
    today = datetime.date.today()
    if then.date() == today:
        return f"{then:%H:%M}"
    return f"{then.day} {then:%b}" if then.year == today.year else f"{then:%b %Y}"
