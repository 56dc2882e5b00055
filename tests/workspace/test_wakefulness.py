import os
import subprocess
import sys

import pytest

from desktop_app.workspace.process.keep_awake import Wakefulness
from tests.support.processes import until


@pytest.fixture
def logged(tmp_path, monkeypatch):
    """Puts stand-ins on the PATH, and gives a way to wait for what they log."""
    log = tmp_path / "log"
    log.touch()
    for name in ("systemd-inhibit", "caffeinate"):
        (tmp_path / name).write_text(
            f'#!/bin/sh\nwhile [ "${{1#-}}" != "$1" ]; do shift; done\necho held >> {log}; "$@"; echo freed >> {log}\n'
        )
        (tmp_path / name).chmod(0o755)
    monkeypatch.setattr("desktop_app.workspace.process.keep_awake._FOLDERS", f"{tmp_path}{os.pathsep}{os.defpath}")
    return lambda words: until(lambda: log.read_text().split() == words.split())


def test_holding_and_releasing_twice_count_once(logged):
    wakefulness = Wakefulness()
    wakefulness.release()
    for rounds_done in range(2):
        wakefulness.hold()
        wakefulness.hold()
        logged("held freed " * rounds_done + "held")
        wakefulness.release()
        wakefulness.release()
        logged("held freed " * (rounds_done + 1))


def test_a_killed_holder_lets_go(logged, tmp_path):
    script = "import sys, desktop_app.workspace.process.keep_awake as w; w._FOLDERS = sys.argv[1]; "
    script += "held = w.Wakefulness(); held.hold(); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script, f"{tmp_path}{os.pathsep}{os.defpath}"], stdin=subprocess.PIPE
    ) as holder:
        logged("held")
        holder.kill()
        logged("held freed")


def test_nothing_happens_without_the_facility(monkeypatch):
    monkeypatch.setattr("desktop_app.workspace.process.keep_awake._FOLDERS", os.devnull)
    wakefulness = Wakefulness()
    wakefulness.hold()
    assert wakefulness._inhibitor is None
    wakefulness.release()
