"""The way to a server with a URL, and what its HTTP statuses say about a request. Importing this is slow."""

import contextlib
import shlex
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import httpx2
from mcp.client.streamable_http import MCP_SESSION_ID, streamable_http_client

from desktop_app.config.programs import McpServer
from desktop_app.mcp.oauth import Account
from desktop_app.workspace.process.piped import LONGEST_LINE
from desktop_app.workspace.sandbox.proxy.gateway import Gateway
from desktop_app.workspace.sandbox.proxy.listeners import Listeners, bind_here

_CONNECT_SECONDS = 10
_SHORTEST_TOKEN = 16
_TIMEOUTS = (408, 499)  # by which a gateway gives up on a request that it may have passed on
_SAME_REQUEST_ELSEWHERE = (307, 308)


@dataclass(slots=True)
class Exchange:
    """The HTTP answers to one MCP request. The MCP package reports a 401 and a 504 as the same error."""

    statuses: list[int] = field(default_factory=list)
    had_session: bool = False

    @property
    def status(self) -> int:
        return self.statuses[-1] if self.statuses else 0

    @property
    def status_line(self) -> str:
        return f"HTTP {self.status} {httpx2.codes.get_reason_phrase(self.status)}".rstrip()

    @property
    def was_turned_away(self) -> bool:
        """Tell whether every answer so far, if there is any, shows that nothing ran."""
        return all(
            (400 <= status < 500 and status not in _TIMEOUTS) or status in _SAME_REQUEST_ELSEWHERE
            for status in self.statuses
        )


_exchange: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


@contextlib.contextmanager
def watching() -> Iterator[Exchange]:
    """Collect the answers to what this task sends. The package posts each message in its sender's context."""
    exchange = Exchange()
    token = _exchange.set(exchange)
    try:
        yield exchange
    finally:
        _exchange.reset(token)


class Remote:
    def __init__(
        self, name: str, server: McpServer, gateway: Gateway | None, key: str | None, hide: Callable[[str], None]
    ) -> None:
        """Take the `key` of the stored sign-ins, if one may apply, and what to `hide` each token from the log with."""
        self._name = name
        self._server = server
        self._gateway = gateway
        self._key = key
        self._hide = hide
        self._tokens: set[str] = set()

    @property
    def how_to_get_in(self) -> str:
        signing_in = f"sign in with `retinue mcp login {shlex.quote(self._name)}`, or under Settings > Programs"
        if self._server.has_own_login:
            return "check the token in its Authorization header"
        return f"check its headers, or {signing_in}" if self._server.headers else signing_in

    def without_tokens(self, text: str) -> str:
        for token in self._tokens:
            text = text.replace(token, "[key]")
        return text

    async def transport(self, stack: contextlib.AsyncExitStack) -> Any:
        server = self._server
        proxy = auth = None
        if self._gateway:
            listeners = stack.enter_context(contextlib.closing(Listeners(bind_here)))
            proxy = f"http://127.0.0.1:{listeners.open(self._gateway, [])}"
        if self._key:
            auth = await Account(server, self._key).for_requests()
        http = httpx2.AsyncClient(
            headers=server.headers,
            auth=auth,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            proxy=proxy,
            event_hooks={"response": [self._note]},
        )
        await stack.enter_async_context(http)
        return streamable_http_client(
            server.url or "", http_client=http, max_sse_event_size=LONGEST_LINE, keep_open_on_network_error=True
        )

    async def _note(self, response: httpx2.Response) -> None:
        request = response.request
        token = request.headers.get("Authorization", "").rpartition(" ")[2]
        if len(token) >= _SHORTEST_TOKEN:
            self._tokens.add(token)
            self._hide(token)
        if request.method == "POST" and (exchange := _exchange.get()):
            exchange.statuses.append(response.status_code)
            exchange.had_session = MCP_SESSION_ID in request.headers
