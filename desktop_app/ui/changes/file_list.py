"""The changed files, each with the agents that changed it and its line counts."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from desktop_app.client.views import FileView
from desktop_app.ui.changes.counts import line_counts
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting

ROW_HEIGHT = 26
_COUNT_WIDTH = 44
_ICONS = {
    "added": ("plus", Tone.SUCCESS),
    "deleted": ("minus", Tone.DANGER),
    "renamed": ("arrow-right", Tone.ACCENT),
}
_Index = QModelIndex | QPersistentModelIndex


def authors(file: FileView) -> str:
    return formatting.one_line(", ".join(name for _, name in file.authors))


class FileList(QListWidget):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.files: Sequence[FileView] = ()
        self._seen = False
        self.setAccessibleName("Changed files")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_FilePainter(self))
        self.currentRowChanged.connect(lambda: self.chosen_changed.emit())

    @property
    def chosen(self) -> FileView | None:
        return self.files[self.currentRow()] if self.currentRow() >= 0 else None

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._seen = True

    def show_files(self, files: Sequence[FileView]) -> None:
        """List these files. Once the list has been seen, the chosen file stays chosen as others arrive."""
        if files == self.files:
            return
        self._seen = self._seen and bool(files)
        chosen = self.chosen if self._seen else None
        scrolled = self.verticalScrollBar().value()
        same = [place for place, file in enumerate(files) if chosen and file.path == chosen.path]
        self.blockSignals(True)
        self.clear()
        self.files = files
        self.addItems([formatting.revealed(file.path).replace("\n", "\\n") for file in files])
        self.setCurrentRow(_nearest(files, same, chosen))
        self.blockSignals(False)
        if same:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        self.chosen_changed.emit()


def _nearest(files: Sequence[FileView], same_path: Sequence[int], chosen: FileView | None) -> int:
    """Find the row to keep selected. An agent that changed a file in two turns has it listed twice."""
    return next((place for place in same_path if files[place] == chosen), same_path[-1] if same_path else 0)


class _FilePainter(QStyledItemDelegate):
    def __init__(self, listing: FileList) -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        file = self._listing.files[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        theme.paint_row_background(painter, option.rect, option.state)
        icon = QRect(option.rect.left() + 8, option.rect.center().y() - 6, 13, 13)
        theme.paint_icon(painter, icon, *_ICONS.get(file.status, ("file", Tone.MUTED)))
        area = option.rect.adjusted(29, 0, -10, 0)
        small = theme.font(12)
        right = Qt.AlignmentFlag.AlignRight
        added, removed = line_counts([file])
        counts = [(removed if file.removed else "", Tone.DANGER), (added if file.added else "", Tone.SUCCESS)]
        for text, tone in [("binary", Tone.MUTED), ("", Tone.MUTED)] if file.binary else counts:
            area.adjust(0, 0, -max(_COUNT_WIDTH, theme.paint_text(painter, area, text, small, tone, right) + 6), 0)
        tone, note = (Tone.MUTED, "applied") if file.applied else (Tone.TEXT, "")
        taken = theme.paint_text(painter, area, index.data(), theme.font(), tone, elide=Qt.TextElideMode.ElideLeft)
        theme.paint_text(
            painter,
            area.adjusted(taken + 16, 0, -6, 0),
            formatting.dotted(note, authors(file)),
            small,
            Tone.MUTED,
            right,
        )
        painter.restore()
