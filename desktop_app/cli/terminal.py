"""Lets a command end in good order when its terminal or the reader of its output goes away."""

import errno
import io
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, TextIO

from desktop_app.common.errors import RetinueError

reader_gone = threading.Event()
"""Set once standard output or error has lost its reader."""


class _Output(io.FileIO):
    """Drops what nobody can read any more, so that the exit status still tells how the work went."""

    _is_broken = False

    def write(self, data: Any) -> int:
        if not self._is_broken:
            try:
                return super().write(data)
            except OSError as error:
                self._is_broken = True
                if error.errno not in (errno.EPIPE, errno.ECONNRESET, errno.EIO):  # the last is a closed terminal's
                    raise RetinueError(f"Cannot write the output: {error.strerror}.") from None
                reader_gone.set()
        return len(data)


def guard_output() -> None:
    sys.stdout = _guarded(sys.stdout)
    sys.stderr = _guarded(sys.stderr)


def _guarded(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")
    if not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO):  # Windows's console
        return stream
    output = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(output, stream.encoding, stream.errors, line_buffering=True)


def on_hangup(handler: Callable[[int, FrameType | None], None]) -> None:
    """Handle a closed terminal and Ctrl-\\, which would otherwise kill this process and leave its commands running."""
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGQUIT):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, handler)
