"""A provider over HTTP, through the raw streaming path of its SDK, which spares the cost of typed events."""

import asyncio
import contextlib
import dataclasses
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from typing import Any, ClassVar

import httpx2

from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import Wire
from desktop_app.config.headers import filled_in, secrets_in
from desktop_app.domain.messages import Entry
from desktop_app.providers.fitting.negotiation import Negotiator
from desktop_app.providers.fitting.tools import Dialect
from desktop_app.providers.history import without_native
from desktop_app.providers.http import listing, network
from desktop_app.providers.http.errors import ErrorFactory
from desktop_app.providers.http.reply import BYTES_PER_TOKEN, Assembler
from desktop_app.providers.http.stream import Stopwatch, StreamReader
from desktop_app.providers.protocol import ErrorKind, Listener, ProviderError, Request, Response

LIST_TIMEOUT = 30.0
_IMAGE_TOKENS = 1500  # where a server reports no counts
GATEWAY_STATUSES = (502, 503, 504)


class Adapter(ABC):
    wire: ClassVar[Wire]
    path: ClassVar[str]
    models_path: ClassVar[str] = "/models"
    sdk: Any  # the module: both are made by one generator, but share no types
    unwanted_reasoning: ClassVar[re.Pattern[str]]  # a refusal of the provider fields that were sent back

    def __init__(self, base_url: str, key: str | None, headers: Mapping[str, str] | None = None) -> None:
        self._key = (key or "").strip() or None
        self._headers: dict[str, str] = {}
        self._bad_header = ""
        self._give_reasons: set[str] = set()  # the models whose replies have had a finish reason
        try:
            self._headers = filled_in(headers or {})
        except RetinueError as error:
            self._bad_header = str(error)
        self._point_at(base_url)
        self._negotiator = Negotiator(self._respond, self._dialect_of)
        self._client: Any = None
        self._has_connected = False
        self._refused_replies: set[int] = set()

    def _point_at(self, base_url: str) -> None:
        self._base_url = base_url.strip()
        self._host = network.host_of(self._base_url)
        self._errors = ErrorFactory(self._host, self._key, self.wire, secrets_in(self._headers))

    @abstractmethod
    def _open_client(self, **options: Any) -> Any: ...

    @abstractmethod
    def _prepare(self, request: Request, listener: Listener) -> tuple[bytes, Assembler]:
        """Build the request's body, and the assembler for its reply."""

    def _note_refusal(self, model: str, refusal: str) -> None:  # noqa: B027
        """Note an option that this model refuses, so that `_prepare` leaves it out."""

    async def respond(self, request: Request, listener: Listener) -> Response:
        return await self._negotiator.respond(request, listener)

    def _dialect_of(self, model: str) -> Dialect:
        """Choose by the model's name too, since a gateway passes a schema on as it is."""
        if "gemini" in model.lower() or self._host.startswith("generativelanguage."):
            return Dialect.SIMPLEST
        return Dialect.CLAUDE if self.wire is Wire.MESSAGES or "claude" in model.lower() else Dialect.USUAL

    async def _respond(self, request: Request, listener: Listener) -> Response:
        """Ask for one reply. If the server refuses an optional part of this format, ask again without it."""
        content, reply = self._prepare(self._without_refused(request), listener)
        images = [image for entry in request.history for image in entry.images]
        size = len(content) + sum(_IMAGE_TOKENS * BYTES_PER_TOKEN - len(image.data) for image in images)
        while True:
            try:
                await self._exchange(content, reply, request.idle_timeout)
                if reply.finished:
                    self._give_reasons.add(request.model)
                elif request.model in self._give_reasons:
                    reply.note_missing_reason()
                return reply.finish(request.history, size, request.tools)
            except ProviderError as error:
                if reply.begun:
                    error.partial = reply.partial(size)
                if error.kind is not ErrorKind.REJECTED or not error.said:
                    raise
                refusal = str(error).lower()
                if self.unwanted_reasoning.search(refusal):
                    self._refused_replies.update(map(_identity, request.history))
                else:
                    self._note_refusal(request.model, refusal)
                refused = content
                content, reply = self._prepare(self._without_refused(request), listener)
                if content == refused:
                    raise

    async def answers(self) -> bool:
        try:
            async with asyncio.timeout(network.CONNECT_TIMEOUT):
                options = self._options(network.CONNECT_TIMEOUT)
                await self._sdk().get(self.models_path, cast_to=httpx2.Response, options=options)
        except self.sdk.APIStatusError as error:  # a refusal is an answer, unless a gateway gives it for a dead server
            return error.status_code not in GATEWAY_STATUSES
        except (TimeoutError, ProviderError, self.sdk.APIConnectionError, *network.ERRORS):
            return False
        return True

    async def models(self) -> list[str]:
        response = await self._send("get", self.models_path, LIST_TIMEOUT)
        names = listing.names_in(response.text)
        if names is None:
            raise self._errors.not_a_completion(response.text)
        return names

    async def close(self) -> None:
        client = self._client
        self._client = None
        if client:
            await client.close()

    def _without_refused(self, request: Request) -> Request:
        if not self._refused_replies:
            return request
        refused = self._refused_replies
        history = [without_native(entry) if _identity(entry) in refused else entry for entry in request.history]
        return dataclasses.replace(request, history=history)

    async def _exchange(self, content: bytes, reply: Assembler, idle_timeout: float) -> None:
        response = await self._post(content, idle_timeout)
        async with contextlib.aclosing(self._body_of(response)) as body, contextlib.aclosing(response):
            await StreamReader(reply, self._errors, idle_timeout).read(body)

    async def _post(self, content: bytes, idle_timeout: float) -> httpx2.Response:
        return await self._send("post", self.path, idle_timeout, content=content, stream=True)

    async def _send(self, method: str, path: str, timeout: float, **arguments: Any) -> httpx2.Response:
        # Connecting must give up first, or an unreachable server would pass for a silent one.
        options = self._options(min(network.CONNECT_TIMEOUT, timeout * 0.9))
        try:
            async with Stopwatch().timeout(lambda: timeout):
                send = getattr(self._sdk(), method)
                return await self._deliver(lambda: send(path, cast_to=httpx2.Response, options=options, **arguments))
        except self.sdk.APIStatusError as error:
            failure = self._errors.reported(error.status_code, error.response.text, error.response.headers)
        except (self.sdk.APIConnectionError, *network.ERRORS) as error:
            reason = network.why_unreachable(error)
            failure = self._errors.unreachable(reason) if reason else self._errors.cut()
        except TimeoutError:
            failure = self._errors.silent(timeout)
        raise failure  # out here it has no context, which could quote the key in a logged traceback

    async def _deliver(self, send: Callable[[], Awaitable[httpx2.Response]]) -> httpx2.Response:
        """Send, and once more if a reused connection was closing, as llama.cpp's is after every stream."""
        may_be_kept = self._has_connected
        try:
            response = await send()
        except (self.sdk.APIConnectionError, *network.ERRORS) as error:
            if not may_be_kept or network.why_unreachable(error):
                raise
            response = await send()
        self._has_connected = True
        return response

    async def _body_of(self, response: httpx2.Response) -> AsyncGenerator[bytes]:
        try:
            async for data in response.aiter_bytes():
                yield data
        except (self.sdk.APIConnectionError, *network.ERRORS):
            raise ConnectionError from None

    def _authorization(self) -> dict[str, object]:
        return {"Authorization": f"Bearer {self._key}" if self._key else self.sdk.omit}

    def _options(self, connect_timeout: float) -> dict[str, object]:
        given = {name.lower() for name in self._headers}
        own = {name: value for name, value in self._authorization().items() if name.lower() not in given}
        return {
            "headers": own | self._headers,
            # To this transport, "pool" is the bound that takes in looking up the name.
            "timeout": httpx2.Timeout(None, connect=connect_timeout, pool=connect_timeout),
        }

    def _sdk(self) -> Any:
        if not self._host:
            raise ProviderError(
                ErrorKind.REJECTED, "base_url must be a whole address, such as http://localhost:8080/v1."
            )
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise ProviderError(ErrorKind.KEY, f"The key for {self._host} has a character that no key has.")
        if self._bad_header:
            raise ProviderError(ErrorKind.CREDENTIALS, f"{self._bad_header} Set it where the engine starts.")
        if self._client is None:
            http = self.sdk.DefaultAioHttpClient(
                verify=network.ssl_context(),
                limits=httpx2.Limits(max_connections=0),  # to aiohttp, 0 is no limit and None is 100
                follow_redirects=False,  # one would take the conversation to another endpoint
            )
            self._client = self._open_client(
                api_key="set per request", base_url=self._base_url, max_retries=0, http_client=http
            )
        return self._client


def _identity(entry: Entry) -> int:
    return hash(repr([entry.native, *(call.native for call in entry.calls)]))
