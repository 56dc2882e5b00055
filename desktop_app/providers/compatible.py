"""Any Chat Completions server, through the raw streaming path of the OpenAI SDK."""

import asyncio
import contextlib
import functools
import os
import ssl
from collections.abc import AsyncGenerator

import aiohttp
import httpx2
import openai

from desktop_app.providers.chat.failures import Failures
from desktop_app.providers.chat.reply import ReplyAssembler
from desktop_app.providers.chat.request import encode_request
from desktop_app.providers.chat.stream import StreamReader
from desktop_app.providers.protocol import Listener, ProviderError, Request, Response, Trouble
from desktop_app.providers.stopwatch import Stopwatch

CONNECT_TIMEOUT = 10.0

# The SDK's transport passes some of aiohttp's errors on as they are.
_NETWORK_ERRORS = (openai.APIConnectionError, httpx2.HTTPError, aiohttp.ClientError, aiohttp.http.HttpProcessingError)
_CONNECT_ERRORS = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)
_GATEWAY_STATUSES = (502, 503, 504)

_ssl_context = functools.cache(httpx2.create_ssl_context)  # loading the certificates blocks, so it is done once


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The SDK's own take in the OPENAI_* variables, which were set for another endpoint."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "retinue"}


class CompatibleProvider:
    def __init__(self, base_url: str, key: str | None) -> None:
        self._base_url = base_url.strip()
        self._key = (key or "").strip() or None
        self._host = _host_of(self._base_url)
        self._failures = Failures(self._host, self._key)
        self._client: _Client | None = None

    async def respond(self, request: Request, listener: Listener) -> Response:
        content = encode_request(request, self._host)
        response = await self._post(content, request.idle_timeout)
        reply = ReplyAssembler(listener)
        async with contextlib.aclosing(_body_of(response)) as body, contextlib.aclosing(response):
            await StreamReader(reply, self._failures, request.idle_timeout).read(body)
        return reply.finish(request.history, len(content))

    async def answers(self) -> bool:
        try:
            async with asyncio.timeout(CONNECT_TIMEOUT):
                await self._sdk().get("/models", cast_to=httpx2.Response, options=self._options(CONNECT_TIMEOUT))
        except openai.APIStatusError as error:  # a refusal is an answer, unless a gateway gives it for a dead server
            return error.status_code not in _GATEWAY_STATUSES
        except (TimeoutError, ProviderError, *_NETWORK_ERRORS):
            return False
        return True

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    async def _post(self, content: bytes, idle_timeout: float) -> httpx2.Response:
        # Connecting must give up first, or an unreachable server would pass for a silent one.
        options = self._options(min(CONNECT_TIMEOUT, idle_timeout * 0.9))
        try:
            async with Stopwatch().timeout(idle_timeout):
                return await self._sdk().post(
                    "/chat/completions",
                    cast_to=httpx2.Response,
                    content=content,
                    options=options,
                    stream=True,
                )
        except openai.APIStatusError as error:
            failure = self._failures.reported(error.status_code, error.response.text, error.response.headers)
        except _NETWORK_ERRORS as error:
            reason = _why_unreachable(error)
            failure = self._failures.unreachable(reason) if reason else self._failures.cut()
        except TimeoutError:
            failure = self._failures.silent(idle_timeout)
        raise failure  # out here it has no context, which could quote the key in a logged traceback

    def _options(self, connect_timeout: float) -> openai.RequestOptions:
        return {
            "headers": {"Authorization": f"Bearer {self._key}" if self._key else openai.omit},
            # To this transport, "pool" is the bound that takes in looking up the name.
            "timeout": httpx2.Timeout(None, connect=connect_timeout, pool=connect_timeout),
        }

    def _sdk(self) -> _Client:
        if not self._host:
            raise ProviderError(Trouble.REJECTED, "base_url must be a whole address, such as http://localhost:8080/v1.")
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise ProviderError(Trouble.KEY, f"The key for {self._host} has a character that no key has.")
        if self._client is None:
            http = openai.DefaultAioHttpClient(
                verify=_ssl_context(),
                limits=httpx2.Limits(max_connections=0),  # to aiohttp, 0 is no limit and None is 100
                follow_redirects=False,  # one would take the conversation to another endpoint
            )
            self._client = _Client(api_key="set per request", base_url=self._base_url, max_retries=0, http_client=http)
        return self._client


def _host_of(base_url: str) -> str:
    """The host and port, or nothing if this is no web address."""
    try:
        url = httpx2.URL(base_url)
    except httpx2.InvalidURL:
        return ""
    return url.netloc.decode() if url.scheme in ("http", "https") and (url.port or 0) < 2**16 else ""


async def _body_of(response: httpx2.Response) -> AsyncGenerator[bytes]:
    try:
        async for data in response.aiter_bytes():
            yield data
    except _NETWORK_ERRORS:
        raise ConnectionError from None


def _why_unreachable(error: BaseException) -> str | None:
    """None if a connection was made. The SDK calls a dropped one a timeout, so only aiohttp's own error tells."""
    while not isinstance(error, _CONNECT_ERRORS):
        if error.__cause__ is None:
            return None
        error = error.__cause__
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered with HTTP {error.status}"
    if isinstance(error, aiohttp.ConnectionTimeoutError):
        return "connecting timed out"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its name could not be looked up"
    if isinstance(error.os_error, ssl.SSLError):
        return f"no secure connection could be made ({error.os_error.reason})"
    return os.strerror(error.errno) if error.errno else "connecting failed"
