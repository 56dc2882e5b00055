import asyncio
import functools
import gc
import socket
import sys
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QDialog

from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.ui.conversation import header
from desktop_app.ui.core import theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import WindowLoop
from desktop_app.ui.frame import notices
from desktop_app.ui.main_window import MainWindow
from desktop_app.ui.plan import header as plan_header
from desktop_app.ui.plan import pane as plan_pane
from tests.support.seed import seed_store
from tests.ui.driving import until

OFFSCREEN_LIMITS = "This plugin does not support"


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.qt_log_ignore(OFFSCREEN_LIMITS, extend=True))
    for warning in ("PytestUnhandledThreadExceptionWarning", "PytestUnraisableExceptionWarning"):
        item.add_marker(pytest.mark.filterwarnings(f"error::pytest.{warning}"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown():
    """pytest-qt stops listening when a test's body ends, before its windows are taken down."""
    warnings = []

    def listen(kind, _, text):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and OFFSCREEN_LIMITS not in text:
            warnings.append(text)

    earlier = qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(earlier)
    assert not warnings


@pytest.fixture(scope="session")
def qt_loop(qapp):
    """Stopping a qasync loop quits the application, so every test shares one that is never stopped."""
    theme.install(qapp)
    loop = WindowLoop(qapp, already_running=True)
    asyncio._set_running_loop(None)
    return loop


@functools.cache
def freeze_libraries(_modules):
    """Whenever more were loaded, or each test's last collection would search them for garbage."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def loop(qt_loop, qtbot, tmp_path, monkeypatch):
    """The loop counts as running only during a window's test, so that other tests can run their own."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))  # Qt's file picker keeps its history there
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")  # no notification on a real desktop
    freeze_libraries(len(sys.modules) // 50)
    unhandled = []
    qt_loop.set_exception_handler(lambda _, context: unhandled.append(context))
    asyncio.set_event_loop(qt_loop)
    asyncio._set_running_loop(qt_loop)
    yield qt_loop
    leaked = close_leaked_dialogs()
    qtbot.wait(10)  # what was queued arrives
    until(lambda: not any(task.cancelling() for task in asyncio.all_tasks(qt_loop)))
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()  # here, and not later on some other thread, where Qt objects must not die
    asyncio._set_running_loop(None)
    asyncio.set_event_loop(None)
    assert not unhandled
    assert not leaked


@pytest.fixture(autouse=True)
def lasting_notices(monkeypatch):
    """What a person sees for a moment stays, so that no test has to catch it."""
    monkeypatch.setattr(notices, "_SHOWN_MS", 600_000)
    monkeypatch.setattr(header, "_SAYING_MS", 600_000)
    monkeypatch.setattr(plan_header, "_COPIED_MS", 600_000)
    monkeypatch.setattr(plan_pane, "_WRITTEN_SECONDS", 600)


@pytest.fixture
def silent_drive(monkeypatch):
    """Accepts connections and never answers. Ask for it before the backend."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("RETINUE_DRIVE", f"postgresql://tester@127.0.0.1:{listener.getsockname()[1]}/drive")
        monkeypatch.setenv("RETINUE_PUBLISH_TIMEOUT", "600")
        yield


def close_leaked_dialogs():
    leaked = [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()]
    names = [dialog.accessibleName() or dialog.windowTitle() for dialog in leaked]
    for dialog in leaked:
        dialog.reject()
    return names


@pytest.fixture
def open_backend(loop, request, forked_engines):
    """Opens the data folder with the settings of that moment, and starts the real engine for it."""
    if "model" in request.fixturenames:
        request.getfixturevalue("model")
    opened = []

    def open_one():
        opened.append(Backend(Session(seed_store(load_settings()), window=True)))
        return opened[-1]

    yield open_one
    leaked = close_leaked_dialogs()
    for each in opened:
        each.close()
    assert not leaked


@pytest.fixture
def backend(open_backend):
    return open_backend()


@pytest.fixture
def open_window(open_backend, workspace):
    opened = []

    def open_one(workspace=workspace, **options):
        window = MainWindow(open_backend(), workspace=workspace, **options)
        opened.append(window)
        window.resize(1440, 900)
        window.show()
        window.finish_setup()
        window.activateWindow()
        return window

    yield open_one
    leaked = close_leaked_dialogs()
    for window in opened:
        window.backend.close()
        window.hide()
        window.deleteLater()
    assert not leaked


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def gate():
    """Holds a scripted reply in the middle of its stream, until it is set."""
    event = threading.Event()
    yield event
    event.set()
