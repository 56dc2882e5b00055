import os
import subprocess
import sys
import threading

import pytest

from desktop_app.workspace.process import keep_awake
from desktop_app.workspace.process.keep_awake import Wakefulness
from tests.support.processes import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is for systemd-inhibit")


@pytest.fixture(autouse=True)
def no_bus(home, monkeypatch):
    """Lets wakepy try its real methods, with no bus for them to reach."""
    for name in ("WAKEPY_FAKE_SUCCESS", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def logged(tmp_path, monkeypatch):
    """Puts stand-ins on the PATH, and gives a way to wait for what they log."""
    log = tmp_path / "log"
    log.touch()
    stand_in = tmp_path / "systemd-inhibit"
    stand_in.write_text(
        f"#!/bin/sh\ntrap '' TERM; shift 3; echo No bus >&2\necho held >> {log}; \"$@\"; echo freed >> {log}\n"
    )
    stand_in.chmod(0o755)
    monkeypatch.setattr("desktop_app.workspace.process.keep_awake._SYSTEM_PATH", f"{tmp_path}{os.pathsep}{os.defpath}")
    return lambda words: until(lambda: log.read_text().split() == words.split())


def test_holding_and_releasing_twice_count_once_and_print_nothing(logged, capfd):
    wakefulness = Wakefulness()
    wakefulness.release()
    for rounds_done in range(2):
        wakefulness.hold()
        wakefulness.hold()
        logged("held freed " * rounds_done + "held")
        wakefulness.release()
        wakefulness.release()
        logged("held freed " * (rounds_done + 1))
    assert capfd.readouterr().err == ""


def test_a_killed_holder_lets_go(logged, tmp_path):
    script = "import sys, desktop_app.workspace.process.keep_awake as w; w._SYSTEM_PATH = sys.argv[1]; "
    script += "held = w.Wakefulness(); held.hold(); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script, f"{tmp_path}{os.pathsep}{os.defpath}"], stdin=subprocess.PIPE
    ) as holder:
        logged("held")
        holder.kill()
        logged("held freed")


def test_with_no_facility_it_ends_quietly_and_runs_nothing_from_the_path(tmp_path, monkeypatch):
    for name in ("plasmashell", "systemd-inhibit"):
        (tmp_path / name).write_text(f"#!/bin/sh\n: > {tmp_path}/ran\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_SESSION_DESKTOP", "KDE")
    monkeypatch.setattr(keep_awake, "_SYSTEM_PATH", os.devnull)
    released = threading.Event()
    released.set()
    keep_awake._stay_awake(released)
    assert not (tmp_path / "ran").exists()
