"""Listens inside a sandbox's network namespace on Linux, from outside it.

A socket stays in the namespace where it was made, whoever holds it. So a short-lived process joins the namespace and
hands sockets over, and nothing of Retinue's runs in the sandbox.
"""

import fcntl
import socket
import struct
import subprocess
import sys
from contextlib import suppress

from desktop_app.common import socket_maker
from desktop_app.common.installation import own_command
from desktop_app.workspace.sandbox.confinement import SandboxError
from desktop_app.workspace.sandbox.proxy.addresses import Address, Host

assert sys.platform == "linux"

_SET_ADDRESS = 0x8916  # SIOCSIFADDR
_SET_NETMASK = 0x891C  # SIOCSIFNETMASK
_FREE_BIND = 15  # IP_FREEBIND
_LOOPBACK_INDEX = 1
_BACKLOG = 1024


def bind_inside(nsenter: list[str], places: list[Host]) -> dict[Host, socket.socket]:
    """Listen at these addresses inside the namespace that the command line prefix `nsenter` joins."""
    ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    bound = {}
    with ours:
        with theirs:
            versions = "".join(str(place.addresses[0].version) for place in places)
            arguments = [*nsenter, *own_command(socket_maker.COMMAND, versions)]
            maker = subprocess.Popen(
                arguments, stdin=theirs.fileno(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, cwd="/"
            )
        for place in places:
            for descriptor in socket.recv_fds(ours, 1, 1, socket.MSG_CMSG_CLOEXEC)[1]:
                listener = socket.socket(fileno=descriptor)
                listener.set_inheritable(False)
                try:
                    _listen(listener, place)
                    bound[place] = listener
                except OSError:  # the agent's own server has that port
                    listener.close()
    printed, _ = maker.communicate()
    if maker.returncode:
        raise SandboxError(f"its proxy could not listen: {printed.decode(errors='replace')}")
    return bound


def _listen(listener: socket.socket, place: Host) -> None:
    (address,) = place.addresses
    if not address.is_loopback and not address.is_unspecified:
        _add_to_loopback(listener, address)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.setsockopt(socket.SOL_IP, _FREE_BIND, 1)  # a new IPv6 address is tentative for a moment
    listener.bind((place.name, place.port))
    listener.listen(_BACKLOG)


def _add_to_loopback(inside: socket.socket, address: Address) -> None:
    """Give the namespace's loopback this address. Whoever made a user namespace may do so from outside."""
    if address.version == 6:
        with suppress(FileExistsError):
            fcntl.ioctl(inside, _SET_ADDRESS, struct.pack("16sIi", address.packed, 128, _LOOPBACK_INDEX))
        return
    alias = f"lo:{address.packed.hex()}".encode()
    for request, value in ((_SET_ADDRESS, address.packed), (_SET_NETMASK, b"\xff" * 4)):
        fcntl.ioctl(inside, request, struct.pack("16sHH4s16x", alias, socket.AF_INET, 0, value))
