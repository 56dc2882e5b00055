import contextlib
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from desktop_app.client.queries import reading
from desktop_app.client.session import Session, own_command
from desktop_app.client.setup import display
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings
from desktop_app.ui import app
from tests.support.processes import processes_of, until
from tests.ui.driving import ONE_STEP

on_linux = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="other systems always have a display")
_FIRST_X11_PORT = 6000


@pytest.fixture
def no_display(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@on_linux
def test_with_no_display_the_command_says_what_to_do(no_display):
    ended = subprocess.run(own_command(), capture_output=True, text=True, check=False)
    assert ended.returncode == 2
    assert "There is no display" in ended.stderr
    assert "retinue run PLAN" in ended.stderr
    assert "Traceback" not in ended.stderr


@on_linux
def test_a_silent_display_is_named(no_display, monkeypatch):
    if problem := display._missing(display.X11_LIBRARIES):
        pytest.skip(problem)
    monkeypatch.setattr(display, "_ANSWER_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("DISPLAY", f"127.0.0.1:{listener.getsockname()[1] - _FIRST_X11_PORT}")
        with pytest.raises(RetinueError, match=f"The display {os.environ['DISPLAY']} does not answer"):
            display.check_display()


@on_linux
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setitem(display.QT_LIBRARIES, "libabsent.so.0", "libabsent0")
    with pytest.raises(RetinueError, match=r"needs libabsent\.so\.0.*apt-get install libabsent0"):
        display.check_display()


@on_linux
def test_an_unknown_platform_is_named(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "paper")
    with pytest.raises(RetinueError, match="no platform named paper"):
        display.check_display()


@pytest.mark.parametrize(
    ("name", "content", "cause"), [("retinue.db", "not a database " * 99, "is damaged"), ("config.toml", "=", "TOML")]
)
def test_a_bad_file_is_told_and_raised(home, monkeypatch, name, content, cause):
    settings, told = load_settings(), []
    home.mkdir()
    (home / name).write_text(content)
    monkeypatch.setattr(app, "show_error", told.append)
    with pytest.raises(RetinueError, match=cause) as raised:
        app.run_window(settings, [])
    assert told == [str(raised.value)]
    assert (home / name).read_text() == content


def test_the_command_opens_a_plan_and_ends_cleanly_on_a_signal(home, workspace):
    (workspace / "tasks.md").write_text(ONE_STEP)
    session = Session(load_settings())
    command = own_command(str(workspace / "tasks.md"))
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as window:
        try:
            (run,) = until(lambda: reading.conversations(session))
            engines = [each for each in processes_of(home) if each.pid != window.pid]
        finally:
            window.send_signal(signal.SIGTERM)
        complaints = window.communicate(timeout=20)[1]
    for engine in engines:
        with contextlib.suppress(psutil.NoSuchProcess):  # with no window, an idle engine leaves by itself
            engine.kill()
    assert (run.name, run.workspace) == ("Small job", workspace)
    assert window.returncode == 0
    assert "Traceback" not in complaints
