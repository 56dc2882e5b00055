"""The Changes tab of a run or an agent."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView, RunView, Status, WorkView
from desktop_app.ui.changes.file_list import ROW_HEIGHT, FileList
from desktop_app.ui.changes.file_pane import FilePane
from desktop_app.ui.changes.summary import Summary
from desktop_app.ui.changes.tick_offer import TickOffer
from desktop_app.ui.changes.work_reader import WorkReader
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.transcript.entries import Note
from desktop_app.ui.widgets import Button, Label, column

_LIST_SHARE = 0.3
_DISCARDED = "This run's changes were discarded. Its transcripts are kept."


class ChangesTab(QWidget):
    def __init__(self, services: Services, reader: WorkReader) -> None:
        super().__init__()
        self._reader = reader
        self._agent_id = ""
        self._was_applied = False
        self._summary = Summary(services)
        self._note = Note()
        self._note.line.addWidget(Button("Dismiss", self._note.hide, "link", small=True))
        self._ticks = TickOffer(services.backend)
        self.files = FileList()
        self.pane = FilePane(services)
        self._empty = Label(tone=Tone.MUTED, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box = column(self._summary, self._note, self._ticks, margins=(0, 10, 0, 0), on=self)
        box.addWidget(self.files, 100)  # up to its greatest height
        box.addWidget(self.pane, 1)
        box.addWidget(self._empty, 1)
        self.files.chosen_changed.connect(self._show_file)
        self._summary.apply_buttons.decided.connect(self._show_decision)
        self._summary.apply_buttons.applied.connect(self._offer_ticks)
        self._ticks.exported.connect(self._say)
        self._summary.copied.connect(self._say)
        self.pane.comment.sent.connect(self._say)
        reader.loaded.connect(self._fill)

    @property
    def work(self) -> WorkView | None:
        return self._reader.work

    @property
    def _subject(self) -> tuple[AgentView, RunView] | None:
        return self._reader.subject

    def showEvent(self, event: QShowEvent) -> None:
        self._reader.is_shown = True
        self._fill()
        self._show_file()
        self._reader.refresher.request()  # nothing tells of a commit or an edit that a person makes

    def hideEvent(self, event: QHideEvent) -> None:
        self._reader.is_shown = False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self._reader.refresher.request()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_list()

    def _fill(self) -> None:
        if not self.isVisible() or self._subject is None:
            return
        if self._subject[0].id != self._agent_id:
            self._agent_id = self._subject[0].id
            self._note.hide()
            self._ticks.withdraw()
            self.files.show_files(())
        work = self.work
        files = self.work.files if self.work else ()
        self._summary.setVisible(work is not None and (not work.discarded or work.can_undo))
        if work is not None:
            if self._was_applied and not work.applied and work.unapplied and work.can_undo:
                self._note.hide()  # which speaks of the last Apply
            if self._was_applied and not work.applied:
                self._ticks.withdraw()
            self._was_applied = work.applied
            self._summary.show_work(*self._subject, work)
        self.files.show_files(files)
        self.files.setVisible(bool(files))
        self.pane.setVisible(bool(files))
        self._empty.show_text(None if files else self._why_empty())
        self._fit_list()

    def _why_empty(self) -> str:
        if self.work is None or self._subject is None:
            return self._reader.error or "Reading the changes…"
        if self.work.discarded:
            return _DISCARDED
        if self._subject[0].status.settled:
            return "No file was changed."
        return "No changes yet. An agent's work shows here once it has finished."

    def _fit_list(self) -> None:
        room = max(3, round(self.height() * _LIST_SHARE / ROW_HEIGHT))
        count = self.files.count()
        self.files.setMinimumHeight(ROW_HEIGHT * min(count, 2))
        self.files.setMaximumHeight(ROW_HEIGHT * count if count <= room else round(ROW_HEIGHT * (room - 0.5)))

    def _show_file(self) -> None:
        if self._subject is not None and (self.isVisible() or self.files.chosen is None):
            self.pane.show_file(self._subject[0].id, self.files.chosen)

    def _show_decision(self, run_id: str, sentence: str, tone: Tone) -> None:
        if self._subject is not None and self._subject[1].id == run_id:
            self._say(sentence, tone)
            self._reader.refresher.request()

    def _offer_ticks(self, run_id: str) -> None:
        if self._agent_id == run_id:
            self._ticks.offer(run_id)

    def _say(self, sentence: str, tone: Tone = Tone.SUCCESS) -> None:
        self._note.show_note(sentence, Status.BLOCKED if tone == Tone.WARNING else Status.COMPLETED, tone)
        self._note.setVisible(bool(sentence))
