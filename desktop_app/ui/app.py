"""Opens the window, and runs until it is closed."""

import asyncio
import contextlib
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QTimer
from PySide6.QtWidgets import QApplication

from desktop_app.client.session import Session
from desktop_app.client.single_instance import OpenRequest, SingleInstance
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.ui.core import dialogs, theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import WindowLoop
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.main_window import MainWindow

_UNSEEN_PLATFORMS = ("offscreen", "minimal")
_PAINT_SECONDS = 0.5


def run_window(
    settings: Settings,
    files: list[Path],
    *,
    workspace: Path | None = None,
    demo: bool = False,
    instance: SingleInstance | None = None,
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
            loop.run_until_complete(_show_until_closed(backend, files, workspace, demo, instance))
    except RetinueError as error:
        backend.close()
        show_error(str(error))
        raise
    finally:
        backend.close()
    return 0


def show_error(sentence: str) -> None:
    """Show a failure to start in a dialog, since a launcher shows no terminal."""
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
    backend: Backend, files: list[Path], workspace: Path | None, demo: bool, instance: SingleInstance | None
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
    backend.start(_finish_setup(window, files))
    if instance is not None:
        HandoffWatcher(instance, window)
    try:
        await closed.wait()
    finally:
        sys.excepthook = sys.__excepthook__
        loop.set_exception_handler(None)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


async def _finish_setup(window: MainWindow, files: list[Path]) -> None:
    with contextlib.suppress(TimeoutError):  # a window that opens out of sight is never painted
        await asyncio.wait_for(window.painted.wait(), _PAINT_SECONDS)
    window.finish_setup()
    if files:
        await window.opener.open(files)


class HandoffWatcher(QFileSystemWatcher):
    """Opens the plans that a second `retinue` has handed over."""

    def __init__(self, instance: SingleInstance, window: MainWindow) -> None:
        super().__init__([str(instance.folder)], window)
        self._instance = instance
        self._window = window
        self.directoryChanged.connect(self._receive)
        QTimer.singleShot(0, self, self._receive)  # those that came while the window was opening

    def _receive(self) -> None:
        if self._window.isVisible():  # once it has closed, a second `retinue` opens a window of its own
            for request in self._instance.take_requests():
                self._window.bring_to_front()
                self._window.backend.start(self._open(request))

    async def _open(self, request: OpenRequest) -> None:
        window = self._window
        if request.workspace:
            window.workspaces.use(Path(request.workspace))
        try:
            if request.files:
                await window.opener.open([Path(file) for file in request.files])
        finally:
            if unmet := ", ".join(request.differing_settings(window.backend.session.settings)):
                sentence = f"Retinue was already open, and keeps its own {unmet}. Quit it first to use other values."
                window.banners.say(sentence, Tone.WARNING)
