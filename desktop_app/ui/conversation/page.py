"""The page of the selected agent, and the unsent drafts of every agent."""

from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from desktop_app.client.input import composing
from desktop_app.client.input.places import Place
from desktop_app.client.queries import transcripts
from desktop_app.client.runs import steering
from desktop_app.client.views import AgentView, AskKind, AskView, Image, RunView, Status
from desktop_app.common.errors import RetinueError
from desktop_app.ui.conversation.composer import Composer
from desktop_app.ui.conversation.drafts import Drafts
from desktop_app.ui.conversation.header import Header
from desktop_app.ui.conversation.steering_card import SteeringCard
from desktop_app.ui.conversation.tabs import CONVERSATION, EVIDENCE, INSET, RESULTS, AgentTabs
from desktop_app.ui.conversation.tray import Tray
from desktop_app.ui.core.services import Services
from desktop_app.ui.settings.model_button import ModelButton
from desktop_app.ui.transcript.view import Transcript
from desktop_app.ui.widgets import clear, column, row

if TYPE_CHECKING:
    from desktop_app.ui.results.table import ResultsTab

_TRAY_SHARE = 0.42
_DRAFT_MS = 500


class ConversationPage(QWidget):
    drafts_changed = Signal()

    def __init__(self, services: Services, drafts: dict[str, str]) -> None:
        super().__init__()
        self._services = services
        self._drafts = Drafts(drafts)
        self.agent: AgentView | None = None
        self.transcript: Transcript | None = None
        self.header = Header(services, self.copy_conversation)
        self.tabs = AgentTabs(services)
        self.steering = SteeringCard(services)
        self.tray = Tray(services)
        self._model = ModelButton(services)
        self.composer = Composer("Send", services.backend, self._place, beside=self._model)
        below = column(self.steering, self.tray, self.composer, spacing=10, margins=(INSET[0], 6, INSET[2], 0))
        box = column(row(self.header, margins=INSET), self.tabs, below, spacing=2, margins=(12, 13, 2, 14), on=self)
        box.setStretchFactor(self.tabs, 1)
        self._typing = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._typing.timeout.connect(self.keep_draft)
        self.composer.changed.connect(self._typing.start)
        self.composer.submitted.connect(self._submit)
        self.composer.editor.paged.connect(self._page)
        self.tabs.currentChanged.connect(lambda: self._make_room(self.tabs.currentIndex()))
        self.tray.wanted.connect(lambda: self.tabs.setCurrentIndex(CONVERSATION))
        QShortcut(QKeySequence("Ctrl+Shift+C"), self).activated.connect(self.copy_conversation)
        services.runs.updated.connect(self._update)
        services.runs.ticked.connect(self._stream)
        services.backend.changed.connect(self._stream)
        services.go_to.results.connect(self.show_results)

    @property
    def results(self) -> "ResultsTab":
        return self.tabs.results

    def show_agent(self, agent: AgentView | None) -> None:
        if agent is not None and self.agent is not None and agent.id == self.agent.id:
            return
        self.keep_draft()
        clear(self.tabs.transcript_box)
        self.agent = agent
        self.transcript = None
        if agent is not None:
            run = self._services.runs.by_id[agent.run_id]
            self.tabs.setCurrentIndex(CONVERSATION)
            self.transcript = Transcript(self._services, self.tabs.files, agent, run, self.copy_conversation)
            self.tabs.transcript_box.addWidget(self.transcript)
            self.composer.set_draft(*self._drafts.of(agent.id))
            self._show_around(agent, run)
            self.tabs.show_first()
            self._make_room(self.tabs.currentIndex())

    def refresh(self) -> None:
        if self.agent is None or self.transcript is None:
            return
        runs = self._services.runs
        agent = runs.agents(self.agent.run_id).get(self.agent.id)
        if agent is not None:
            self.agent = agent
            run = runs.by_id[agent.run_id]
            self.transcript.refresh(agent, run)
            self._show_around(agent, run)

    def reveal(self, ask: AskView) -> None:
        self.tabs.setCurrentIndex(CONVERSATION)
        if ask.kind == AskKind.LAUNCH and self.transcript:
            self.transcript.follow()  # one that awaits approval is the agent's latest
        self.tray.reveal(ask.id)

    def reveal_entry(self, entry_id: int) -> None:
        """Scroll to an entry of the shown agent's history, unfold it and mark it."""
        if self.transcript is not None:
            self.tabs.setCurrentIndex(CONVERSATION)
            self.transcript.reveal_entry(entry_id)

    def show_results(self) -> None:
        self.tabs.setCurrentIndex(RESULTS)
        if self.agent is not None and self.agent.children:
            self.results.table.setFocus()

    def focus_composer(self) -> None:
        if self.tabs.currentIndex() == EVIDENCE:
            self.tabs.setCurrentIndex(CONVERSATION)
        self.composer.setFocus()

    def keep_draft(self) -> None:
        self._typing.stop()
        draft = self.composer.text(), self.composer.plan_ids, self.composer.images
        if self.agent is not None and self._drafts.keep(self.agent.id, *draft):
            self.drafts_changed.emit()

    def copy_conversation(self) -> None:
        if self.agent is not None:
            self._services.backend.start(self._copy(self.agent.id), owner=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tray.set_room(round(self.height() * _TRAY_SHARE))

    def _make_room(self, tab: int) -> None:
        is_hidden = self.agent is not None and self.agent.is_hidden
        self.composer.setVisible(not is_hidden)
        self.steering.set_room(tab in (CONVERSATION, EVIDENCE))
        self.tray.set_brief(tab != CONVERSATION)

    def _show_around(self, agent: AgentView, run: RunView) -> None:
        self.header.show_agent(agent, run)
        self.steering.show_run(agent, run)
        self.tray.show_needs(agent, run)
        self.tabs.show_agent(agent, run)
        self._model.show_agent(agent)
        asks = any(ask.agent_id == agent.id and ask.kind == AskKind.QUESTION for ask in self._services.runs.asks)
        verb = "Continue" if agent.status.settled else "Steer this agent"
        hints = ["Answer its question…"] if asks else [f"{verb}, or drop a plan here…", f"{verb}…"]
        if self.steering.view.takes_notes and not asks:
            hints = ["Write a note for every step that is running or starts later…", "A note for every step…"]
        self.composer.editor.show_hint(*hints)

    def _update(self, run_ids: set[str]) -> None:
        if self.agent is not None and self.agent.run_id in run_ids:
            self.refresh()

    def _stream(self) -> None:
        if self.transcript and self.agent and self.agent.status == Status.RUNNING:
            self.transcript.stream()

    def _page(self, down: bool) -> None:
        if self.transcript is not None:
            bar = self.transcript.verticalScrollBar()
            bar.triggerAction(bar.SliderAction.SliderPageStepAdd if down else bar.SliderAction.SliderPageStepSub)

    async def _copy(self, agent_id: str) -> None:
        QApplication.clipboard().setText(await self._services.backend.run_git(transcripts.as_text, agent_id))
        self.header.say("Conversation copied")

    def _place(self) -> Place | None:
        run = self._services.runs.by_id.get(self.agent.run_id) if self.agent else None
        return Place(run.workspace, self.agent.id) if run and self.agent else None

    def _submit(self, text: str, plan_ids: list[str]) -> None:
        if self.agent is not None and self.transcript is not None:
            images = self.composer.images
            self.composer.set_draft("")
            self.keep_draft()
            self.tabs.setCurrentIndex(CONVERSATION)
            self.transcript.follow()
            self._services.backend.start(self._send(self.transcript, self.agent.id, text, plan_ids, images))

    async def _send(
        self, transcript: Transcript, agent_id: str, text: str, plan_ids: list[str], images: list[Image]
    ) -> None:
        backend = self._services.backend
        message = steering.with_plans(text.strip(), plan_ids)
        transcript.sending.append(message)
        self._show_sending(transcript)
        try:
            for warning in await backend.write(composing.send, backend.session, agent_id, text, plan_ids, images):
                self._services.go_to.warning.emit(warning)
        except RetinueError:
            self._restore_draft(agent_id, text, plan_ids, images)
            raise
        finally:
            transcript.sending.remove(message)
            self._show_sending(transcript)

    def _show_sending(self, transcript: Transcript) -> None:
        if transcript is self.transcript and shiboken6.isValid(transcript):
            transcript.stream()

    def _restore_draft(self, agent_id: str, text: str, plan_ids: list[str], images: list[Image]) -> None:
        """Put an unsent message back in the draft, ahead of whatever has been written since."""
        self.keep_draft()
        newer, newer_plans, newer_images = self._drafts.of(agent_id)
        both = "\n".join(filter(None, [text, newer]))
        self._drafts.keep(agent_id, both, [*plan_ids, *newer_plans], [*images, *newer_images])
        self.drafts_changed.emit()
        if self.agent is not None and self.agent.id == agent_id:
            self.composer.set_draft(*self._drafts.of(agent_id))
