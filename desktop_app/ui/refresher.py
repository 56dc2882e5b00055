"""Runs a slow refresh once for any number of requests."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from desktop_app.ui.backend import Backend

_LONGEST_REST = 2.0


class Refresher:
    def __init__(self, backend: Backend, refresh: Callable[[], Awaitable[None]]) -> None:
        self._backend = backend
        self._refresh = refresh
        self._wanted = False
        self._busy = False

    def request(self) -> None:
        self._wanted = True
        if not self._busy:
            self._busy = True
            self._backend.start(self._run())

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
