import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import AskKind
from tests.support.model import call, launch, say

pytestmark = pytest.mark.sqlite_only


@pytest.mark.postgresql_too
def test_an_approval_from_any_depth_frees_the_slot_and_survives_a_restart(rig, model, workspace):
    model.script = {
        "root": [launch("mid", "other")],
        "mid": [launch("leaf")],
        "leaf": [call("shell", command="touch a")],
    }
    rig.start(yes=False, limit=1)
    rig.until(lambda: rig.status("other") == "completed" and reading.inbox())
    rig.stop_engine()
    (ask,) = reading.inbox()
    assert (ask.kind, ask.text, ask.agent_name) == (AskKind.COMMAND, "touch a", "leaf")
    assert not (workspace / "a").exists()
    steering.allow(rig.session, ask.id)
    assert rig.finish().status == "completed" and (workspace / "a").exists()


def test_a_denial_reaches_the_agent_with_its_reason(rig, model, workspace):
    model.script["root"] = [call("shell", command="touch a")]
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    steering.deny(rig.session, ask.id, "Use write_file.")
    steering.allow(rig.session, ask.id)  # too late
    rig.finish()
    assert "denied" in model.requests[-1].last and "Use write_file." in model.requests[-1].last
    assert not (workspace / "a").exists()


def test_allowing_a_prefix_covers_waiting_and_later_commands_but_no_compound_one(rig, model):
    model.script = {
        "root": [launch("a", "b")],
        "a": [call("shell", command="git status -s"), call("shell", command="git status; touch x")],
        "b": [call("shell", command="git status --short"), call("shell", command="git status")],
    }
    rig.start(yes=False)
    rig.until(lambda: len(reading.inbox()) == 2)
    steering.allow(rig.session, reading.inbox()[0].id, for_run=True)
    rig.until(lambda: rig.status("b") == "completed" and rig.status("a") == "blocked")
    assert [ask.text for ask in reading.inbox()] == ["git status; touch x"]


def test_a_question_blocks_until_it_is_answered_by_a_message_too(rig, model):
    model.script["root"] = [call("ask_user", question="Colour?", options=["red"]), call("ask_user", question="Size?")]
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    assert (rig.tree().status, ask.options) == ("blocked", ("red",))
    steering.answer(rig.session, ask.id, "red")
    rig.until(reading.inbox)
    steering.send(rig.session, rig.run_id, "large")
    rig.finish()
    assert model.requests[-1].results == ["The person answered: red", "The person answered: large"]


def test_with_yes_the_agent_is_told_to_decide(rig, model):
    model.script["root"] = [call("ask_user", question="Colour?")]
    rig.run()
    assert "state your assumption" in model.requests[-1].last


def test_cancel_withdraws_an_ask(rig, model):
    model.script["root"] = [call("shell", command="true")]
    rig.start(yes=False)
    rig.until(reading.inbox)
    steering.cancel(rig.run_id)
    assert reading.inbox() == []


def test_command_limit_bounds_commands_apart_from_limit(rig, model, workspace):
    command = "mkdir turn && until [ -e go ]; do sleep 0.02; done && rmdir turn"
    model.script = {"root": [launch("a", "b", "talker")], "*": [call("shell", command=command)]}
    model.script["talker"] = [say("hello", gate=(gate := threading.Event()))]
    rig.start(limit=3, command_limit=1)
    rig.until(lambda: any(rig.agent(n) and "other commands" in reading.live(rig.agent(n).id).activity for n in "ab"))
    gate.set()
    rig.until(lambda: rig.status("talker") == "completed")
    (workspace / "go").touch()
    rig.finish()
    assert all("Exit code 0" in model.requests_of(name)[1].last for name in "ab")
