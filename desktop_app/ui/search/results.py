"""The list of what a search found, under a heading for each group."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting

_HEADING_HEIGHT = 28
_LINE_HEIGHT = 32
_EXCERPT_HEIGHT = 18


@dataclass(frozen=True, slots=True)
class Result:
    group: str
    title: str
    open: Callable[[], object] = field(compare=False)
    icon: str = "arrow-right"
    tone: Tone = Tone.MUTED
    aside: str = ""
    excerpt: tuple[str, ...] = ()  # every second part is a match
    mono: bool = False


class ResultList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Result | str] = []  # a text is a heading
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("Found")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def chosen(self) -> Result | None:
        row = self.rows[self.currentRow()] if self.currentRow() >= 0 else None
        return row if isinstance(row, Result) else None

    @property
    def wanted_height(self) -> int:
        return sum(map(_height, self.rows))

    def show_results(self, results: Sequence[Result], *, keep: Result | None = None) -> None:
        self.clear()
        self.rows = [
            row for name, group in itertools.groupby(results, lambda each: each.group) for row in (name, *group)
        ]
        for row in self.rows:
            text = row if isinstance(row, str) else formatting.dotted(row.title, row.aside, "".join(row.excerpt))
            item = QListWidgetItem(text, self)
            item.setSizeHint(QSize(100, _height(row)))
            if isinstance(row, str):
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        if results:
            self.setCurrentRow(self.rows.index(keep if keep and keep in results else results[0]))

    def step(self, by: int) -> None:
        """Move the selection. One step wraps around, and a longer one stops at the end."""
        if stops := [number for number, row in enumerate(self.rows) if isinstance(row, Result)]:
            place = (stops.index(self.currentRow()) if self.currentRow() in stops else 0) + by
            place = place % len(stops) if abs(by) == 1 else max(0, min(place, len(stops) - 1))
            self.setCurrentRow(stops[place])
            if place == 0:
                self.scrollToTop()


def _height(row: Result | str) -> int:
    return _HEADING_HEIGHT if isinstance(row, str) else _LINE_HEIGHT + _EXCERPT_HEIGHT * bool(row.excerpt)


class _Delegate(QStyledItemDelegate):
    def __init__(self, results: ResultList) -> None:
        super().__init__(results)
        self._results = results

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        row = self._results.rows[index.row()]
        area = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(row, str):
            theme.paint_text(
                painter, area.adjusted(10, 6, 0, 0), row.upper(), theme.font(11, QFont.Weight.DemiBold), Tone.MUTED
            )
        else:
            theme.paint_row_background(painter, area, option.state)
            _paint_result(painter, area, row)
        painter.restore()


def _paint_result(painter: QPainter, area: QRect, result: Result) -> None:
    line = QRect(area.left() + 34, area.top(), area.width() - 44, _LINE_HEIGHT)
    theme.paint_icon(painter, QRect(area.left() + 10, line.center().y() - 6, 14, 14), result.icon, result.tone)
    last_third = line.adjusted(line.width() * 2 // 3, 0, 0, 0)
    taken = theme.paint_text(painter, last_third, result.aside, theme.font(12), Tone.MUTED, Qt.AlignmentFlag.AlignRight)
    theme.paint_text(painter, line.adjusted(0, 0, -taken - 12, 0), result.title, theme.font(13), Tone.TEXT)
    rest = QRect(line.left(), line.bottom() - 5, line.width(), _EXCERPT_HEIGHT)
    for number, part in enumerate(result.excerpt):
        weight, tone = (QFont.Weight.DemiBold, Tone.ACCENT) if number % 2 else (QFont.Weight.Normal, Tone.MUTED)
        if rest.width() > 0:
            theme.paint_text(painter, rest, part, theme.font(12, weight, mono=result.mono), tone)
            rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(part))  # past the end, once one is cut
