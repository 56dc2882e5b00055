"""Serves a sandbox's connections: as an HTTP proxy, or as a port that leads straight to a named address."""

import asyncio
import http
import ssl
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit

import h11

from desktop_app.common.threads import in_daemon_thread
from desktop_app.workspace.sandbox.proxy import connecting, policy
from desktop_app.workspace.sandbox.proxy.addresses import LOOPBACK, Host, own_networks
from desktop_app.workspace.sandbox.proxy.connecting import CHUNK, Stream
from desktop_app.workspace.sandbox.proxy.policy import Policy, Refusal, Route

_CONNECT_SECONDS = 30
_LINGER_SECONDS = 2
_OF_ONE_HOP = {b"connection", b"keep-alive", b"proxy-authorization", b"proxy-connection", b"te", b"upgrade"}
_FRAMING = {b"content-length", b"transfer-encoding"}

Headers = list[tuple[bytes, bytes]]


@dataclass(frozen=True, slots=True)
class ConnectionAttempt:
    target: Host
    verdict: Route | Refusal
    failure: str = ""  # why an allowed host was not reached


class _NotServedError(Exception):
    def __init__(self, status: http.HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def explain(target: Host, refusal: Refusal) -> str:
    if not refusal.local:
        return f"{refusal.needed} is not an allowed host"
    where = "on this machine or its local network, and no person has named that address and port"
    return f"{target} is {where}" if target == refusal.needed else f"{target} leads to {refusal.needed}, {where}"


class Gateway:
    """The proxy for one sandbox. Make it on the event loop that is to serve it, where both callbacks then run.

    The policy is read for each connection, so what a person allows holds at once.
    """

    def __init__(
        self,
        read_policy: Callable[[], Policy],
        on_visit: Callable[[ConnectionAttempt], None],
        tools_proxy: str | None = None,
    ) -> None:
        self._read_policy = read_policy
        self._on_visit = on_visit
        self.tools_proxy = tools_proxy  # the one in the user's settings files
        self.ports = read_policy().ports
        self.loop = asyncio.get_running_loop()

    async def forward(self, client: Stream, target: Host) -> None:
        if target.addresses[0] in LOOPBACK:  # the server may listen on only one of the two
            target = Host("localhost", target.port)
        with suppress(_NotServedError):
            server, _ = await self._open(target, None)
            with closing(server.writer):
                await _splice(client, server)

    async def proxy(self, client: Stream) -> None:
        """Answer one request."""
        connection = h11.Connection(h11.SERVER)
        try:
            request = await client.next_event(connection)
            if isinstance(request, h11.Request):
                await (self._tunnel if request.method == b"CONNECT" else self._relay)(client, connection, request)
        except _NotServedError as error:
            await _refuse(client, connection, error.status, str(error))
        except (h11.RemoteProtocolError, ValueError):
            await _refuse(client, connection, http.HTTPStatus.BAD_REQUEST, "it takes CONNECT, or a whole http URL")

    async def _tunnel(self, client: Stream, connection: h11.Connection, request: h11.Request) -> None:
        target = Host.parse(request.target.decode())
        if target.port is None or target.name.startswith("*"):
            raise ValueError(target)
        if not isinstance(await client.next_event(connection), h11.EndOfMessage):
            raise ValueError("a body")
        server, _ = await self._open(target, "https")
        with closing(server.writer):
            await client.send(connection.send(h11.Response(status_code=200, reason=b"OK", headers=[])))
            await server.send(connection.trailing_data[0])
            await _splice(client, server)

    async def _relay(self, client: Stream, connection: h11.Connection, request: h11.Request) -> None:
        url = urlsplit(request.target.decode())
        target = Host.of_url(url.geturl())
        server, upstream = await self._open(target, url.scheme)
        # The URL alone says where it goes, or one allowed name would open every site on a shared server.
        authority = str(target if url.port else Host(target.name))
        path = request.target.decode()[len(f"{url.scheme}://{url.netloc}") :].partition("#")[0]
        path = path if path.startswith("/") else f"/{path}"
        headers = [(b"Host", authority.encode()), *_passed_on(request, b"host")]
        if upstream:
            path = f"http://{authority}{path}"
            headers += connecting.proxy_login(upstream)
        onward = h11.Connection(h11.CLIENT)
        with closing(server.writer):
            try:
                if url.scheme == "https":
                    context = await in_daemon_thread(ssl.create_default_context)
                    await server.writer.start_tls(context, server_hostname=target.name)
                await server.send(onward.send(h11.Request(method=request.method, target=path, headers=headers)))
                await _exchange(client, connection, server, onward)
            except (OSError, h11.ProtocolError) as error:
                reason = f"the exchange with {target} broke off ({error})"
                raise _NotServedError(http.HTTPStatus.BAD_GATEWAY, reason) from None
        await _linger(client)

    async def _open(self, target: Host, scheme: str | None) -> tuple[Stream, SplitResult | None]:
        """Connect if the policy allows. Also returns the user's proxy, if that is what awaits a plain request."""
        rules = self._read_policy()
        verdict = await in_daemon_thread(lambda: rules.decide(target, policy.look_up, own_networks()))
        if isinstance(verdict, Refusal):
            self._on_visit(ConnectionAttempt(target, verdict))
            raise _NotServedError(http.HTTPStatus.FORBIDDEN, explain(target, verdict))
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                server, upstream = await self._connect(target, verdict, scheme)
        except OSError as error:
            failure = str(error) or "it did not answer in time"
            self._on_visit(ConnectionAttempt(target, verdict, failure))
            raise _NotServedError(http.HTTPStatus.BAD_GATEWAY, f"{target} is allowed, but {failure}") from None
        try:
            self._on_visit(ConnectionAttempt(target, verdict))  # before a byte passes, so none goes unrecorded
        except BaseException:
            server.writer.close()
            raise
        return server, upstream

    async def _connect(self, target: Host, route: Route, scheme: str | None) -> tuple[Stream, SplitResult | None]:
        upstream = connecting.upstream_for(target, route, scheme, self.tools_proxy) if scheme else None
        if upstream is None:
            return await connecting.connect_directly(target, route), None
        if scheme == "http" and upstream.scheme.startswith("http"):  # many allow CONNECT to port 443 alone
            return await connecting.connect_to_proxy(upstream), upstream
        return await connecting.tunnel_through(upstream, target), None


def _passed_on(message: h11.Request | h11.Response, *dropped: bytes) -> Headers:
    fields = dict(message.headers)
    listed = {name.strip() for name in fields.get(b"connection", b"").lower().split(b",")}
    left_out = {*_OF_ONE_HOP, *(listed - _FRAMING), *dropped}
    if b"transfer-encoding" in fields:
        left_out.add(b"content-length")
    kept = [(name, value) for name, value in message.headers.raw_items() if name.lower() not in left_out]
    return [*kept, (b"Connection", b"close")]


async def _exchange(client: Stream, connection: h11.Connection, server: Stream, onward: h11.Connection) -> None:
    """Pass the request's body up and the response down, at once, since a server may answer before it has read."""

    async def upload() -> None:
        while isinstance(event := await client.next_event(connection), h11.Data | h11.EndOfMessage):
            with suppress(OSError):  # the answer says why it stopped reading
                await server.send(onward.send(event))
            if isinstance(event, h11.EndOfMessage):
                break

    async def download() -> None:
        while not isinstance(event := await server.next_event(onward), h11.EndOfMessage):
            if isinstance(event, h11.Response):
                event = h11.Response(status_code=event.status_code, reason=event.reason, headers=_passed_on(event))
            if not isinstance(event, h11.Response | h11.InformationalResponse | h11.Data):
                raise ConnectionError("it closed the connection")
            await client.send(connection.send(event))
        await client.send(connection.send(h11.EndOfMessage()))

    await _side_by_side(download(), upload(), needs_both=False)


async def _splice(client: Stream, server: Stream) -> None:
    async def copy(source: Stream, sink: Stream) -> None:
        while chunk := await source.reader.read(CHUNK):
            await sink.send(chunk)
        if sink.writer.can_write_eof():
            sink.writer.write_eof()
        else:
            sink.writer.close()

    await _side_by_side(copy(server, client), copy(client, server), needs_both=True)


async def _side_by_side(first: Awaitable[None], second: Awaitable[None], *, needs_both: bool) -> None:
    """Run two until the first has ended, or both. An error in either ends the other."""
    tasks = [asyncio.ensure_future(first), asyncio.ensure_future(second)]
    try:
        for ended in asyncio.as_completed(tasks):
            await ended
            if tasks[0].done() and not needs_both:
                return tasks[0].result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _refuse(client: Stream, connection: h11.Connection, status: http.HTTPStatus, reason: str) -> None:
    """Send an error. The status line holds the reason too, as most clients print no more of a refused CONNECT."""
    if connection.our_state not in (h11.IDLE, h11.SEND_RESPONSE):
        return
    sentence = " ".join(f"Retinue's proxy: {reason}".split()).encode("ascii", "replace")
    headers = [("Content-Type", "text/plain"), ("Content-Length", str(len(sentence) + 1)), ("Connection", "close")]
    await client.send(connection.send(h11.Response(status_code=status.value, reason=sentence, headers=headers)))
    with suppress(h11.LocalProtocolError):  # the answer to HEAD has no body
        await client.send(connection.send(h11.Data(data=sentence + b"\n")))
    await _linger(client)


async def _linger(client: Stream) -> None:
    """Read what the client still sends. Closing on unread data would reset the connection, and lose the answer."""
    client.writer.write_eof()
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while await client.reader.read(CHUNK):
                pass
