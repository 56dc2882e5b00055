"""One window for a data folder: a second `retinue` leaves its plans in a file for the first, and ends."""

import contextlib
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from filelock import FileLock, Timeout

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.common.files import write_atomically
from desktop_app.config.settings import Settings

_TIMEOUT_SECONDS = 15
_POLL_SECONDS = 0.02


class OpenRequest(NamedTuple):
    files: list[str]
    workspace: str | None
    overrides: dict[str, Any]  # the settings that flags and variables gave it

    @classmethod
    def of(cls, files: Sequence[Path], workspace: Path | None, settings: Settings) -> Self:
        overrides = {key: value for key, value in settings.model_dump(mode="json").items() if settings.overridden(key)}
        return cls(
            [str(file.absolute()) for file in files], str(workspace.absolute()) if workspace else None, overrides
        )

    def differing_settings(self, settings: Settings) -> list[str]:
        values = settings.model_dump(mode="json")
        return [key for key, value in self.overrides.items() if values.get(key) != value]


class SingleInstance:
    """The lock that makes a process the data folder's window, and the folder where others leave requests."""

    def __init__(self) -> None:
        self.folder = paths.data_folder() / "visits"
        self._lock = FileLock(paths.data_folder() / "window.lock")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def hand_over(self, request: OpenRequest) -> bool:
        """Pass the request to an open window. Return False if there is none: this process is then the window."""
        note = self.folder / f"{time.time_ns()}-{os.getpid()}.json"
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.folder.mkdir(exist_ok=True, mode=0o700)
            if self._take_lock():
                return False
            write_atomically(note, json.dumps(request), sync=False)
            return self._wait_until_taken(note)
        except OSError:
            return False  # opening the data folder says what is wrong with it
        finally:
            with contextlib.suppress(OSError):
                note.unlink()

    def take_requests(self) -> list[OpenRequest]:
        requests = []
        for note in sorted(self.folder.glob("*.json")):
            with contextlib.suppress(OSError, ValueError, TypeError):  # its writer has given up
                text = note.read_text(encoding="ascii")
                note.unlink()
                requests.append(OpenRequest(*json.loads(text)))
        return requests

    def _wait_until_taken(self, note: Path) -> bool:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while note.exists():
            if self._take_lock():  # that window was closing
                return False
            if time.monotonic() > deadline:
                raise RetinueError(f"Retinue is already open on {paths.data_folder()}, but its window does not answer.")
            time.sleep(_POLL_SECONDS)
        return True

    def _take_lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True
