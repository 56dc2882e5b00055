"""The folder that new runs work in."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.ui.core import dialogs
from desktop_app.ui.core.window_state import WindowState

_REMEMBERED = 8


class Workspaces(QObject):
    changed = Signal()
    chosen = Signal(Path)  # by a person

    def __init__(self, state: WindowState, given: Path | None, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._window = window
        self.current = given.resolve() if given else next(iter(self.recent()[:1]), None)
        self._proposing = self.current is None

    def recent(self) -> list[Path]:
        return [folder for folder in map(Path, self._state.workspaces) if folder.is_dir()]

    def for_file(self, path: Path) -> Path:
        """Return the chosen workspace, or until there is one, the file's repository or folder."""
        if self.current is not None and not self._proposing:
            return self.current
        path = path.resolve()
        folder = path if path.is_dir() else path.parent
        return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)

    def propose(self, folder: Path) -> None:
        self.current = folder
        self.changed.emit()

    def use(self, folder: Path) -> None:
        """Use a folder from the command line in this window, and do not remember it."""
        self._proposing = False
        self.propose(folder.resolve())

    def choose(self, folder: Path) -> None:
        folder = folder.resolve()
        self._proposing = False
        self._state.workspaces = list(dict.fromkeys([str(folder), *self._state.workspaces]))[:_REMEMBERED]
        self._state.save()
        self.propose(folder)
        self.chosen.emit(folder)

    async def pick(self) -> Path | None:
        if folder := await dialogs.pick_folder(self._window, "Choose the folder that agents work in", self.current):
            self.choose(folder)
        return folder

    async def require(self) -> Path | None:
        return self.current or await self.pick()
