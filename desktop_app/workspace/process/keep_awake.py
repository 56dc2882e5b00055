"""Holds off idle sleep while agents work."""

import os
import shutil
import threading

from wakepy import keep
from wakepy.core.constants import PlatformType
from wakepy.methods.freedesktop import FreedesktopPowerManagementInhibit
from wakepy.methods.macos import CaffeinateKeepRunning

# wakepy's own methods for KDE and macOS start programs from the PATH, which may lead into a workspace.
# The subclasses below take their place.
_SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin"


class _PowerManagement(FreedesktopPowerManagementInhibit):
    name = "retinue.PowerManagement"

    def caniuse(self) -> bool:
        return os.environ.get("XDG_SESSION_DESKTOP", "").upper() != "XFCE"  # there it would also stop the screen lock


class _Caffeinate(CaffeinateKeepRunning):
    name = "retinue.caffeinate"
    command = ["/usr/bin/caffeinate", "-i", "/bin/cat"]  # noqa: RUF012


class _Logind(CaffeinateKeepRunning):
    """Covers Linux without GNOME or KDE. The lock lasts as long as `cat`, which ends with this process."""

    name = "retinue.logind"
    supported_platforms = (PlatformType.LINUX,)

    def caniuse(self) -> bool:
        return shutil.which("systemd-inhibit", path=_SYSTEM_PATH) is not None

    def enter_mode(self) -> None:
        inhibit = ["systemd-inhibit", "--what=idle", "--who=Retinue", "--why=Agents are working", "cat"]
        # With no system bus, as in a container, it would complain among the run's progress.
        self.command = ["/bin/sh", "-c", f'PATH={_SYSTEM_PATH}; exec "$@" 2>/dev/null', "sh", *inhibit]
        super().enter_mode()


_METHODS = [
    "SetThreadExecutionState",
    "org.gnome.SessionManager",
    _PowerManagement.name,
    _Caffeinate.name,
    _Logind.name,
]


class Wakefulness:
    """Keeps the machine awake from `hold` to `release`, where the system allows it. Neither call blocks."""

    def __init__(self) -> None:
        self._released = threading.Event()
        self._released.set()

    def hold(self) -> None:
        if self._released.is_set():
            self._released = threading.Event()
            threading.Thread(target=_stay_awake, args=[self._released], name="keep-awake", daemon=True).start()

    def release(self) -> None:
        self._released.set()


def _stay_awake(released: threading.Event) -> None:
    with keep.running(methods=_METHODS, methods_priority=_METHODS, on_fail="pass"):
        released.wait()
