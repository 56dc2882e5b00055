"""Reads one response to its end, within bounds of time and size."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Callable, Iterable

from desktop_app.providers.http.errors import ErrorFactory
from desktop_app.providers.http.events import EventDecoder, GarbledError
from desktop_app.providers.http.reply import Assembler
from desktop_app.providers.http.values import Json, mappings
from desktop_app.providers.protocol import LONGEST_REPLY, ProviderError

# Keep-alives stretch the idle timeout this many times and no further: DeepSeek may queue a request for ten minutes.
KEEP_ALIVE_FACTOR = 3
USAGE_WAIT = 10.0  # seconds after the finish reason, for the counts that follow it
END_WAIT = 0.25  # seconds after the last event, for the end of the body that lets the connection be used again
_LONGEST_EVENT = 3 * LONGEST_REPLY  # one may hold a whole reply, with JSON's escapes
_TICK = 0.25
_LONGEST_TICK = 2 * _TICK  # the rest of a longer gap is a locked database, a full disk or a sleeping machine


class StreamReader:
    def __init__(self, reply: Assembler, errors: ErrorFactory, idle_timeout: float) -> None:
        self._reply = reply
        self._errors = errors
        self._idle_timeout = idle_timeout
        self._decoder = EventDecoder()
        self._stopwatch = Stopwatch()
        self._heard_at = 0.0  # by the stopwatch
        self._grown_at = 0.0
        self._bytes_since_progress = 0

    async def read(self, body: AsyncIterator[bytes]) -> None:
        """Fill the reply or raise ProviderError. `body` raises ConnectionError where the connection breaks."""
        try:
            failure = await self._take_stream(body)
            if failure and not self._reply.finished:  # a reply with its finish reason is whole, whatever happens next
                raise failure
            self._take(self._decoder.flush())
        except GarbledError:
            if not self._reply.finished:
                raise self._errors.garbled() from None
        if self._decoder.document:
            self._take_document(self._decoder.document)
        elif self._reply.closed or (self._decoder.done and (self._reply.finished or self._reply.done_is_enough)):
            with contextlib.suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(END_WAIT):
                    async for _ in body:
                        pass
        elif not self._reply.finished:
            raise self._errors.cut()

    async def _take_stream(self, body: AsyncIterator[bytes]) -> ProviderError | None:
        """Take events until the reply or the body ends, or say why no more came."""
        try:
            async with self._stopwatch.timeout(lambda: min(self._silent_at, self._stalled_at)) as expiry:
                while not (self._decoder.done or self._reply.closed):
                    try:
                        data = await anext(body, None)
                    except ConnectionError:
                        return self._errors.cut()
                    if data is None:
                        break
                    self._take_bytes(data)
        except TimeoutError:
            if not expiry.expired():  # the listener's own
                raise
            if self._silent_at <= self._stalled_at:
                return self._errors.silent(self._idle_timeout)
            return self._errors.stalled(self._idle_timeout * KEEP_ALIVE_FACTOR)
        return None

    @property
    def _silent_at(self) -> float:
        return self._heard_at + self._idle_timeout

    @property
    def _stalled_at(self) -> float:
        return self._grown_at + (USAGE_WAIT if self._reply.finished else self._idle_timeout * KEEP_ALIVE_FACTOR)

    def _take_bytes(self, data: bytes) -> None:
        self._heard_at = self._stopwatch.seconds
        self._bytes_since_progress += len(data)
        self._take(self._decoder.feed(data))
        if self._bytes_since_progress > _LONGEST_EVENT:
            raise self._errors.too_long()

    def _take(self, payloads: Iterable[Json]) -> None:
        for payload in payloads:
            if error := self._reply.error_in(payload):
                raise self._errors.reported(None, error, {})
            if self._reply.add(payload):
                self._reply.begun = True
                self._grown_at = self._heard_at
                self._bytes_since_progress = 0
            if self._reply.size > LONGEST_REPLY:
                raise self._errors.too_long()

    def _take_document(self, text: str) -> None:
        """Read a body that is no stream. A server may ignore `stream`, or not be a model server at all."""
        try:
            parsed = json.loads(text)
        except (ValueError, RecursionError):
            broken_json = text.startswith(("{", "["))
            raise (self._errors.garbled() if broken_json else self._errors.not_a_completion(text)) from None
        payloads = mappings(parsed if isinstance(parsed, list) else [parsed])
        if not any(self._reply.is_whole_reply(payload) or self._reply.error_in(payload) for payload in payloads):
            raise self._errors.not_a_completion(text)
        self._take(payloads)


class Stopwatch:
    """Times a server, counting only the time in which the engine was listening."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._seconds = 0.0
        self._counted_at = self._loop.time()

    @property
    def seconds(self) -> float:
        """The time since it was made, less that in which the event loop was stalled."""
        now = self._loop.time()
        self._seconds += min(now - self._counted_at, _LONGEST_TICK)
        self._counted_at = now
        return self._seconds

    @contextlib.asynccontextmanager
    async def timeout(self, limit: Callable[[], float]) -> AsyncIterator[asyncio.Timeout]:
        """Raise TimeoutError once `seconds` has reached the limit, which may move meanwhile.

        After a stall, `asyncio.timeout` would throw away a reply that had arrived during it.
        """
        timer: asyncio.TimerHandle

        def tick() -> None:
            nonlocal timer
            if (left := limit() - self.seconds) > 0:
                timer = self._loop.call_later(min(_TICK, left), tick)
            else:
                expiry.reschedule(self._loop.time())

        async with asyncio.timeout(None) as expiry:
            timer = self._loop.call_later(min(_TICK, limit()), tick)
            try:
                yield expiry
            finally:
                timer.cancel()
