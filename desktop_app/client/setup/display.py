"""Finds out whether a window can open, since Qt aborts the process when it cannot."""

import ctypes
import importlib.util
import os
import socket
import sys
import threading
from pathlib import Path

from desktop_app.common.errors import RetinueError

_ANSWER_SECONDS = 5
_WITHOUT_WINDOW = "or run a plan with no window: retinue run PLAN."
# Each library, with the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libxcb.so.1": "libxcb1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def check_display() -> None:
    """Raise RetinueError, with the remedy, if no window can open. `retinue doctor` reports the same."""
    if not sys.platform.startswith("linux"):
        return
    asked = [name.partition(":")[0] for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    problems = []
    for platform in asked or (["wayland", "xcb"] if os.environ.get("WAYLAND_DISPLAY") else ["xcb"]):
        problem = _problem_with(platform)
        if problem is None:
            return
        problems.append(problem)
    raise RetinueError(problems[-1] if os.environ.get("DISPLAY") else problems[0])


def _problem_with(platform: str) -> str | None:
    if platform == "xcb":
        return _x11_problem()
    if platform.startswith("wayland"):
        return _wayland_problem()
    return _missing(QT_LIBRARIES) or _plugin_problem(platform)


def _x11_problem() -> str | None:
    display = os.environ.get("DISPLAY")
    if not display:
        return f"There is no display to open the window on: start Retinue from a desktop, {_WITHOUT_WINDOW}"
    if problem := _missing(QT_LIBRARIES | X11_LIBRARIES) or _plugin_problem("xcb"):
        return problem
    return None if _x11_answers() else f"The display {display} does not answer: check DISPLAY, {_WITHOUT_WINDOW}"


def _wayland_problem() -> str | None:
    if sys.platform != "linux":
        return None
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_ANSWER_SECONDS)
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        except OSError:
            return f"The display {name} does not answer: check WAYLAND_DISPLAY, {_WITHOUT_WINDOW}"
    return _missing(QT_LIBRARIES | WAYLAND_LIBRARIES) or _plugin_problem("wayland")


def _missing(libraries: dict[str, str]) -> str | None:
    absent = {name: package for name, package in libraries.items() if _load_error(name)}
    if not absent:
        return None
    install = f"sudo apt-get install {' '.join(absent.values())}"
    return f"The window needs {', '.join(absent)}, which this system lacks: on Debian or Ubuntu, run {install}"


def _plugin_problem(platform: str) -> str | None:
    package = importlib.util.find_spec("PySide6")
    folder = Path(package.origin).parent / "Qt" / "plugins" / "platforms" if package and package.origin else None
    if folder is None or not folder.is_dir():  # a distribution's own Qt keeps its plugins elsewhere
        return None
    plugin = min(folder.glob(f"libq{platform.lower()}*.so"), default=None)
    if plugin is None:
        return f"Qt has no platform named {platform}: unset QT_QPA_PLATFORM."
    error = _load_error(str(plugin))
    return error and f"Qt's {platform} plugin cannot be loaded ({error}): install the package that has that library."


def _load_error(library: str) -> str | None:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def _x11_answers() -> bool:
    """Connect to the X server through libxcb, so that one that refuses this user counts as silent."""
    xcb = ctypes.CDLL("libxcb.so.1")
    answered = threading.Event()
    xcb.xcb_connect.restype = ctypes.c_void_p

    def connect() -> None:
        # Left open: an X server resets when its last client leaves, and would then turn Qt away.
        if not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
            answered.set()

    # libxcb has no timeout, and no event loop runs yet.
    attempt = threading.Thread(target=connect, daemon=True)
    attempt.start()
    attempt.join(_ANSWER_SECONDS)
    return answered.is_set()
