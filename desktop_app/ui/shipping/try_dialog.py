"""Opens a run's result in a terminal, an editor or the file manager, and runs its check again."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt

from desktop_app.client.shipping import trying
from desktop_app.client.views import Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.shipping.work_dialog import WorkDialog
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, CopyButton, ElidingLabel, Icon, Label, row

_ABOUT = (
    "This folder has the run's files, ready to use. What you start there runs outside the sandbox, and what you change "
    "there joins the run."
)
_OPENERS = {"Terminal": trying.open_terminal, "Editor": trying.open_editor, "File manager": trying.open_folder}


class TryDialog(WorkDialog):
    def __init__(self, services: Services, run_id: str) -> None:
        super().__init__(services, run_id, "Try the result")
        self._folder: Path | None = None
        self._is_checking = False
        self._was_stopped = False
        self._path = ElidingLabel("…", "mono", elide=Qt.TextElideMode.ElideMiddle)
        self._copy = CopyButton("Copy the path", lambda: str(self._folder))
        self._openers = [Button(name, functools.partial(self._open, name, opener)) for name, opener in _OPENERS.items()]
        self._check = Button("Run the check", lambda: self.begin(self._run_check()))
        self._stop = Button("Stop the check", lambda: self.begin(self._stop_check()), "danger")
        command = trying.check_command(run_id)
        self._check.setToolTip(formatting.tooltip(command or "This run has no check"))
        self._has_check = command is not None
        place = row(Icon("folder"), self._path, self._copy, None)
        self.lay_out(
            Label(_ABOUT, tone=Tone.MUTED, wrap=True), place, row(*self._openers, None, self._check, self._stop)
        )
        self.begin(self._prepare())

    def show_state(self) -> None:
        for button in (self._copy, *self._openers):
            button.setEnabled(self._folder is not None)
        self._check.setEnabled(self._has_check and not self.is_busy)
        self._check.setVisible(not self._is_checking)
        self._stop.setVisible(self._is_checking)

    async def _prepare(self) -> None:
        self.say("Preparing the folder.")
        place = await self.call(trying.prepare, self.run_id, self.progress)
        self._folder = place.folder
        self._path.setText(formatting.short_path(place.folder))
        self.say_error(place.setup_failure or "")

    def _open(self, name: str, opener: Callable[[Path], None]) -> None:
        async def open_it() -> None:
            if not self._is_checking:
                self.say(f"Opening the {name.lower()}.")
            await self.call(opener, self._folder)
            if not self._is_checking:
                self.say(f"The {name.lower()} is open.", Status.COMPLETED)

        self.begin(open_it())

    async def _run_check(self) -> None:
        self._is_checking = True
        self._was_stopped = False
        self.show_state()
        self.say("Preparing the check.")
        try:
            checked = await self.call(trying.check, self.run_id, self.progress)
        finally:
            self._is_checking = False
        sentence = "The check passes on the result." if checked.passed else "The check fails on the result."
        if self._was_stopped and not checked.passed:
            self.say("The check was stopped.", Status.CANCELLED, checked.output)
        elif self.is_closed:
            (self.services.go_to.notice if checked.passed else self.services.go_to.warning).emit(sentence)
        else:
            self.say(sentence, Status.COMPLETED if checked.passed else Status.FAILED, checked.output)

    async def _stop_check(self) -> None:
        self._was_stopped = True
        await self.call(trying.stop_check, self.run_id)
