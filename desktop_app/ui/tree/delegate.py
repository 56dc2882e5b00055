"""Paints one row of the tree."""

import time

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desktop_app.ui import formatting, theme
from desktop_app.ui.theme import Tone
from desktop_app.ui.tree.model import ConversationModel

ROW_HEIGHT = 29
_INDENT = 14
_FOLD_WIDTH = 16
Index = QModelIndex | QPersistentModelIndex


def fold_area(row: QRect, index: Index) -> QRect:
    depth, parent = 0, index.parent()
    while parent.isValid():
        depth, parent = depth + 1, parent.parent()
    return QRect(row.left() + 2 + depth * _INDENT, row.top(), _FOLD_WIDTH, row.height())


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: ConversationModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (row := self._model.row_at(index)) is None:
            return
        area, state = option.rect, option.state
        selected, unfolded = bool(state & QStyle.StateFlag.State_Selected), bool(state & QStyle.StateFlag.State_Open)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().accent_soft if selected else theme.colours().hover))
            painter.drawRoundedRect(area.adjusted(0, 0, 0, -1), 6, 6)

        fold, middle = fold_area(area, index), area.center().y()
        if state & QStyle.StateFlag.State_Children:
            chevron = "chevron-down" if unfolded else "chevron-right"
            theme.paint_icon(painter, QRect(fold.left() + 3, middle - 5, 10, 10), chevron, Tone.MUTED)
        theme.paint_status(painter, QRect(fold.right() + 1, middle - 7, 14, 14), row.status)

        detail, tone = row.detail, row.tone
        if row.needs_you and not unfolded:
            detail, tone = "needs you", Tone.WARNING
        elif row.clock_since:
            detail = formatting.duration(time.time() - row.clock_since)
        text = QRect(area.adjusted(0, 0, -9, -1))
        text.setLeft(fold.right() + 21)
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour(tone))
        painter.drawText(text, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, detail)
        room = text.width() - painter.fontMetrics().horizontalAdvance(detail) - 8

        painter.setFont(theme.font(13, QFont.Weight.DemiBold if selected else QFont.Weight.Normal))
        painter.setPen(theme.colour(Tone.TEXT))
        name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideRight, room)
        painter.drawText(text, Qt.AlignmentFlag.AlignVCenter, name)
        painter.restore()
