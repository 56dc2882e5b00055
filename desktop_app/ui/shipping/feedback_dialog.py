"""Shows a pull request's failed checks and review comments, and sends those that a person ticks to the run."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from desktop_app.client.shipping import feedback
from desktop_app.client.shipping.feedback import Feedback, News
from desktop_app.client.views import Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.shipping.work_dialog import WorkDialog
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, OutputView

_ABOUT = "What you tick goes to the run as one follow-up. Once that has ended, update the pull request."
_MOST_ROWS = 7
_ROW_HEIGHT = 26


class FeedbackDialog(WorkDialog):
    def __init__(self, services: Services, run_id: str) -> None:
        super().__init__(services, run_id, "Feedback on the pull request")
        self._news: News | None = None
        self._list = QListWidget()
        self._list.setAccessibleName("Failed checks and comments")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._text = OutputView("What it says", most_lines=9, follows=False)
        self._send = Button("Send to the run", lambda: self.begin(self._send_chosen()), "primary")
        self.lay_out(Label(_ABOUT, tone=Tone.MUTED, wrap=True), self._list, self._text, buttons=(self._send,))
        self._list.hide()
        self._text.hide()
        self._list.itemChanged.connect(lambda: self.show_state())
        self._list.currentRowChanged.connect(self._show_text)
        self.begin(self._read())

    def show_state(self) -> None:
        self._send.setEnabled(not self.is_busy and bool(self._chosen()))

    def _chosen(self) -> list[Feedback]:
        items = self._news.items if self._news else ()
        return [item for row, item in enumerate(items) if self._list.item(row).checkState() == Qt.CheckState.Checked]

    def _show_text(self, row: int) -> None:
        if self._news and row >= 0:
            self._text.show_output(self._news.items[row].text)
            self.fit()

    async def _read(self) -> None:
        self.say("Reading the pull request.")
        news = await self.call(feedback.read, self.run_id)
        if not news.items:
            self.say(f"{news.url} has no new comment or failed check.", Status.COMPLETED)
            return
        for item in news.items:
            heading = formatting.dotted(formatting.one_line(item.heading), "outside the project" * item.from_outside)
            entry = QListWidgetItem(formatting.revealed(heading))
            entry.setCheckState(Qt.CheckState.Unchecked if item.from_outside else Qt.CheckState.Checked)
            entry.setSizeHint(QSize(0, _ROW_HEIGHT))
            self._list.addItem(entry)
        self._news = news
        self._list.show()
        self._text.show()
        self._list.setFixedHeight(_ROW_HEIGHT * min(len(news.items), _MOST_ROWS) + 8)
        self._list.setCurrentRow(0)
        self._list.setFocus()
        self.say("")

    async def _send_chosen(self) -> None:
        assert self._news is not None
        backend = self.services.backend
        await backend.write(feedback.send, backend.session, self.run_id, self._news, self._chosen())
        self.accept()
        self.services.go_to.agent.emit(self.run_id)
