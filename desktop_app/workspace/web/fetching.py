"""Gets a URL through a sandbox's gateway, so that the proxy's rules and record cover each request and redirect."""

import asyncio
import socket
from contextlib import closing, suppress
from dataclasses import dataclass

import h11
import httpx2

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.sandbox.proxy.connecting import Stream
from desktop_app.workspace.sandbox.proxy.gateway import Gateway

LARGEST_PAGE = 5_000_000  # bytes
TIME_LIMIT = 60
_MOST_REDIRECTS = 10
_QUOTED = 300  # characters of an error's page
_HEADERS = {
    "User-Agent": "Retinue",
    "Accept": "text/markdown, text/html;q=0.9, */*;q=0.8",
    "Accept-Encoding": "identity",
}
_TOO_LARGE = f"The page is larger than {LARGEST_PAGE // 10**6} MB. Download it with a command."


@dataclass(frozen=True, slots=True)
class Page:
    url: str  # after any redirects
    content: bytes
    media_type: str = ""
    charset: str | None = None
    redirected: bool = False


async def fetch(gateway: Gateway, url: str) -> Page:
    if not url.lower().startswith(("http://", "https://")):
        raise RetinueError(f"{url} does not start with https:// or http://. For a file, use read_file.")
    try:
        async with (
            asyncio.timeout(TIME_LIMIT),
            httpx2.AsyncClient(transport=_GatewayTransport(gateway), headers=_HEADERS, trust_env=False) as client,
        ):
            request = client.build_request("GET", url)
            for hops in range(_MOST_REDIRECTS + 1):
                response = await client.send(request, stream=True)
                if response.next_request is None:
                    return await _page_of(response, redirected=hops > 0)
                request = response.next_request
    except TimeoutError:
        raise RetinueError(f"{url} did not answer within {TIME_LIMIT} seconds.") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, h11.ProtocolError, OSError, ValueError) as error:
        raise RetinueError(f"{url} could not be read: {error}") from None
    raise RetinueError(f"{url} redirects more than {_MOST_REDIRECTS} times.")


async def _page_of(response: httpx2.Response, *, redirected: bool) -> Page:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > LARGEST_PAGE:  # a server may compress it unasked
            raise RetinueError(_TOO_LARGE)
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if not response.is_success:
        said = content.decode(errors="replace").strip() if media_type.endswith(("/plain", "json")) else ""
        raise RetinueError(f"{response.url} gave {response.status_code}: {(said or response.reason_phrase)[:_QUOTED]}")
    return Page(str(response.url), bytes(content), media_type, response.charset_encoding, redirected)


class _GatewayTransport(httpx2.AsyncBaseTransport):
    """Hands each request to the gateway over a pair of sockets, so that no port is opened."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        near, far = socket.socketpair()
        client = Stream(*await asyncio.open_connection(sock=near))
        with closing(client.writer):
            served = Stream(*await asyncio.open_connection(sock=far))
            serving = asyncio.create_task(self._serve(served))
            try:
                return await _exchange(client, request)
            finally:
                serving.cancel()
                served.writer.transport.abort()
                await asyncio.wait([serving])
                if not serving.cancelled():
                    serving.result()  # a visit that could not be recorded is the engine's error

    async def _serve(self, stream: Stream) -> None:
        with closing(stream.writer), suppress(OSError):
            await self._gateway.proxy(stream)


async def _exchange(stream: Stream, request: httpx2.Request) -> httpx2.Response:
    connection = h11.Connection(h11.CLIENT)
    target = request.url.raw_scheme + b"://" + request.url.netloc + request.url.raw_path
    await stream.send(connection.send(h11.Request(method="GET", target=target, headers=request.headers.raw)))
    await stream.send(connection.send(h11.EndOfMessage()))
    head = None
    body = bytearray()
    while not isinstance(event := await stream.next_event(connection), h11.EndOfMessage | h11.ConnectionClosed):
        if isinstance(event, h11.Response):
            head = event
        elif isinstance(event, h11.Data):
            body += event.data
        if len(body) > LARGEST_PAGE:
            raise RetinueError(_TOO_LARGE)
    if head is None:
        raise ConnectionError("the connection was closed")
    return httpx2.Response(
        head.status_code,
        headers=list(head.headers),
        stream=httpx2.ByteStream(bytes(body)),
        extensions={"reason_phrase": head.reason},
    )
