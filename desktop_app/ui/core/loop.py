"""The window's event loop, and its way onto a thread."""

import collections
import contextlib
import socket
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import qasync
from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from desktop_app.client.session import then_closing
from desktop_app.common.threads import in_daemon_thread

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


async def in_thread(
    work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Run blocking work on a daemon thread, and close any database connection that it opened."""
    return await in_daemon_thread(lambda: then_closing(work, *args, **kwargs))


class WindowLoop(qasync.QEventLoop):  # type: ignore[misc]
    """qasync's loop, woken from other threads through a socket, so that only the UI thread ever calls into Qt."""

    def __init__(self, app: QApplication, *, already_running: bool = False) -> None:
        super().__init__(app, already_running=already_running)
        self._from_threads: collections.deque[tuple[Callable[..., object], tuple[Any, ...]]] = collections.deque()
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_reader.setblocking(False)
        self._wake_writer.setblocking(False)
        self._wake_notifier = QSocketNotifier(self._wake_reader.fileno(), QSocketNotifier.Type.Read)
        self._wake_notifier.activated.connect(self._schedule_from_threads)

    def call_soon_threadsafe(self, callback: Callable[..., object], *args: Any, context: object = None) -> None:
        self._from_threads.append((callback, args))
        with contextlib.suppress(OSError):  # it is full of wake-ups already, or the loop has closed
            self._wake_writer.send(b"\0")

    def close(self) -> None:
        super().close()
        self._wake_notifier.setEnabled(False)
        self._wake_reader.close()
        self._wake_writer.close()

    def _schedule_from_threads(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._wake_reader.recv(4096)
        while self._from_threads:
            callback, args = self._from_threads.popleft()
            self.call_soon(callback, *args)
