"""The tab that holds a step's evidence, or a run's report."""

import dataclasses
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from desktop_app.client.queries import records, report
from desktop_app.client.views import AgentView, Usage
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.evidence import run_report, step_record
from desktop_app.ui.evidence.parts import section
from desktop_app.ui.widgets import Label, clear, column


class EvidenceTab(QScrollArea):
    """It is laid out again only when more than the spending has changed, so that what is unfolded stays so."""

    def __init__(self, services: Services, *, with_files: bool = True) -> None:
        super().__init__(widgetResizable=True)
        self._with_files = with_files
        self._services = services
        self._agent: AgentView | None = None
        self._shown: object = None
        self._parts = column()
        self._spending = Label(look="small", tone=Tone.MUTED, wrap=True)
        page = QWidget()
        page.setMinimumWidth(1)
        column(self._parts, section("Spent", self._spending), None, margins=(0, 12, 20, 8), on=page)
        self.setWidget(page)
        page.setAutoFillBackground(False)
        self.setAccessibleName("Evidence")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_agent(self, agent: AgentView) -> None:
        if self._agent is None or agent.id != self._agent.id:
            self.verticalScrollBar().setValue(0)
        self._agent = agent
        if agent.parent_id is None:
            self._show_report(agent)
        else:
            self._show_record(agent)

    def _show_report(self, root: AgentView) -> None:
        items = report.attention(root)
        listed = [(item.concern, item.details, _standing(item.agent)) for item in items]
        shown = _standing(root), listed, report.counts(root.children), self._services.runs.by_id[root.id].finished
        self._lay_out(shown, run_report.parts(self._services, self, root, items))
        self._spending.setText(run_report.spending(root))

    def _show_record(self, agent: AgentView) -> None:
        record = records.record(agent.id)
        lasting = dataclasses.replace(record, usage=Usage(), verifier_usage=Usage(), times=records.Times(0, 0, 0, 0))
        parts = step_record.parts(self._services, agent, record, with_files=self._with_files)
        self._lay_out((_standing(agent), lasting), parts)
        self._spending.setText(step_record.spending(record))

    def _lay_out(self, shown: object, parts: Iterable[QWidget | QLayout]) -> None:
        if shown != self._shown:
            self._shown = shown
            clear(self._parts)
            self._parts.addLayout(column(*parts))


def _standing(agent: AgentView) -> object:
    return agent.id, agent.name, agent.turn, marks.of_agent(agent), agent.verification, len(agent.verifiers)
