"""An agent's tabs. Evidence and Results are built when they are first opened, and Changes leads to the review."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

from desktop_app.client.queries import report
from desktop_app.client.views import AgentView, RunView, WorkView
from desktop_app.ui.changes.counts import LineCounts, line_counts
from desktop_app.ui.changes.review_prompt import ReviewPrompt
from desktop_app.ui.changes.work_reader import WorkReader
from desktop_app.ui.core import theme
from desktop_app.ui.core.services import Services
from desktop_app.ui.evidence.attention_line import AttentionLine
from desktop_app.ui.results.files import ChangedFiles
from desktop_app.ui.transcript.entries import MARGIN
from desktop_app.ui.widgets import Tabs, column, row

if TYPE_CHECKING:
    from desktop_app.ui.evidence.tab import EvidenceTab
    from desktop_app.ui.results.table import ResultsTab

EVIDENCE, CONVERSATION, RESULTS, CHANGES = range(4)
INSET = (MARGIN, 0, 20, 0)  # the transcript's marks and its scroll bar stand in the page's margins
_LEAST_HEIGHT = 140


class AgentTabs(Tabs):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._counted = ""
        self._before_changes = CONVERSATION
        self.files = ChangedFiles(services.backend, self)
        self._reader = WorkReader(services.backend, self)
        self._review_prompt = ReviewPrompt(services, self.show_changes)
        self._review_from_report = ReviewPrompt(services, self.show_changes)
        self._attention = AttentionLine(self.show_evidence)
        self._pages = QWidget(), QWidget(), QWidget(), QWidget()
        self.transcript_box = column()
        ending = column(self._attention, self._review_prompt, spacing=6, margins=INSET)
        box = column(self.transcript_box, ending, spacing=8, on=self._pages[CONVERSATION])
        box.setStretch(0, 1)
        self._evidence_box = row(margins=(INSET[0], 0, 0, 0))
        box = column(self._evidence_box, row(self._review_from_report, margins=INSET), on=self._pages[EVIDENCE])
        box.setStretch(0, 1)
        for page, name in zip(self._pages, ("Evidence", "Conversation", "Results", "Changes"), strict=True):
            self.addTab(page, name)
        self.setCurrentIndex(CONVERSATION)
        self.setTabVisible(EVIDENCE, False)
        self.setTabVisible(CHANGES, False)
        self.setMinimumHeight(_LEAST_HEIGHT)  # or a tall tray would make the window grow
        self.setObjectName("conversation")
        self._reader.loaded.connect(self._show_work)
        self.currentChanged.connect(self._fill_current)

    @functools.cached_property
    def evidence(self) -> "EvidenceTab":
        from desktop_app.ui.evidence.tab import EvidenceTab

        tab = EvidenceTab(self._services)
        self._evidence_box.addWidget(tab)
        return tab

    @functools.cached_property
    def results(self) -> "ResultsTab":
        from desktop_app.ui.results.table import ResultsTab

        tab = ResultsTab(self._services, self.files)
        row(tab, margins=INSET, on=self._pages[RESULTS])
        return tab

    @property
    def work(self) -> WorkView | None:
        """The agent's changes, if they have been read since the run last changed."""
        return self._reader.work if self._reader.is_current else None

    def show_agent(self, agent: AgentView, run: RunView) -> None:
        self._reader.follow(agent, run)
        self._show_work()
        settled = sum(child.settled_at is not None for child in agent.children)
        title = f"Results  {settled:,}" if settled else "Results"
        if title != self.tabText(RESULTS):
            self.setTabText(RESULTS, title)
        is_root = agent.id == run.id
        has_evidence = bool(agent.children) if is_root else not agent.is_hidden and _has_begun(agent)
        title = "Report" if is_root else "Evidence"
        if (has_evidence, title) != (self.isTabVisible(EVIDENCE), self.tabText(EVIDENCE)):
            self.setTabText(EVIDENCE, title)
            self.setTabVisible(EVIDENCE, has_evidence)
        self._attention.show_run(agent if is_root and run.finished and has_evidence else None)
        self._fill_current()

    def show_first(self) -> None:
        """Open a step that has ended on its evidence, and a finished run on its report if that needs attention."""
        if self._reader.subject is None:
            return
        agent, run = self._reader.subject
        if agent.id == run.id:
            has_news = run.finished and bool(report.attention(agent))
        else:
            has_news = agent.status.settled and bool(agent.step_id or agent.verifiers or agent.verification.note)
        if has_news:
            self.show_evidence()

    def show_conversation(self) -> None:
        self.setCurrentIndex(CONVERSATION)

    def show_evidence(self) -> None:
        if self.isTabVisible(EVIDENCE):
            self.setCurrentIndex(EVIDENCE)

    def show_changes(self) -> None:
        if self.isTabVisible(CHANGES) and self._reader.subject is not None:
            self._services.go_to.changes.emit(self._reader.subject[0].id)

    def paintEvent(self, event: QPaintEvent) -> None:
        line = QRect(INSET[0], self.tabBar().height() - 1, self.width() - INSET[0] - INSET[2], 1)
        with QPainter(self) as painter:
            painter.fillRect(line, QColor(theme.colours().border))

    def _fill_current(self) -> None:
        if self._reader.subject is not None and self.currentIndex() == RESULTS:
            self.results.show_agent(self._reader.subject[0])
        elif self._reader.subject is not None and self.currentIndex() == EVIDENCE:
            self.evidence.show_agent(self._reader.subject[0])
        if self.currentIndex() == CHANGES:
            self.setCurrentIndex(self._before_changes)
            self.show_changes()
        self._before_changes = self.currentIndex()

    def _show_work(self) -> None:
        if self._reader.subject is None:
            return
        (agent, run) = self._reader.subject
        work = self._reader.work
        for prompt in (self._review_prompt, self._review_from_report):
            prompt.show_work(run.id, work if agent.id == run.id and run.finished else None)
        present = (run.branch is not None or work is not None) and not agent.is_hidden
        if present != self.isTabVisible(CHANGES):
            self.setTabVisible(CHANGES, present)
        files = work.files if work else ()
        counted = " ".join(line_counts(files)) if files else ""
        if counted != self._counted:
            self._counted = counted
            bar = self.tabBar()
            side = QTabBar.ButtonPosition.RightSide
            if earlier := bar.tabButton(CHANGES, side):
                earlier.deleteLater()
            bar.setTabButton(CHANGES, side, LineCounts(files) if files else None)
            bar.setAccessibleTabName(CHANGES, f"Changes {counted}".strip())


def _has_begun(agent: AgentView) -> bool:
    return agent.started_at is not None or agent.turn > 1
