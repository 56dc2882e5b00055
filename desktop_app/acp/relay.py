"""The stdio MCP server that an outside program starts. It only passes bytes to and from the engine's socket."""

import contextlib
import os
import socket
import sys
import threading

_CHUNK = 1 << 16


def _send_input(engine: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while chunk := os.read(sys.stdin.fileno(), _CHUNK):
            engine.sendall(chunk)
        engine.shutdown(socket.SHUT_WR)


def main(address: str) -> None:
    if sys.platform == "win32":
        raise NotImplementedError
    with socket.socket(socket.AF_UNIX) as engine, contextlib.suppress(OSError):
        engine.connect(address)
        threading.Thread(target=_send_input, args=[engine], daemon=True).start()
        while chunk := engine.recv(_CHUNK):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
