"""The Results tab: every child in a table, and the whole result of the selected one."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from desktop_app.client.views import AgentView
from desktop_app.ui import formatting
from desktop_app.ui.markdown import MarkdownView
from desktop_app.ui.results.actions import ResultActions, outcome, work_facts
from desktop_app.ui.results.model import Column, ResultsModel
from desktop_app.ui.services import Services
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Card, ElidingLabel, Icon, Label, column, row

_ROW_HEIGHT = 32
_WIDTHS = {Column.STATUS: 92, Column.TIME: 66, Column.TOKENS: 76, Column.COST: 66}
_SHOWN_FROM = {Column.RESULT: 600, Column.TOKENS: 460}  # a narrower tab keeps its room for the names
_NONE_YET = "This agent has launched no subagents. Their results would be listed here."


class ResultsTab(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._children: Sequence[AgentView] = ()
        self._model, self.table = ResultsModel(self), QTableView()
        self._set_up_table()
        self._empty = Label(_NONE_YET, tone=Tone.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._icon, self._name, self._actions = Icon(), ElidingLabel(look="strong"), ResultActions(services)
        self.result = MarkdownView(fit=False)
        self.result.setAccessibleName("Result")
        self._work = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._detail = Card()
        self._detail.setMinimumHeight(96)
        self._detail.body.addLayout(row(self._icon, self._name, None, self._actions))
        self._detail.body.addWidget(self._work)
        self._detail.body.addWidget(self.result)
        box = column(spacing=12, margins=(0, 4, 0, 0), on=self)
        for widget, stretch in ((self._empty, 1), (self.table, 5), (self._detail, 2)):
            box.addWidget(widget, stretch)

    def show_children(self, children: Sequence[AgentView]) -> None:
        self._children = children
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for each, width in _SHOWN_FROM.items():
            self.table.setColumnHidden(each, self.width() < width)

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self._model)
        table.setAccessibleName("Results")
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setIconSize(QSize(14, 14))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        table.setSortingEnabled(True)
        for each in (Column.AGENT, Column.RESULT):
            header.setSectionResizeMode(each, QHeaderView.ResizeMode.Stretch)
        for each, width in _WIDTHS.items():
            header.resizeSection(each, width)
        table.selectionModel().currentRowChanged.connect(self._show_selected)
        table.doubleClicked.connect(self._open)

    def _fill(self) -> None:
        children = self._children
        self._model.show_children(children)
        self._empty.setVisible(not children)
        self.table.setVisible(bool(children))
        self.table.setMaximumHeight(self.table.horizontalHeader().sizeHint().height() + _ROW_HEIGHT * len(children) + 2)
        self.table.setColumnHidden(Column.COST, all(child.usage.cost is None for child in children))
        if children and not self.table.currentIndex().isValid():
            self.table.selectRow(0)
        self._show_selected()

    def _show_selected(self) -> None:
        index = self.table.currentIndex()
        self._detail.setVisible(index.isValid())
        if index.isValid():
            agent = self._model.rows[index.row()]
            self._icon.show_status(agent.status)
            self._name.setText(agent.name)
            self._actions.show_for(agent)
            self._work.show_text(work_facts(agent))
            self.result.set_markdown(outcome(agent) or f"No result yet: {formatting.status_word(agent.status)}.")

    def _open(self, index: QModelIndex) -> None:
        self._services.go_to.agent.emit(self._model.rows[index.row()].id)
