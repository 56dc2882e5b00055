"""The sockets on which a sandbox's connections reach its gateway."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import closing, suppress

from desktop_app.workspace.sandbox.proxy.addresses import Host
from desktop_app.workspace.sandbox.proxy.connecting import Stream
from desktop_app.workspace.sandbox.proxy.gateway import Gateway

log = logging.getLogger(__name__)
PROXY = Host("127.0.0.1", 0)  # the kernel picks the port
_MOST_CONNECTIONS = 128  # more wait, so that no command uses up the engine's file descriptors
_RETRY_SECONDS = 1.0

Binder = Callable[[list[Host]], dict[Host, socket.socket]]  # leaves out a place that cannot be had


class Listeners:
    """Accepts connections, on the latest gateway's event loop. `open` and `close` may be called from any thread."""

    def __init__(self, bind: Binder) -> None:
        self._bind = bind
        self._sockets: dict[Host, socket.socket] = {}
        self._serving: set[asyncio.Task[None]] = set()
        self._gateway: Gateway | None = None

    def open(self, gateway: Gateway, ports: list[Host]) -> int:
        """Listen for the proxy and at these addresses, and return the proxy's port."""
        if missing := [place for place in (PROXY, *ports) if place not in self._sockets]:
            self._sockets = self._sockets | self._bind(missing)
        if PROXY not in self._sockets:
            raise OSError("the proxy found no port")
        self._gateway = gateway
        gateway.loop.call_soon_threadsafe(self._listen)
        return int(self._sockets[PROXY].getsockname()[1])

    def close(self) -> None:
        if self._gateway is not None:
            with suppress(RuntimeError):  # its loop has closed
                self._gateway.loop.call_soon_threadsafe(self._stop)
                return
        for listener in self._sockets.values():
            listener.close()

    def _listen(self) -> None:
        for place, listener in self._sockets.items():
            listener.setblocking(False)
            asyncio.get_running_loop().add_reader(listener, self._accept, place, listener)

    def _pause(self) -> None:
        for listener in self._sockets.values():
            asyncio.get_running_loop().remove_reader(listener)

    def _stop(self) -> None:
        self._pause()
        for listener in self._sockets.values():
            listener.close()
        self._sockets = {}
        for task in self._serving:
            task.cancel()

    def _accept(self, place: Host, listener: socket.socket) -> None:
        try:
            accepted, _ = listener.accept()
        except (BlockingIOError, ConnectionAbortedError):
            return
        except OSError:  # out of descriptors, and the listener stays readable
            self._pause()
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._listen)
            return
        task = asyncio.create_task(self._serve(place, accepted))
        self._serving.add(task)
        task.add_done_callback(self._forget)
        if len(self._serving) >= _MOST_CONNECTIONS:
            self._pause()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._serving.remove(task)
        if len(self._serving) == _MOST_CONNECTIONS - 1:
            self._listen()

    async def _serve(self, place: Host, accepted: socket.socket) -> None:
        assert self._gateway
        client = Stream(*await asyncio.open_connection(sock=accepted))
        try:
            with closing(client.writer), suppress(OSError):
                await (self._gateway.proxy(client) if place == PROXY else self._gateway.forward(client, place))
        except Exception:
            log.exception("The proxy dropped a connection")


def bind_here(places: list[Host]) -> dict[Host, socket.socket]:
    """Listen on the host's own loopback, for a sandbox that shares it."""
    return {place: socket.create_server((place.name, place.port or 0)) for place in places}
