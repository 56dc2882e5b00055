"""Two ways to merge repeated refreshes: `Refresher` for a coroutine, and `Throttle` for work on the UI thread."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from PySide6.QtCore import QObject, QTimer

from desktop_app.ui.core.backend import Backend

_LONGEST_REST = 2.0
_REST_FACTOR = 4
_LONGEST_REST_SECONDS = 0.5


class Refresher:
    def __init__(self, backend: Backend, refresh: Callable[[], Awaitable[None]], owner: QObject | None = None) -> None:
        """A refresh that is under way ends when `owner` is deleted."""
        self._owner = owner
        self._backend = backend
        self._refresh = refresh
        self._wanted = False
        self._busy = False

    def request(self) -> None:
        self._wanted = True
        if not self._busy:
            self._busy = True
            self._backend.start(self._run(), owner=self._owner)

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                started = time.monotonic()
                await self._refresh()
                if self._wanted:  # a thread that never rests would take the interpreter from the window
                    await asyncio.sleep(min(_LONGEST_REST, time.monotonic() - started))
        finally:
            self._busy = False


class Throttle(QObject):
    """Limits how often work runs. Cheap work runs at once; after costly work, requests wait and become one."""

    def __init__(self, work: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        self._rested_at = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run)

    def request(self) -> None:
        rest = self._rested_at - time.monotonic()
        if rest <= 0:
            self._run()
        elif not self._timer.isActive():
            self._timer.start(round(rest * 1000))

    def flush(self) -> None:
        if self._timer.isActive():
            self._run()

    def cancel(self) -> None:
        self._timer.stop()

    def _run(self) -> None:
        self._timer.stop()
        began = time.monotonic()
        self._work()
        ended = time.monotonic()
        self._rested_at = ended + min(_REST_FACTOR * (ended - began), _LONGEST_REST_SECONDS)
