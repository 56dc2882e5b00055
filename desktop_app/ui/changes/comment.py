"""A comment on a line of a diff, which goes to the agent that wrote the line."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop_app.client.changes import review
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import FileView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.services import Services
from desktop_app.ui.diffs.lines import Row
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, row

_NO_LINE = "Click a line to comment on it"


class Line(NamedTuple):
    agent_id: str  # whose changes are shown
    file: FileView
    row: Row

    @property
    def name(self) -> str:
        return f"line {self.row.new}" if self.row.new else f"removed line {self.row.old}"


class CommentBox(QWidget):
    sent = Signal(str)  # a sentence that says to whom

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._backend = services.backend
        self._line: Line | None = None
        self._naming = Refresher(self._backend, self._name_author)
        self._field = QLineEdit()
        self._send = Button("Send", self._submit, "primary")
        self._field.setAccessibleName("Comment")
        self._send.setAccessibleName("Send the comment")
        row(self._field, self._send, on=self)
        self.setFocusProxy(self._field)
        self._field.returnPressed.connect(self._send.click)
        self._field.textChanged.connect(self._offer_sending)
        self.show_line(None)

    def show_line(self, line: Line | None) -> None:
        self._line = line
        self._field.setPlaceholderText(f"Comment on {line.name}…" if line else _NO_LINE)
        self._offer_sending()
        if line is not None:
            self._naming.request()

    def begin(self, typed: str) -> None:
        self._field.setFocus()
        self._field.insert(typed)

    def _offer_sending(self) -> None:
        self._send.setEnabled(self._line is not None and bool(self._field.text().strip()))

    async def _name_author(self) -> None:
        line = self._line
        if line is not None:
            _, name = await self._backend.run_git(_author, line)
            if line is self._line:
                self._field.setPlaceholderText(f"Comment on {line.name}, for {name}")

    def _submit(self) -> None:
        if self._line is not None:
            self._backend.start(self._deliver(self._line, self._field.text()))
            self._field.clear()

    async def _deliver(self, line: Line, comment: str) -> None:
        try:
            author_id, name = await self._backend.run_git(_author, line)
            message = f"A comment on {line.file.path}, {line.name}:\n> {line.row.text}\n\n{comment}"
            await self._backend.write(steering.send, self._backend.session, author_id, message)
        except RetinueError:
            self._field.setText(comment + self._field.text())
            raise
        self.sent.emit(f"Your comment on {line.name} went to {name}.")


def _author(line: Line) -> tuple[str, str]:
    author_id = review.author_of_line(line.agent_id, line.file, line.row.new)
    return author_id, formatting.one_line(reading.require(author_id).name, 60)
