"""Opens the window, and runs until it is closed."""

import asyncio
import contextlib
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import Any

from PySide6.QtWidgets import QApplication

from desktop_app.client.session import Session
from desktop_app.client.single_instance import Door
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.ui import dialogs, theme
from desktop_app.ui.backend import Backend
from desktop_app.ui.frame.visitors import Visitors
from desktop_app.ui.loop import WindowLoop
from desktop_app.ui.window import MainWindow

_UNSEEN_PLATFORMS = ("offscreen", "minimal")
_PAINT_SECONDS = 0.5


def run_window(
    settings: Settings,
    files: list[Path],
    *,
    workspace: Path | None = None,
    demo: bool = False,
    door: Door | None = None,
) -> int:
    app = _application()
    try:
        session = Session(settings.reloaded(), window=True)
    except RetinueError as error:
        way_on = f" Correct the setting database in {paths.config_file()}, or start with --database local."
        show_error(f"{error}{way_on if settings.cluster_url else ''}")
        raise
    backend = Backend(session)
    try:
        with WindowLoop(app) as loop:
            asyncio.set_event_loop(loop)
            loop.run_until_complete(_show_until_closed(backend, files, workspace, demo, door))
    except RetinueError as error:
        backend.close()
        show_error(str(error))
        raise
    finally:
        backend.close()
    return 0


def show_error(sentence: str) -> None:
    """For whoever started Retinue from a launcher, and so sees no terminal."""
    if _application().platformName() not in _UNSEEN_PLATFORMS:
        dialogs.Prompt(None, "Retinue cannot start", sentence, [("Close", "primary")], cancel=None).exec()


def _application() -> QApplication:
    app = QApplication.instance() or QApplication(["retinue"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Retinue")
    app.setDesktopFileName("retinue")
    app.setQuitOnLastWindowClosed(False)
    theme.install(app)
    return app


async def _show_until_closed(
    backend: Backend, files: list[Path], workspace: Path | None, demo: bool, door: Door | None
) -> None:
    window = MainWindow(backend, workspace=workspace, demo=demo)
    closed = asyncio.Event()
    window.closed.connect(closed.set)

    def report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, RetinueError):
            backend.failed.emit(str(error))
        else:
            sys.__excepthook__(kind, error, traceback)
            backend.failed.emit(f"The window met a fault of its own ({kind.__name__}: {error}). Runs are not affected.")

    sys.excepthook = report
    loop = asyncio.get_running_loop()

    def report_from_loop(_: object, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            report(type(error), error, error.__traceback__)
        else:
            loop.default_exception_handler(context)

    loop.set_exception_handler(report_from_loop)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon(window.close_now))
    window.show()
    backend.start(_furnish(window, files))
    if door is not None:
        Visitors(door, window)
    try:
        await closed.wait()
    finally:
        sys.excepthook = sys.__excepthook__
        loop.set_exception_handler(None)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


async def _furnish(window: MainWindow, files: list[Path]) -> None:
    with contextlib.suppress(TimeoutError):  # a window that opens out of sight is never painted
        await asyncio.wait_for(window.painted.wait(), _PAINT_SECONDS)
    window.furnish()
    if files:
        await window.intake.open(files)
