"""The changed files in their folders, each with its line counts, its comments, and whether it has been viewed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from desktop_app.client.changes.diffs import FileDiff
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.review.diff.painting import path_text
from desktop_app.ui.review.diff.section import Shown
from desktop_app.ui.text import formatting

_ROW_HEIGHT = 26
_INDENT = 12
_COUNTS_WIDTH = 60
_PLACE = Qt.ItemDataRole.UserRole
_ICONS = {
    "added": ("plus", Tone.SUCCESS),
    "deleted": ("minus", Tone.DANGER),
    "renamed": ("arrow-right", Tone.ACCENT),
}
_Index = QModelIndex | QPersistentModelIndex


class FileTree(QTreeWidget):
    chosen = Signal(object)  # a FileDiff
    entered_file = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.files: Sequence[Shown] = ()
        self.comments: Mapping[FileDiff, int] = {}
        self._items: dict[int, QTreeWidgetItem] = {}
        self._is_following = False
        self.setAccessibleName("Changed files")
        self.setHeaderHidden(True)
        self.setIndentation(0)  # the painter indents, so that a row's highlight spans the tree
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self))
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(lambda item: None if item.childCount() else self.entered_file.emit())

    def show_files(self, files: Sequence[Shown], comments: Mapping[FileDiff, int]) -> None:
        is_same = [shown.file.path for shown in files] == [shown.file.path for shown in self.files]
        self.files = files
        self.comments = comments
        if not is_same:
            scrolled = self.verticalScrollBar().value()
            self._is_following = True
            self.clear()
            self._items = {}
            self._add(self.invisibleRootItem(), [(at, each.file.path.split("/")) for at, each in enumerate(files)])
            self.expandAll()
            self._is_following = False
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def follow(self, file: FileDiff) -> None:
        """Mark the file that the diff is at."""
        place = next((place for place, shown in enumerate(self.files) if shown.file is file), None)
        item = self._items.get(place) if place is not None else None
        folder = item
        while folder is not None:
            item = folder if folder.childCount() and not folder.isExpanded() else item
            folder = folder.parent()
        if item is not None and item is not self.currentItem():
            self._is_following = True
            self.setCurrentItem(item)
            self._is_following = False

    def _add(self, parent: QTreeWidgetItem, files: list[tuple[int, list[str]]]) -> None:
        groups: dict[tuple[str, int], list[tuple[int, list[str]]]] = defaultdict(list)
        for place, (name, *rest) in files:
            groups[name, -1 if rest else place].append((place, rest))
        for (name, place), inside in groups.items():
            # A folder that holds only a folder shares its row.
            while all(len(rest) > 1 and rest[0] == inside[0][1][0] for _, rest in inside):
                name += f"/{inside[0][1][0]}"
                inside = [(at, rest[1:]) for at, rest in inside]
            item = QTreeWidgetItem(parent, [path_text(name)])
            item.setData(0, _PLACE, place)
            if place < 0:
                self._add(item, inside)
            else:
                item.setToolTip(0, formatting.tooltip(path_text(self.files[place].file.path)))
                self._items[place] = item

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and not item.childCount() and not self._is_following:
            self.chosen.emit(self.files[item.data(0, _PLACE)].file)

    def _open(self, item: QTreeWidgetItem) -> None:
        if item.childCount():
            item.setExpanded(not item.isExpanded())
        else:
            self._choose(item)
            self.entered_file.emit()


class _Painter(QStyledItemDelegate):
    def __init__(self, tree: FileTree) -> None:
        super().__init__(tree)
        self._tree = tree
        self._font = theme.font()
        self._metrics = QFontMetrics(self._font)
        self._small = theme.font(11)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        area = option.rect.adjusted(7, 0, -8, 0)
        parent = index.parent()
        while parent.isValid():
            area.adjust(_INDENT, 0, 0, 0)
            parent = parent.parent()
        painter.save()
        theme.paint_row_background(painter, option.rect, option.state)
        icon = QRect(area.left(), area.center().y() - 6, 13, 13)
        area.adjust(19, 0, 0, 0)
        tone = Tone.MUTED
        if (place := index.data(_PLACE)) < 0:
            is_open = option.state & QStyle.StateFlag.State_Open
            theme.paint_icon(painter, icon, "chevron-down" if is_open else "chevron-right", Tone.MUTED)
        else:
            shown = self._tree.files[place]
            tone = Tone.MUTED if shown.is_viewed else Tone.TEXT
            look = ("completed", Tone.MUTED) if shown.is_viewed else _ICONS.get(shown.file.status, ("file", Tone.MUTED))
            theme.paint_icon(painter, icon, *look)
            self._paint_counts(painter, area, shown, self._metrics.horizontalAdvance(index.data()))
        theme.paint_text(painter, area, index.data(), self._font, tone, elide=Qt.TextElideMode.ElideMiddle)
        painter.restore()

    def _paint_counts(self, painter: QPainter, area: QRect, shown: Shown, name_width: int) -> None:
        """Paint them at the right of the area, and narrow it to what is left. A long name leaves no room for them."""
        file = shown.file
        counts = ((file.removed, "−", Tone.DANGER), (file.added, "+", Tone.SUCCESS))
        for count, sign, tone in () if shown.is_viewed or name_width + _COUNTS_WIDTH > area.width() else counts:
            if count:
                words = sign + formatting.tokens(count)
                taken = theme.paint_text(painter, area, words, self._small, tone, Qt.AlignmentFlag.AlignRight)
                area.adjust(0, 0, -taken - 5, 0)
        if self._tree.comments.get(file):
            theme.paint_icon(painter, QRect(area.right() - 13, area.center().y() - 6, 13, 13), "message", Tone.ACCENT)
            area.adjust(0, 0, -18, 0)
