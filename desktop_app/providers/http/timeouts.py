"""Timeouts that blame a server only for the time in which the engine was listening."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

_TICK = 0.25
_LONGEST_TICK = 2 * _TICK  # the rest of a longer gap is a locked database, a full disk or a sleeping machine


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0  # spent inside `timeout`

    @contextlib.asynccontextmanager
    async def timeout(self, seconds: float) -> AsyncIterator[None]:
        """Like `asyncio.timeout`, which after a stall would throw away a reply that had arrived meanwhile."""
        loop = asyncio.get_running_loop()
        limit = self.seconds + seconds
        counted_at = loop.time()
        timer: asyncio.TimerHandle

        def count() -> None:
            nonlocal counted_at
            self.seconds += min(loop.time() - counted_at, _LONGEST_TICK)
            counted_at = loop.time()

        def tick() -> None:
            nonlocal timer
            count()
            if self.seconds < limit:
                timer = loop.call_later(min(_TICK, limit - self.seconds), tick)
            else:
                expiry.reschedule(loop.time())

        async with asyncio.timeout(None) as expiry:
            timer = loop.call_later(min(_TICK, seconds), tick)
            try:
                yield
            finally:
                timer.cancel()
                count()
