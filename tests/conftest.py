import functools
import gc
import os
import signal
import subprocess
import types

import psutil
import pytest

from desktop_app.client import session
from desktop_app.config.endpoints import ADDRESS_VARIABLES, KEY_VARIABLES
from desktop_app.config.settings import load_settings
from desktop_app.store.db import database
from desktop_app.store.db.tables import db
from desktop_app.workspace import sandbox
from tests.support.clouds import own_clouds
from tests.support.command import Command
from tests.support.forked import Forked
from tests.support.model import ScriptedModel
from tests.support.postgres import cluster_url, own_postgres, postgres, postgres_programs, postgres_url  # noqa: F401
from tests.support.processes import processes_of
from tests.support.rig import Rig
from tests.support.seed import shrink_reserve

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
gc.set_threshold(20_000)  # as the command does
shrink_reserve()


def pytest_addoption(parser):
    parser.addoption("--require-services", action="store_true", help="fail without PostgreSQL or a working sandbox")
    parser.addoption("--both-databases", action="store_true", help="run the sqlite_only tests on PostgreSQL too")


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: `either_database` leaves out PostgreSQL")
    config.addinivalue_line("markers", "postgresql_too: an exception to that, for SQL that no other test runs there")
    config.addinivalue_line("markers", "early: a long test, which starts first so that no worker ends the run alone")
    for number in (signal.SIGHUP, signal.SIGINT):
        # Under nohup or in the background these are ignored, which commands would inherit. A handler they do not.
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    if config.getoption("require_services"):
        if postgres_programs() is None:
            raise pytest.UsageError("The tests need the PostgreSQL server (Debian's postgresql package).")
        if trouble := sandbox.probe():
            raise pytest.UsageError(f"The tests need a working sandbox. {trouble}")


def pytest_generate_tests(metafunc):
    if "either_database" in metafunc.fixturenames:
        marks = {mark.name for mark in metafunc.definition.iter_markers()}
        both = "sqlite_only" not in marks or "postgresql_too" in marks or metafunc.config.getoption("both_databases")
        metafunc.parametrize("either_database", ["sqlite", "postgresql"] if both else ["sqlite"], indirect=True)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.get_closest_marker("early") is None)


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
    own_clouds(tmp_path, monkeypatch)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    folder = tmp_path / "home"
    monkeypatch.setenv("RETINUE_HOME", str(folder))
    monkeypatch.setenv("RETINUE_SANDBOX", "false")  # so that a test behaves the same on any machine
    monkeypatch.setenv("RETINUE_VERIFY", "off")  # so that a script accounts for every request; see `verified`
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # so that no engine talks to the desktop of whoever runs it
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
def shorten(monkeypatch):
    """Sets a module's waits, as in `shorten(lease, STEADY_SECONDS=1)`, here and in the commands forked from now on."""

    def set_waits(module, **seconds):
        for name, value in seconds.items():
            monkeypatch.setattr(module, name, value)
            Forked.constants.append((module.__name__, name, value))

    yield set_waits
    Forked.constants.clear()


@pytest.fixture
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
def verified(monkeypatch):
    """Verification as it is by default. The scripted verifier accepts, unless `model.verifier` is set."""
    monkeypatch.delenv("RETINUE_VERIFY")


@pytest.fixture
def serve_as(model, monkeypatch):
    """Gives the scripted server another provider's name. A flag alone would leave that provider at its own address."""

    def rename(name):
        monkeypatch.setenv("RETINUE_MODEL", name)
        assert load_settings().route(name).address == model.url

    return rename


@pytest.fixture
def rig(model, workspace):
    rig = Rig(workspace)
    yield rig
    rig.close()


@pytest.fixture
def retinue(workspace):
    """Starts the command in the workspace. Keyword arguments are environment variables."""
    return functools.partial(Command, cwd=workspace)
