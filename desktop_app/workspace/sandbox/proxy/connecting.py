"""Opens the connection that a policy has allowed: to the checked addresses, or through the user's own proxy."""

import asyncio
import base64
import ipaddress
import os
import socket
import struct
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import SplitResult, unquote, urlsplit

import aiohappyeyeballs
import h11

from desktop_app.workspace.sandbox.proxy.addresses import Host
from desktop_app.workspace.sandbox.proxy.policy import Route

CHUNK = 1 << 16
_NEXT_ADDRESS_SECONDS = 0.25
_PROXY_PORTS = {"http": 80, "https": 443, "socks": 1080, "socks5": 1080, "socks5h": 1080}


@dataclass(frozen=True, slots=True)
class Stream:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def send(self, data: bytes | None) -> None:
        self.writer.write(data or b"")
        await self.writer.drain()

    async def next_event(self, connection: h11.Connection) -> object:
        while (event := connection.next_event()) is h11.NEED_DATA:
            connection.receive_data(await self.reader.read(CHUNK))
        return event


def upstream_for(target: Host, route: Route, scheme: str, fallback: str | None) -> SplitResult | None:
    """Find the user's proxy for a host. `fallback` is the one in their tools' files. Loopback never has one."""
    proxies = urllib.request.getproxies()
    url = proxies.get(scheme) or proxies.get("all") or fallback
    if not url or any(address.is_loopback for address in route.addresses) or _is_exempt(target, route):
        return None
    with suppress(ValueError):
        proxy = urlsplit(url if "://" in url else f"http://{url}")
        if proxy.scheme in _PROXY_PORTS and proxy.hostname and proxy.port != 0:
            return proxy
    raise ConnectionError("the user's own proxy is not set to an http, https or socks5 address")


def _is_exempt(target: Host, route: Route) -> bool:
    entries = (os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or "").replace(",", " ").split()
    for entry in entries:
        with suppress(ValueError):
            network = ipaddress.ip_network(entry, strict=False)
            if any(address in network for address in route.addresses):
                return True
        with suppress(ValueError):
            host = Host.parse(entry.removeprefix("*").removeprefix("."))
            if host.covers(target) or Host(f"*.{host.name}", host.port).covers(target):
                return True
    return "*" in entries


async def connect_directly(target: Host, route: Route) -> Stream:
    if not route.addresses:
        raise ConnectionError("its name could not be looked up")
    assert target.port
    families = {4: socket.AF_INET, 6: socket.AF_INET6}
    places: list[aiohappyeyeballs.AddrInfoType] = [
        (families[address.version], socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (str(address), target.port))
        for address in route.addresses
    ]
    connected = await aiohappyeyeballs.start_connection(places, happy_eyeballs_delay=_NEXT_ADDRESS_SECONDS)
    return Stream(*await asyncio.open_connection(sock=connected))


async def connect_to_proxy(proxy: SplitResult) -> Stream:
    port = proxy.port or _PROXY_PORTS[proxy.scheme]
    try:
        return Stream(*await asyncio.open_connection(proxy.hostname, port, ssl=proxy.scheme == "https" or None))
    except OSError as error:
        raise ConnectionError(f"the user's own proxy does not answer ({error.strerror or error})") from None


async def tunnel_through(proxy: SplitResult, target: Host) -> Stream:
    """Open a tunnel through the user's proxy. The target is given by name, since that proxy's rules go by names."""
    stream = await connect_to_proxy(proxy)
    try:
        await (_ask_socks if proxy.scheme.startswith("socks") else _ask_http)(stream, proxy, target)
    except (EOFError, asyncio.LimitOverrunError, h11.ProtocolError, ValueError):
        stream.writer.close()
        raise ConnectionError("the user's own proxy gave no answer that could be read") from None
    except BaseException:
        stream.writer.close()
        raise
    return stream


def proxy_login(proxy: SplitResult) -> list[tuple[bytes, bytes]]:
    if proxy.username is None:
        return []
    login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
    return [(b"Proxy-Authorization", b"Basic " + base64.b64encode(login.encode()))]


async def _ask_http(stream: Stream, proxy: SplitResult, target: Host) -> None:
    connection = h11.Connection(h11.CLIENT)
    headers = [(b"Host", str(target).encode()), *proxy_login(proxy)]
    await stream.send(connection.send(h11.Request(method="CONNECT", target=str(target), headers=headers)))
    connection.receive_data(await stream.reader.readuntil(b"\r\n\r\n"))  # what follows is the tunnel's
    answer = connection.next_event()
    if not isinstance(answer, h11.Response):
        raise EOFError
    if answer.status_code // 100 != 2:
        raise ConnectionError(f"the user's own proxy answered {answer.status_code}")


async def _ask_socks(stream: Stream, proxy: SplitResult, target: Host) -> None:
    """SOCKS 5, as in RFC 1928 and, for the login, RFC 1929."""

    def counted(text: str | None) -> bytes:
        encoded = unquote(text or "").encode()
        return bytes([len(encoded)]) + encoded

    read = stream.reader.readexactly
    await stream.send(b"\5\2\0\2" if proxy.username else b"\5\1\0")
    _, refused = await read(2)
    if refused == 2:
        await stream.send(b"\1" + counted(proxy.username) + counted(proxy.password))
        _, refused = await read(2)
    if refused:
        raise ConnectionError("the user's own proxy refused its login")
    await stream.send(b"\5\1\0\3" + counted(target.name) + struct.pack("!H", target.port))
    _, failure, _, kind = await read(4)
    if failure:
        raise ConnectionError(f"the user's own proxy answered with SOCKS error {failure}")
    await read(({1: 4, 4: 16}.get(kind) or (await read(1))[0]) + 2)
