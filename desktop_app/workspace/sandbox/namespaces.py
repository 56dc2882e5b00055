"""The namespaces that one owner's commands share on Linux: processes, loopback and shared memory.

Their first process only waits. When it ends, the kernel ends everything else in them.
"""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import psutil

from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.spawning import spawn
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError
from desktop_app.workspace.sandbox.launcher import LAUNCHER
from desktop_app.workspace.sandbox.proxy.listeners import Listeners

if sys.platform == "linux":
    from desktop_app.workspace.sandbox.proxy.namespace import bind_inside

assert sys.platform == "linux"

_SYSTEM_PATH = "/usr/bin:/bin:/usr/local/bin:/run/current-system/sw/bin"
_PACKAGES = {"bwrap": "bubblewrap", "nsenter": "util-linux", "bash": "bash"}
_READY = b"ready\n"
# Bash reaps orphans while it waits. Its input is never written to, and closes when Retinue goes.
_WAIT = "echo ready; read"


def system_program(name: str) -> str:
    """Find a program in the system's folders. It runs unconfined, and the PATH may lead into a workspace."""
    if found := shutil.which(name, path=_SYSTEM_PATH):
        return found
    raise SandboxError(f"{name} is missing, so install your system's {_PACKAGES[name]} package and restart Retinue")


def _folders(confinement: Confinement) -> tuple[Path, ...]:
    return confinement.writable, confinement.temporary, confinement.cache


class Namespaces:
    def __init__(self, owner: Owner, confinement: Confinement) -> None:
        self.folders = _folders(confinement)
        self.listeners = Listeners(lambda places: bind_inside(self.nsenter(others=()), places))
        arguments = [
            *(system_program("bwrap"), "--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc"),
            *("--die-with-parent", "--as-pid-1", "--cap-drop", "ALL", "--dev-bind", "/", "/", "--proc", "/proc"),
            *(system_program("bash"), "--norc", "-c", _WAIT),
        ]
        variables = OwnerTag.for_new_command(owner.node, owner.agent_id).variables
        self._bubblewrap = LAUNCHER.submit(spawn, arguments, Path("/"), variables, subprocess.PIPE).result()
        assert self._bubblewrap.stdout
        complaints = b"".join(takewhile(lambda line: line != _READY, self._bubblewrap.stdout))
        try:
            (self._init,) = psutil.Process(self._bubblewrap.pid).children()
        except (psutil.Error, ValueError):
            self.wait()
            raise SandboxError(complaints.decode(errors="replace")) from None

    def nsenter(self, others: Sequence[str] = ("--mount", "--pid", "--ipc")) -> list[str]:
        """Return the start of a command line that joins the user and network namespaces, and these others."""
        target = f"--target={self._init.pid}"
        return [system_program("nsenter"), target, "--preserve-credentials", "--user", "--net", *others]

    def is_open(self) -> bool:
        # A first process that is ending gives up its namespaces, and may then wait long for others to be reaped.
        return self._init.is_running() and os.access(f"/proc/{self._init.pid}/ns/net", os.F_OK)

    def close(self) -> None:
        with suppress(psutil.Error):
            self._init.kill()
        with suppress(subprocess.TimeoutExpired):
            self._bubblewrap.wait(1)

    def wait(self) -> None:
        self._bubblewrap.wait()
        self.listeners.close()
        with self._bubblewrap:  # closes its pipes
            pass


class _NamespacesByOwner:
    def __init__(self) -> None:
        self._open: dict[Owner, Namespaces] = {}
        self._busy: set[Owner] = set()
        self._changed = threading.Condition()

    def of(self, owner: Owner, confinement: Confinement) -> Namespaces:
        """Return the owner's namespaces. New ones are made if it has none, or has some for other folders."""
        with self._changed:
            self._changed.wait_for(lambda: owner not in self._busy)
            self._busy.add(owner)
            namespaces = self._open.get(owner)
        try:
            if namespaces and namespaces.folders == _folders(confinement) and namespaces.is_open():
                return namespaces
            if namespaces:
                namespaces.close()
            namespaces = Namespaces(owner, confinement)
            with self._changed:
                self._open[owner] = namespaces
            threading.Thread(target=self._forget_when_ended, args=[owner, namespaces], daemon=True).start()
            return namespaces
        finally:
            with self._changed:
                self._busy.remove(owner)
                self._changed.notify_all()

    def _forget_when_ended(self, owner: Owner, namespaces: Namespaces) -> None:
        namespaces.wait()
        with self._changed:
            if self._open.get(owner) is namespaces:
                del self._open[owner]


NAMESPACES = _NamespacesByOwner()
