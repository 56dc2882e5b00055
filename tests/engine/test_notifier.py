import json

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.common import paths
from desktop_app.engine import notifier
from tests.support.model import call, say

pytestmark = pytest.mark.sqlite_only


@pytest.mark.postgresql_too
def test_the_command_hears_once_of_each_question_pause_and_end(rig, model, tmp_path, monkeypatch):
    heard = tmp_path / "heard"
    monkeypatch.setenv("RETINUE_API_KEY", "a-key")
    model.script["root"] = [call("ask_user", question="Which `colour` $(now)?"), say("Blue it is.")]
    rig.start(yes=False, notify=f'cat >> {heard}; printf %s "$RETINUE_API_KEY" >> {heard}', max_tokens=1000000)
    rig.until(lambda: heard.exists() and heard.read_text())
    steering.resume(rig.session, rig.run_id, max_tokens=1)
    steering.answer(rig.session, reading.inbox()[0].id, "Blue.")
    rig.until(lambda: heard.read_text().count("\n") == 2)
    steering.resume(rig.session, rig.run_id, max_tokens=1000000)
    rig.finish()
    rig.stop_engine()

    events = [json.loads(line) for line in heard.read_text().splitlines()]
    assert [(each["event"], each["status"]) for each in events] == [
        ("needs_you", "blocked"),
        ("paused", "paused"),
        ("settled", "completed"),
    ]
    assert events[0]["detail"] == "Which `colour` $(now)?" and events[2]["detail"] == "Blue it is."
    assert {each["run"] for each in events} == {rig.run_id} and events[2]["message"].endswith(" completed.")


def test_a_command_that_hangs_is_ended_and_holds_up_no_run(rig, model, monkeypatch):
    monkeypatch.setattr(notifier, "COMMAND_SECONDS", 0.1)
    assert rig.run(notify="sleep 600").status == "completed"
    rig.stop_engine()
    assert "notify failed: it did not end" in paths.log_file().read_text()
