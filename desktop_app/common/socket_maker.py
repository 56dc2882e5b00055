"""Makes sockets in the network namespace that it was started in, and hands them to the engine.

It runs before an agent's first command, so it imports next to nothing.
"""

import socket
import sys

COMMAND = "make-sockets"


def main(versions: str) -> None:
    """Send one message on standard input for each digit, 4 or 6, with a socket if this system has that family."""
    if sys.platform != "linux":
        raise NotImplementedError("Only Linux has network namespaces.")
    engine = socket.socket(fileno=0)
    for version in versions:
        try:
            made = [socket.socket(socket.AF_INET6 if version == "6" else socket.AF_INET).detach()]
        except OSError:
            made = []
        socket.send_fds(engine, [b"."], made)
