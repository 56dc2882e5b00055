"""Holding off idle sleep while agents work."""

import ctypes
import os
import subprocess
import sys
import threading
from contextlib import suppress

# Each holds for as long as `cat` runs, and `cat` ends with its input: at a release, or when this process dies.
_INHIBITORS = {
    "linux": ["systemd-inhibit", "--what=idle", "--who=Retinue", "--why=Agents are working", "cat"],
    "darwin": ["caffeinate", "-i", "cat"],
}
_FOLDERS = "/usr/bin:/bin:/run/current-system/sw/bin"  # not the PATH, which may lead into a workspace
_ES_CONTINUOUS = 0x80000000
_ES_SYSTEM_REQUIRED = 0x1


class Wakefulness:
    """Use it from one thread, since Windows keeps the request for each thread."""

    def __init__(self) -> None:
        self._held = False
        self._inhibitor: subprocess.Popen[bytes] | None = None

    def hold(self) -> None:
        if self._held:
            return
        self._held = True
        _tell_windows(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED)
        if command := _INHIBITORS.get(sys.platform):
            with suppress(OSError):
                self._inhibitor = subprocess.Popen(
                    command,
                    env=os.environ | {"PATH": _FOLDERS},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )

    def release(self) -> None:
        if not self._held:
            return
        self._held = False
        _tell_windows(_ES_CONTINUOUS)
        inhibitor = self._inhibitor
        self._inhibitor = None
        if inhibitor:
            # This closes its input and reaps it.
            threading.Thread(target=inhibitor.communicate, name="wakefulness", daemon=True).start()


def _tell_windows(state: int) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(state))
