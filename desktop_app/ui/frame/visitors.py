"""Opens what a second `retinue` has handed over."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QTimer

from desktop_app.client.single_instance import Door, Visit
from desktop_app.ui.theme import Tone
from desktop_app.ui.window import MainWindow


class Visitors(QFileSystemWatcher):
    def __init__(self, door: Door, window: MainWindow) -> None:
        super().__init__([str(door.folder)], window)
        self._door = door
        self._window = window
        self.directoryChanged.connect(self._receive)
        QTimer.singleShot(0, self, self._receive)  # those that came while the window was opening

    def _receive(self) -> None:
        if self._window.isVisible():  # once it has closed, a visitor opens a window of its own
            for visit in self._door.take_visits():
                self._window.come_forward()
                self._window.backend.start(self._open(visit))

    async def _open(self, visit: Visit) -> None:
        window = self._window
        if visit.workspace:
            window.workspaces.use(Path(visit.workspace))
        try:
            if visit.files:
                await window.intake.open([Path(file) for file in visit.files])
        finally:
            if unmet := ", ".join(visit.unmet_by(window.backend.session.settings)):
                sentence = f"Retinue was already open, and keeps its own {unmet}. Quit it first to use other values."
                window.banners.say(sentence, Tone.WARNING)
