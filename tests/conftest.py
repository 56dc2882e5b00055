import functools
import gc
import os
import subprocess
import types

import psutil
import pytest

from desktop_app.client import session
from desktop_app.endpoints import ADDRESS_VARIABLES, KEY_VARIABLES
from desktop_app.store import database
from desktop_app.store.tables import db
from tests.support.command import Command
from tests.support.forked import Forked
from tests.support.model import ScriptedModel
from tests.support.processes import processes_of
from tests.support.rig import Rig

pytest_plugins = ["tests.support.postgres"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
gc.set_threshold(20_000)  # as the command does


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # or each window's test would search every library for garbage


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of the test's own, and none of the settings, keys or keyring of whoever runs it."""
    for name in list(os.environ):
        if name.startswith(("RETINUE_", "OPENAI_", "ANTHROPIC_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    for name in (*KEY_VARIABLES, *ADDRESS_VARIABLES, "SHELL"):  # a window asks the shell for the same variables
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    folder = tmp_path / "home"
    monkeypatch.setenv("RETINUE_HOME", str(folder))
    monkeypatch.setenv("RETINUE_SANDBOX", "false")  # so that a test behaves the same on any machine
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    yield folder
    database.close_database()
    db.initialize(None)
    if (folder / "engine.life").exists() or (folder / "clusters").exists():
        leftovers = processes_of(folder)
        for process in leftovers:
            process.kill()
        psutil.wait_procs(leftovers, timeout=5)
    Forked.started.clear()


@pytest.fixture
def forked_engines(monkeypatch):
    monkeypatch.setattr(session, "subprocess", types.SimpleNamespace(Popen=Forked, DEVNULL=subprocess.DEVNULL))


@pytest.fixture
def forked_commands(monkeypatch):
    monkeypatch.setattr(Command, "launch", Forked)


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, home, monkeypatch):
    """The URL of the database that this process and those that it starts use; None for the data folder's."""
    url = request.getfixturevalue("cluster_url") if request.param == "postgresql" else None
    if url:
        monkeypatch.setenv("RETINUE_DATABASE", url)
    return url


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "workspace"
    folder.mkdir()
    return folder


@pytest.fixture
def model(monkeypatch):
    """The scripted server, set as the model for this process and those that it starts."""
    server = ScriptedModel()
    monkeypatch.setenv("RETINUE_MODEL", "compatible:scripted")
    monkeypatch.setenv("RETINUE_BASE_URL", server.url)
    yield server
    server.close()
    assert not server.faults


@pytest.fixture
def rig(model, workspace):
    rig = Rig(workspace)
    yield rig
    rig.close()


@pytest.fixture
def retinue(workspace):
    """Starts the command in the workspace. Keyword arguments are environment variables."""
    return functools.partial(Command, cwd=workspace)
