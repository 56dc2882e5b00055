"""Reading one response to its end, within bounds of time."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Iterable

from desktop_app.providers.http.errors import Failures
from desktop_app.providers.http.events import EventDecoder, GarbledError
from desktop_app.providers.http.reply import Assembler
from desktop_app.providers.http.timeouts import Stopwatch
from desktop_app.providers.http.values import Json, mappings

# Keep-alives stretch the idle timeout this many times and no further: DeepSeek may queue a request for ten minutes.
KEEP_ALIVE_FACTOR = 3
USAGE_WAIT = 10.0  # seconds after the finish reason, for the counts that follow it
END_WAIT = 0.25  # seconds after the last event, for the end of the body that lets the connection be used again


class StreamReader:
    def __init__(self, reply: Assembler, failures: Failures, idle_timeout: float) -> None:
        self._reply = reply
        self._failures = failures
        self._idle_timeout = idle_timeout
        self._decoder = EventDecoder()
        self._unmoved = Stopwatch()  # since the reply last grew

    async def read(self, body: AsyncIterator[bytes]) -> None:
        """Fill the reply or raise ProviderError. `body` raises ConnectionError where the connection breaks."""
        try:
            while not (self._decoder.done or self._reply.closed) and (data := await self._next(body)) is not None:
                self._take(self._decoder.feed(data))
            self._take(self._decoder.flush())
        except GarbledError:
            if not self._reply.finished:
                raise self._failures.garbled() from None
        if self._decoder.document:
            self._take_document(self._decoder.document)
        elif self._reply.closed or (self._decoder.done and (self._reply.finished or self._reply.done_is_enough)):
            with contextlib.suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(END_WAIT):
                    async for _ in body:
                        pass
        elif not self._reply.finished:
            raise self._failures.cut()

    async def _next(self, body: AsyncIterator[bytes]) -> bytes | None:
        """More bytes, or None at the end. A reply that has its finish reason is whole, whatever happens next."""
        patience = USAGE_WAIT if self._reply.finished else self._idle_timeout * KEEP_ALIVE_FACTOR
        left = patience - self._unmoved.seconds
        try:
            async with self._unmoved.timeout(min(self._idle_timeout, left)):
                return await anext(body, None)
        except ConnectionError:
            failure = self._failures.cut()
        except TimeoutError:
            silent = self._idle_timeout <= left
            failure = self._failures.silent(self._idle_timeout) if silent else self._failures.stalled(patience)
        if self._reply.finished:
            return None
        raise failure

    def _take(self, payloads: Iterable[Json]) -> None:
        for payload in payloads:
            if error := self._reply.error_in(payload):
                raise self._failures.reported(None, error, {})
            if self._reply.add(payload):
                self._reply.begun = True
                self._unmoved.seconds = 0

    def _take_document(self, text: str) -> None:
        """A server may ignore the wish for a stream, or not be a model server at all."""
        try:
            parsed = json.loads(text)
        except (ValueError, RecursionError):
            broken_json = text.startswith(("{", "["))
            raise (self._failures.garbled() if broken_json else self._failures.not_a_completion(text)) from None
        payloads = mappings(parsed if isinstance(parsed, list) else [parsed])
        if not any(self._reply.is_whole_reply(payload) or self._reply.error_in(payload) for payload in payloads):
            raise self._failures.not_a_completion(text)
        self._take(payloads)
