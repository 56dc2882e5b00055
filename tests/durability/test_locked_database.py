import contextlib
import sqlite3
import threading

from tests.support.model import call, launch, say
from tests.support.rig import statuses

LOCKED_SECONDS = 10


def test_a_lock_that_outlasts_every_timeout_fails_no_agent_and_loses_no_write(rig, model, home, workspace):
    locked = threading.Event()
    model.script = {
        "root": [launch("writer", "streamer", "thinker")],
        "writer": [call("shell", command="touch begun; until [ -e go ]; do sleep 0.05; done; echo once >> ledger")],
        "streamer": [say("a paid reply", gate=locked)],
        "thinker": [lambda request: locked.wait() and say("a late reply")],
    }
    rig.start(agent_timeout=8, idle_timeout=8)
    rig.until(lambda: (workspace / "begun").exists() and model.open == 2)

    with contextlib.closing(sqlite3.connect(home / "retinue.db", check_same_thread=False)) as outsider:
        outsider.execute("BEGIN EXCLUSIVE")
        (workspace / "go").touch()
        threading.Timer(3, locked.set).start()  # by then the engine is waiting to store the command's result
        threading.Timer(LOCKED_SECONDS, outsider.rollback).start()
        tree = rig.finish()

    assert statuses(tree) == dict.fromkeys(["writer", "streamer", "thinker"], "completed")
    assert [child.result for child in tree.children] == ["writer done", "a paid reply", "a late reply"]
    assert [len(model.requests_of(name)) for name in statuses(tree)] == [2, 1, 1]
    assert "Exit code 0" in model.requests_of("writer")[1].last
    assert (workspace / "ledger").read_text() == "once\n"
    assert "another program has locked it" in (home / "engine.log").read_text()
