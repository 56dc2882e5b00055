"""The table of results, which paints its own cells."""

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from desktop_app.client.views import AgentView
from desktop_app.ui.core import marks, theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.results.model import Column, Index, ResultsModel

ROW_HEIGHT = 32
_PADDING = 9
_WIDTHS = {
    Column.STATUS: 84,
    Column.MACHINE: 120,
    Column.TIME: 62,
    Column.TOKENS: 72,
    Column.COST: 62,
    Column.FILES: 58,
}
_LEAST_NAME_WIDTH = 160
_LEAST_RESULT_WIDTH = 110


class ResultsGrid(QTableView):
    opened = Signal(str)  # an agent's ID

    def __init__(self, model: ResultsModel) -> None:
        super().__init__()
        self._model = model
        self._unused = {Column.COST, Column.MACHINE}
        self.setModel(model)
        self.setItemDelegate(_Cells(model, self))
        self.setAccessibleName("Results")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.doubleClicked.connect(self._open)

    @property
    def agent(self) -> AgentView | None:
        index = self.currentIndex()
        return self._model.rows[index.row()] if index.isValid() else None

    def show_optional(self, *, cost: bool, machine: bool) -> None:
        unused = {column for column, shown in ((Column.COST, cost), (Column.MACHINE, machine)) if not shown}
        if unused != self._unused:
            self._unused = unused
            self._distribute_sizes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._distribute_sizes()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.opened.emit(self._model.rows[index.row()].id)

    def _distribute_sizes(self) -> None:
        """Size the columns. A narrow table drops some for the names; the card below it has what is left out."""
        widths = {column: width for column, width in _WIDTHS.items() if column not in self._unused}
        for column in (Column.TOKENS, Column.FILES, Column.MACHINE):
            if self.viewport().width() - sum(widths.values()) < _LEAST_NAME_WIDTH:
                widths.pop(column, None)
        spare = self.viewport().width() - sum(widths.values())
        if spare >= _LEAST_NAME_WIDTH + _LEAST_RESULT_WIDTH:
            widths[Column.RESULT] = spare - max(_LEAST_NAME_WIDTH, min(spare // 2, 320))
        widths[Column.AGENT] = max(spare - widths.get(Column.RESULT, 0), 80)
        for column in Column:
            self.setColumnHidden(column, column not in widths)
            self.setColumnWidth(column, widths.get(column, 0))


class _Cells(QStyledItemDelegate):
    """Paints the cells directly. Qt's own delegate would ask the model seven questions about each."""

    def __init__(self, model: ResultsModel, parent: QTableView) -> None:
        super().__init__(parent)
        self._model = model
        self._fonts = theme.font(), theme.font(13, QFont.Weight.Medium)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        agent = self._model.rows[index.row()]
        column = Column(index.column())
        mark = marks.of_agent(agent)
        cell = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, theme.soft_colour(Tone.ACCENT))
        painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, QColor(theme.colours().border))
        room = cell.adjusted(_PADDING, 0, 0 if column == Column.STATUS else -_PADDING, 0)
        tone = Tone.MUTED
        if column == Column.AGENT:
            theme.icon(mark.icon, mark.tone).paint(painter, QRect(room.left(), cell.center().y() - 6, 14, 14))
            room = room.adjusted(22, 0, 0, 0)
            tone = Tone.TEXT
        elif column == Column.STATUS:
            tone = mark.tone
        if text := self._model.text(agent, column):
            theme.paint_text(painter, room, text, self._fonts[column == Column.AGENT], tone, column.alignment)
