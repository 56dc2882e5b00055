"""The page of the selected agent."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QTabBar, QWidget

from desktop_app.client import steering
from desktop_app.client.views import AgentView, AskKind, AskView, RunView, Status
from desktop_app.errors import RetinueError
from desktop_app.ui import theme
from desktop_app.ui.changes.counts import LineCounts, line_counts
from desktop_app.ui.changes.invitation import Invitation
from desktop_app.ui.changes.tab import ChangesTab
from desktop_app.ui.conversation.composer import Composer
from desktop_app.ui.conversation.header import Header
from desktop_app.ui.conversation.tray import Tray
from desktop_app.ui.results.table import ResultsTab
from desktop_app.ui.services import Services
from desktop_app.ui.transcript.view import Transcript
from desktop_app.ui.widgets import Tabs, clear, column, row

_CHANGES = 2
_LEAST_TABS_HEIGHT = 140
_TRAY_SHARE = 0.42
_GUTTER = 10  # the transcript's scroll bar stands in the page's margin


class ConversationPage(QWidget):
    def __init__(self, services: Services, drafts: dict[str, str]) -> None:
        super().__init__()
        self._services, self._drafts = services, drafts
        self._attachments: dict[str, list[str]] = {}
        self.agent: AgentView | None = None
        self.transcript: Transcript | None = None
        self.header, self.tabs, self.results = Header(services), Tabs(), ResultsTab(services)
        self.tray, self.composer = Tray(services), Composer("Send")
        self.changes, self._invitation = ChangesTab(services), Invitation(self.show_changes)
        self._counted = ""
        holder, results_holder, changes_holder = QWidget(), QWidget(), QWidget()
        self._holder, inset = column(), (0, 0, 2 * _GUTTER, 0)
        column(self._holder, row(self._invitation, margins=inset), spacing=8, on=holder).setStretch(0, 1)
        row(_scrolling(self.changes), margins=inset, on=changes_holder)
        row(self.results, margins=inset, on=results_holder)
        self.tabs.addTab(holder, "Conversation")
        self.tabs.addTab(results_holder, "Results")
        self.tabs.addTab(changes_holder, "Changes")
        self.tabs.setTabVisible(_CHANGES, False)
        self.tabs.setMinimumHeight(_LEAST_TABS_HEIGHT)  # or a tall tray would make the window grow
        self.tabs.setObjectName("conversation")
        below = column(self.tray, self.composer, spacing=10, margins=(0, 6, 2 * _GUTTER, 0))
        box = column(row(self.header, margins=inset), self.tabs, below, spacing=2, margins=(22, 13, 2, 14), on=self)
        box.setStretchFactor(self.tabs, 1)
        self.composer.submitted.connect(self._submit)
        self.changes.loaded.connect(self._show_work)
        # The Changes tab has a box of its own, for comments.
        self.tabs.currentChanged.connect(lambda index: self.composer.setVisible(index != _CHANGES))
        services.runs.updated.connect(self._update)
        services.runs.ticked.connect(self._stream)
        services.backend.changed.connect(self._stream)
        services.go_to.results.connect(self._show_results)

    def show_agent(self, agent: AgentView | None) -> None:
        if agent is not None and self.agent is not None and agent.id == self.agent.id:
            return
        self.keep_draft()
        clear(self._holder)
        self.agent, self.transcript = agent, None
        if agent is not None:
            run = self._services.runs.by_id[agent.run_id]
            self.transcript = Transcript(self._services, agent, run)
            self._holder.addWidget(self.transcript)
            self.tabs.setCurrentIndex(0)
            self.composer.set_draft(self._drafts.get(agent.id, ""), self._attachments.get(agent.id, ()))
            self._show_around(agent, run)

    def refresh(self) -> None:
        if self.agent is None or self.transcript is None:
            return
        runs = self._services.runs
        if (agent := runs.agents(self.agent.run_id).get(self.agent.id)) is not None:
            self.agent, run = agent, runs.by_id[agent.run_id]
            self.transcript.refresh(agent, run)
            self._show_around(agent, run)

    def reveal(self, ask: AskView) -> None:
        if ask.kind == AskKind.LAUNCH and ask.launch_id and self.transcript:
            self.tabs.setCurrentIndex(0)
            self.transcript.reveal(ask.launch_id)
        self.tray.reveal(ask.id)

    def reveal_entry(self, entry_id: int) -> None:
        """Scroll to an entry of the shown agent's history, and mark it."""
        if self.transcript is not None:
            self.tabs.setCurrentIndex(0)
            self.transcript.reveal_entry(entry_id)

    def show_changes(self) -> None:
        if self.tabs.isTabVisible(_CHANGES):
            self.tabs.setCurrentIndex(_CHANGES)
            self.changes.files.setFocus()

    def focus_composer(self) -> None:
        if self.composer.isHidden():
            self.tabs.setCurrentIndex(0)
        self.composer.setFocus()

    def keep_draft(self) -> None:
        if self.agent is not None:
            self._attachments[self.agent.id] = self.composer.plan_ids
            self._drafts[self.agent.id] = self.composer.text()
            if not self.composer.text():
                del self._drafts[self.agent.id]

    def paintEvent(self, event: QPaintEvent) -> None:
        line = QRect(self.tabs.x(), self.tabs.y() + self.tabs.tabBar().height() - 1, self.header.width(), 1)
        with QPainter(self) as painter:
            painter.fillRect(line, QColor(theme.colours().border))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tray.set_room(round(self.height() * _TRAY_SHARE))

    def _show_around(self, agent: AgentView, run: RunView) -> None:
        self.header.show_agent(agent, run)
        self.tray.show_needs(agent, run)
        self.results.show_children(agent.children)
        self.changes.show_agent(agent, run)
        self._show_work()
        settled = sum(child.status.settled for child in agent.children)
        self.tabs.setTabText(1, f"Results  {settled:,}" if settled else "Results")
        verb = "Continue" if agent.status.settled else "Steer this agent"
        self.composer.editor.setPlaceholderText(f"{verb}, or drop a plan here…")

    def _show_work(self) -> None:
        if self.agent is None or (run := self._services.runs.by_id.get(self.agent.run_id)) is None:
            return
        work = self.changes.work
        self._invitation.show_work(work if self.agent.id == run.id and run.finished else None)
        present = run.branch is not None or work is not None
        if present != self.tabs.isTabVisible(_CHANGES):
            self.tabs.setTabVisible(_CHANGES, present)
        files = work.files if work else ()
        if (counted := " ".join(line_counts(files)) if files else "") != self._counted:
            self._counted, bar, side = counted, self.tabs.tabBar(), QTabBar.ButtonPosition.RightSide
            if earlier := bar.tabButton(_CHANGES, side):
                earlier.deleteLater()
            bar.setTabButton(_CHANGES, side, LineCounts(files) if files else None)
            bar.setAccessibleTabName(_CHANGES, f"Changes {counted}".strip())

    def _update(self, run_ids: set[str]) -> None:
        if self.agent is not None and self.agent.run_id in run_ids:
            self.refresh()

    def _stream(self) -> None:
        if self.transcript and self.agent and self.agent.status == Status.RUNNING:
            self.transcript.stream()

    def _show_results(self) -> None:
        self.tabs.setCurrentIndex(1)

    def _submit(self, text: str, plan_ids: list[str]) -> None:
        if self.agent is not None and self.transcript is not None:
            self.composer.set_draft("")
            self.tabs.setCurrentIndex(0)
            self.transcript.follow()
            self._services.backend.start(self._send(self.agent.id, text, plan_ids))

    async def _send(self, agent_id: str, text: str, plan_ids: list[str]) -> None:
        backend = self._services.backend
        try:
            await backend.write(steering.send, backend.session, agent_id, text, plan_ids)
        except RetinueError:
            if self.agent is not None and self.agent.id == agent_id:
                self.composer.set_draft(text + self.composer.text(), plan_ids)
            else:
                self._drafts[agent_id], self._attachments[agent_id] = text, plan_ids
            raise


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
