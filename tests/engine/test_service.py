import logging
import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import steering
from desktop_app.client.runs.starting import start_run
from desktop_app.client.session import Session
from desktop_app.client.views import Pause
from desktop_app.common import paths
from desktop_app.config.settings import load_settings
from desktop_app.engine import logs
from desktop_app.store.engines import engine_lock
from tests.support.model import call, in_turn, launch, say
from tests.support.processes import processes_of, until
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only


def test_an_engine_advances_only_the_runs_that_a_client_follows(rig, model):
    model.script = {"root": [launch("kid")], "kid": in_turn(say("never", gate=threading.Event()), None)}
    left = rig.start()
    rig.until(lambda: model.requests_of("kid"))
    rig.stop_engine()
    rig.open().run("@other go")
    assert (rig.view(left).pause, rig.tree(left).status) == (Pause.INTERRUPTED, "paused")
    assert len(model.requests_of("kid")) == 1
    steering.resume(rig.session, left)
    assert statuses(rig.finish(left)) == {"kid": "completed"}


def test_an_engine_that_leaves_lets_a_command_in_flight_end(rig, model, workspace):
    model.script["root"] = [call("shell", command="touch begun; until [ -e go ]; do sleep 0.02; done; echo ended")]
    rig.start()
    rig.until((workspace / "begun").exists)
    rig.engine.stop()
    (workspace / "go").touch()
    rig.until(lambda: not engine_lock.is_held())
    assert len(model.requests) == 1
    rig.stop_engine()
    rig.finish()
    assert "ended" in model.requests[-1].last


@pytest.mark.postgresql_too
def test_a_higher_limit_applies_while_agents_run(rig, model):
    model.script = {"root": [launch("a", "b", "c")], "*": [say("never", gate=threading.Event())]}
    rig.open().session.save_settings({"limit": 1})
    rig.start()
    rig.until(lambda: model.requests_of("a"))
    rig.session.save_settings({"limit": 3})
    rig.until(lambda: model.open == 3)
    assert (overview(rig.session).running, overview(rig.session).limit) == (3, 3)


def test_streamed_text_shows_and_is_replaced_by_the_reply(rig, model):
    model.script["root"] = [say("First words, then more.", gate=(gate := threading.Event()))]
    rig.start()
    assert rig.until(lambda: reading.live(rig.run_id).text) == "First "
    gate.set()
    rig.finish()
    assert reading.live(rig.run_id).text == ""


def test_a_windows_engine_stays_while_it_has_a_client_or_work_and_then_exits(home, model, workspace):
    model.script["root"] = [say("late", gate=(gate := threading.Event()))]
    session = Session(load_settings(), window=True)
    run_id = start_run(session, workspace, prompt="@root go")
    until(lambda: session.keep_engine() or model.requests)
    session.close()
    gate.set()
    until(lambda: not engine_lock.is_held() and not processes_of(home))
    assert reading.tree(Session(load_settings()), run_id).result == "late"


def test_the_log_rotates_and_holds_no_key(home, monkeypatch):
    home.mkdir()
    monkeypatch.setenv("RETINUE_API_KEY", "made-up-key")
    monkeypatch.setattr(logs, "MAX_BYTES", 500)
    with logs.logging_to_file():
        for _ in range(100):
            logging.getLogger("desktop_app.test").error("refused", exc_info=ValueError("sent made-up-key"))
    files = list(home.glob(f"{paths.log_file().name}*"))
    assert len(files) == logs.BACKUPS + 1
    assert all("sent [key]" in file.read_text() and "made-up-key" not in file.read_text() for file in files)


def test_a_workspace_that_has_gone_pauses_the_run(rig, model, workspace):
    rig.start()
    workspace.rmdir()
    assert str(workspace) in rig.finish().error and not model.requests
    workspace.mkdir()
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().status == "completed"
