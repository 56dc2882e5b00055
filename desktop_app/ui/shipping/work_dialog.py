"""A dialog whose buttons start long work, and which shows how that goes."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from PySide6.QtWidgets import QDialog

from desktop_app.client.session import then_closing
from desktop_app.client.views import Status
from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, Icon, Label, OutputView, column, row
from desktop_app.ui.widgets.containers import Part

_WIDTH = 580
_Result = TypeVar("_Result")


class WorkDialog(QDialog):
    """Work goes on if the dialog is closed, and its failure is then reported in the window."""

    def __init__(self, services: Services, run_id: str, title: str) -> None:
        super().__init__(services.commands.window)
        self.services = services
        self.run_id = run_id
        self.is_closed = False
        self._tasks = 0
        self._loop = asyncio.get_running_loop()
        self._heading = Label(title, "title", wrap=True)
        self._icon = Icon()
        self._sentence = Label(wrap=True)
        self._output = OutputView("What it printed", most_lines=7)
        self.close_button = Button("Close", self.reject)
        self.setWindowTitle("Retinue")
        self.setAccessibleName(title)
        self.setMinimumWidth(_WIDTH)
        self.finished.connect(self._note_closed)

    @property
    def is_busy(self) -> bool:
        return self._tasks > 0

    def lay_out(self, *parts: Part, buttons: tuple[Button, ...] = ()) -> None:
        status = row(column(2, self._icon, None, spacing=0), self._sentence, spacing=7)
        status.setStretchFactor(self._sentence, 1)
        last = row(None, self.close_button, *buttons)
        column(self._heading, *parts, status, self._output, None, last, spacing=10, margins=dialogs.MARGINS, on=self)
        self.say("")

    def say(self, text: str, status: Status = Status.RUNNING, output: str = "") -> None:
        self._icon.setVisible(bool(text))
        self._icon.show_status(status)
        self._sentence.show_text(text)
        self._sentence.set_tone({Status.FAILED: Tone.DANGER, Status.RUNNING: Tone.MUTED}.get(status, Tone.TEXT))
        self._output.setVisible(bool(output))
        self._output.show_output(output)
        self.fit()

    def say_error(self, error: object, status: Status = Status.FAILED) -> None:
        """Show an error's first line as a sentence, and what it quotes in a box."""
        sentence, _, quoted = str(error).partition("\n")
        self.say(sentence, status, quoted)

    def fit(self) -> None:
        if layout := self.layout():
            layout.activate()
        width = max(self.width(), _WIDTH) if self.isVisible() else _WIDTH
        self.resize(width, self.heightForWidth(width))

    def progress(self, sentence: str) -> None:
        """Show what is under way. Any thread may call this."""
        self._loop.call_soon_threadsafe(lambda: None if self.is_closed else self.say(sentence))

    def begin(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks += 1
        self.show_state()
        self.services.backend.start(self._carry_out(work), owner=self)

    async def call(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        """Run a blocking call on a thread of its own, since a slow hook must not hold up the window's git."""
        return await in_daemon_thread(then_closing, work, *arguments)

    def show_state(self) -> None:
        """Enable what can be done now."""

    async def _carry_out(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except RetinueError as error:
            self.say_error(error)
            if self.is_closed:
                self.services.go_to.warning.emit(str(error))
        self._tasks -= 1
        self.show_state()
        if self.is_closed and not self.is_busy:
            self.deleteLater()

    def _note_closed(self) -> None:
        self.is_closed = True
        if not self.is_busy:
            self.deleteLater()
