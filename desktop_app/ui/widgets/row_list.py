"""A list whose rows have a title, a muted line and a remark on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting

_DETAIL = Qt.ItemDataRole.UserRole
_REMARK = Qt.ItemDataRole.UserRole + 1
_Index = QModelIndex | QPersistentModelIndex


class ListRow(NamedTuple):
    title: str
    detail: str
    remark: str


class RowList(QListWidget):
    """A list of rows with a title, a detail and a remark. With `stacked`, the detail has a line of its own."""

    def __init__(self, name: str, *, stacked: bool) -> None:
        super().__init__()
        self.row_height = 50 if stacked else 28
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowPainter(self, self.row_height, stacked))

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        self.clear()
        for title, detail, remark in rows:
            item = QListWidgetItem(formatting.one_line(title), self)
            item.setData(_DETAIL, formatting.one_line(detail))
            item.setData(_REMARK, remark)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, formatting.dotted(detail, remark))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, parent: QListWidget, height: int, stacked: bool) -> None:
        super().__init__(parent)
        self._height = height
        self._stacked = stacked

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        theme.paint_row_background(painter, option.rect.adjusted(0, 1, 0, 0), option.state)
        area = option.rect.adjusted(10, 0, -10, 0)
        small = theme.font(12)
        taken = theme.paint_text(painter, area, index.data(_REMARK), small, Tone.MUTED, Qt.AlignmentFlag.AlignRight)
        area.adjust(0, 0, -taken - 10, 0)
        title_area = area.adjusted(0, 6, 0, -self._height // 2 + 2) if self._stacked else area
        taken = theme.paint_text(painter, title_area, index.data(), theme.font(13, QFont.Weight.Medium), Tone.TEXT)
        detail_area = area.adjusted(0, self._height // 2, 0, -6) if self._stacked else area.adjusted(taken + 8, 0, 0, 0)
        theme.paint_text(painter, detail_area, index.data(_DETAIL), small, Tone.MUTED)
        painter.restore()
