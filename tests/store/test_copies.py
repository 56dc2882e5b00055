"""A copy of a database's one file holds everything, whichever process used it last."""

import contextlib
import sqlite3
import subprocess
import threading

import pytest

from desktop_app.client.runs import starting
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.store.db import database, sqlite
from desktop_app.store.runs import plans
from tests.support.processes import until

PLAN = "# Shed\n\n- [ ] T001 Paint @a\n"


@pytest.fixture
def in_copy(home, tmp_path):
    def rows(query, name="retinue.db"):
        # By another process, since closing a file here would drop the locks that this one has on it.
        subprocess.run(["cp", home / name, tmp_path / "copy.db"], check=True)
        with contextlib.closing(sqlite3.connect(tmp_path / "copy.db")) as copy, contextlib.suppress(sqlite3.Error):
            return [value for (value,) in copy.execute(query)]
        return None

    return rows


@pytest.fixture
def onlooker(home):
    """With another connection open, SQLite leaves the journal as it is when one closes."""
    database.open_database()
    database.close_database()
    with contextlib.closing(sqlite3.connect(home / "retinue.db")) as connection:
        connection.execute("SELECT * FROM run").fetchall()
        yield


def test_after_a_run(retinue, model, workspace, in_copy):
    (workspace / "plan.md").write_text(PLAN)
    retinue("run", "plan.md", fresh=True).finish()
    assert in_copy("SELECT status FROM agent") == ["completed"] * 2
    assert in_copy("SELECT title FROM retinue_drive_v1", "drive.db") == ["Shed"]


def test_after_a_command_that_needs_no_engine(onlooker, retinue, model, workspace, in_copy):
    run_id = starting.start_run(Session(load_settings()), workspace, plan_ids=[], prompt="@root go")
    retinue("cancel", run_id, fresh=True).finish()
    assert in_copy("SELECT status FROM agent") == ["cancelled"]


def test_after_a_worker_is_stopped(onlooker, retinue, model, workspace, in_copy):
    starting.start_run(Session(load_settings()), workspace, plan_ids=[], prompt="@root go")
    worker = retinue("worker", fresh=True)
    until(lambda: model.requests)
    worker.process.terminate()
    worker.finish()
    assert "@root go" in in_copy("SELECT parts FROM history_entry")[0]


def test_after_a_window_whose_threads_keep_their_connections(home, in_copy):
    session = Session(load_settings(), window=True)
    written, closed = threading.Event(), threading.Event()
    threading.Thread(target=lambda: (plans.create("Shed", PLAN, "me"), written.set(), closed.wait())).start()
    try:
        written.wait()
        session.close()
        assert in_copy("SELECT title FROM plan") == ["Shed"]
    finally:
        closed.set()


def test_once_a_living_engine_has_fallen_quiet(rig, in_copy, monkeypatch):
    monkeypatch.setattr(sqlite, "QUIET_SECONDS", 0.01)
    rig.run()
    rig.until(lambda: in_copy("SELECT status FROM agent") == ["completed"], seconds=20)
