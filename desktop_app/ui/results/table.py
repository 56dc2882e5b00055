"""The Results tab: every child in a table, and the whole result of the selected one."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.results.actions import ResultActions, RetryFailed, menu_for, outcome_as_markdown, work_facts
from desktop_app.ui.results.files import ChangedFiles, listing
from desktop_app.ui.results.grid import ROW_HEIGHT, ResultsGrid
from desktop_app.ui.results.model import ResultsModel
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, Label, column, move_into, row, show_menu

_NONE_YET = "This agent has launched no subagents. Their results would be listed here."
_NAME_WIDTH = 200
_LEAST_RESULT_HEIGHT = 40


class ResultsTab(QWidget):
    def __init__(self, services: Services, files: ChangedFiles) -> None:
        super().__init__()
        self._services = services
        self._files = files
        self._agent_id = ""
        self._children: Sequence[AgentView] = ()
        self._model = ResultsModel(files, self)
        self.table = ResultsGrid(self._model)
        self._tally = ElidingLabel(look="small", tone=Tone.MUTED)
        self._retry = RetryFailed(services)
        self._empty = Label(_NONE_YET, tone=Tone.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._icon = Icon()
        self._name = ElidingLabel(look="strong")
        self._actions = ResultActions(services, files)
        self._facts = ElidingLabel(look="small", tone=Tone.MUTED)
        self._paths = ElidingLabel("", "mono", Tone.MUTED)
        self.result = MarkdownView(fit=False)
        self.result.setAccessibleName("Result")
        self.result.setTabChangesFocus(True)
        self._detail = Card()
        self._top = row(self._icon, self._name, None, self._actions)
        self._detail.body.setSpacing(4)
        self._detail.body.setContentsMargins(14, 8, 8, 10)
        self._detail.body.addLayout(self._top)
        for widget in (self._facts, self._paths, self.result):
            self._detail.body.addWidget(widget)
        self.result.setMinimumHeight(_LEAST_RESULT_HEIGHT)
        tools = row(self._tally, None, self._retry, Button("Export…", self._export, small=True), spacing=6)
        box = column(tools, spacing=4, margins=(0, 10, 0, 0), on=self)
        box.addWidget(self._empty, 1)
        box.addWidget(self.table, 2)
        box.addSpacing(6)
        box.addWidget(self._detail, 1)
        self.table.selectionModel().currentRowChanged.connect(self._show_selected)
        self.table.opened.connect(services.go_to.agent)
        self.table.customContextMenuRequested.connect(self._show_menu)
        services.runs.ticked.connect(self._tick)
        files.loaded.connect(self._show_files)

    def show_agent(self, agent: AgentView) -> None:
        earlier = self._children
        self._agent_id = agent.id
        self._children = agent.children
        if self.isVisible() and earlier is not agent.children:
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_actions()

    def _place_actions(self) -> None:
        box = self._top if self.width() - self._actions.sizeHint().width() >= _NAME_WIDTH else self._detail.body
        move_into(box, -1, self._actions)
        box.setAlignment(self._actions, Qt.AlignmentFlag.AlignRight)

    def _fill(self) -> None:
        children = self._children
        table = self.table
        self._model.show_children(children)
        self._empty.setVisible(not children)
        table.setVisible(bool(children))
        table.setMaximumHeight(table.horizontalHeader().sizeHint().height() + ROW_HEIGHT * len(children) + 2)
        costs = [child.usage.cost for child in children if child.usage.cost is not None]
        table.show_optional(cost=bool(costs), machine=any(child.machine for child in children))
        tally = marks.tally(marks.count(children))
        self._tally.setText(formatting.dotted(tally, formatting.cost(sum(costs) if costs else None)))
        self._retry.show_children(children)
        if children and table.agent is None:
            table.selectRow(0)
        self._show_selected()

    def _tick(self) -> None:
        self.table.viewport().update()

    def _show_files(self) -> None:
        if self.isVisible():
            self._fill()
            self._tick()

    def _show_selected(self) -> None:
        agent = self.table.agent
        self._detail.setVisible(agent is not None)
        if agent is None:
            return
        self._icon.show_mark(marks.of_agent(agent))
        self._name.setText(agent.name)
        self._actions.show_for(agent)
        self._place_actions()
        spent = formatting.usage(agent.usage) if agent.started_at else ""
        turn = formatting.agent_time(agent) if agent.status.settled else ""
        self._facts.setText(formatting.dotted(agent.role, turn, spent, work_facts(agent)))
        self._paths.show_text(listing(self._files.of(agent) or (), ", "))
        self.result.set_markdown(outcome_as_markdown(agent) or f"No result yet: {marks.of_agent(agent).word}.")

    def _show_menu(self, point: QPoint) -> None:
        index = self.table.indexAt(point)
        if index.isValid():
            self.table.setCurrentIndex(index)
        agent = self.table.agent
        if agent is not None:
            show_menu(
                self.table, self.table.viewport().mapToGlobal(point), *menu_for(self._services, self._files, agent)
            )

    def _export(self) -> None:
        self._services.commands.export(self._agent_id)
