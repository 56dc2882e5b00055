"""The top of the review: the way back, how the work stands, the run's actions, and what came of the last one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.changes.reviewing import Review
from desktop_app.client.views import AgentView, RunView, Status
from desktop_app.ui.changes.summary import Summary
from desktop_app.ui.changes.tick_offer import TickOffer
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.transcript.entries import Note
from desktop_app.ui.widgets import Button, IconButton, column, row


class Head(QWidget):
    back_wanted = Signal()
    decided = Signal()  # something was done to the run

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._run_id = ""
        self._was_applied = False
        self.summary = Summary(services)
        self._note = Note()
        self._note.body.setContentsMargins(13, 6, 13, 6)
        self._note.line.addWidget(Button("Dismiss", self._note.hide, "link", small=True))
        self._ticks = TickOffer(services.backend)
        back = IconButton("arrow-left", "Back to the conversation", self.back_wanted.emit)
        back.setToolTip("Back to the conversation · Esc")
        top = row(column(back, None), self.summary, None, spacing=6)
        top.setStretchFactor(self.summary, 1000)
        column(top, self._note, self._ticks, spacing=6, margins=(10, 10, 14, 2), on=self)
        self.summary.apply_buttons.decided.connect(self._show_decision)
        self.summary.apply_buttons.applied.connect(self._offer_ticks)
        self.summary.copied.connect(self.say)
        self._ticks.exported.connect(self.say)

    def start_afresh(self, run_id: str) -> None:
        self._run_id = run_id
        self._was_applied = False
        self._note.hide()
        self._ticks.withdraw()
        self.summary.hide()

    def show_review(self, agent: AgentView, run: RunView, review: Review | None, *, is_whole: bool) -> None:
        """The run's actions are offered only while all that they would act on is on the page."""
        work = review.work if review else None
        self.summary.setEnabled(work is not None)
        if review is None or work is None:
            return
        self.summary.setVisible(not work.discarded or work.can_undo)
        if is_whole:
            if self._was_applied and not work.applied and work.unapplied and work.can_undo:
                self._note.hide()  # which speaks of the last Apply
            if self._was_applied and not work.applied:
                self._ticks.withdraw()
            self._was_applied = work.applied
        self.summary.show_work(agent, run, work, is_whole=is_whole)

    def say(self, sentence: str, tone: Tone = Tone.SUCCESS) -> None:
        self._note.show_note(sentence, Status.BLOCKED if tone == Tone.WARNING else Status.COMPLETED, tone)
        self._note.setVisible(bool(sentence))

    def _show_decision(self, run_id: str, sentence: str, tone: Tone) -> None:
        if run_id == self._run_id:
            self.say(sentence, tone)
            self.decided.emit()

    def _offer_ticks(self, run_id: str) -> None:
        if run_id == self._run_id:
            self._ticks.offer(run_id)
