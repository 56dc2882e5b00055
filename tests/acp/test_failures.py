"""Programs that fail, and engines that are killed under them."""

import json
import logging
import sys
import tempfile
from pathlib import Path

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.engine.drivers.acp import record
from tests.support.processes import is_alive, until


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("no-such-agent", [], "there is no program no-such-agent. Install it"),
        ("gemini --acp", [], "put its arguments in args"),
        ("./agent", [], "there is no program ./agent"),
        ("${NO_SUCH_FOLDER}/agent", [], "needs the variable NO_SUCH_FOLDER"),
        ("sh", ["-c", "echo unknown option >&2; exit 2"], "exited with code 2"),
        ("sh", ["-c", "yes Welcome | head -300; sleep 900"], "does not speak the Agent Client Protocol"),
        ("sh", ["-c", "printf 'Welcome \\377\\n'; sleep 900"], "does not speak the Agent Client Protocol"),
        ("sleep", ["900"], "did not answer within 1 s"),
    ],
)
def test_a_program_that_does_not_start_is_named_with_the_cause(rig, outside, workspace, command, arguments, cause):
    (workspace / "agent").symlink_to(sys.executable)
    outside.configure(command=command, args=arguments)
    sentence = rig.run(idle_timeout=1 if "900" in str(arguments) else 60).error.splitlines()[0]
    assert sentence.startswith("The outside agent scripted ") and cause in sentence


def test_a_reply_without_end_is_cut_off(rig, outside, monkeypatch):
    monkeypatch.setattr(record, "LONGEST_REPLY", 100)
    outside.script(root=[[["say", "again " * 10], ["think", "again " * 10]]])
    assert "over 8 MB" in rig.run().error


def test_an_unknown_reason_to_stop_is_no_result(rig, outside):
    outside.script(root=[[["say", "I will begin by opening the"], ["stop", "sensitive"]]] * 3)
    assert rig.run().status == "failed"


def test_a_login_is_asked_for(rig, outside):
    outside.script(logged_out=True)
    error = rig.run().error
    assert "needs a login" in error and "scripted login" in error


def test_a_crash_is_reported_and_keys_reach_neither_the_program_unasked_nor_the_history(
    rig, outside, monkeypatch, calls_of
):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-program")
    monkeypatch.setenv("OWN_API_KEY", "its-very-own-key")
    outside.configure(**outside.program, env={"ITS_KEY": "${OWN_API_KEY}"})
    steps = [["run", "echo $OPENAI_API_KEY/$ITS_KEY"], ["begin", "last"], ["crash", "Bad key its-very-own-key"]]
    outside.script(root=[steps])
    tree = rig.run()
    assert "exited with code 3" in tree.error and tree.error.endswith("Bad key [key]")
    assert [call[1] for call in calls_of(tree.id)] == ["ok", "unknown"] and calls_of(tree.id)[0][2] == "/[key]\n"


@pytest.mark.parametrize("continues", ["load", None])
def test_after_a_kill_it_continues_its_conversation_or_fails_and_is_never_rerun(
    retinue, rig, outside, workspace, calls_of, continues
):
    command = "setsid env -i sleep 900 & echo $! >> ledger; sleep 900"
    outside.script(continues, a=[[["run", command, True]]])
    (workspace / "plan.md").write_text("- [ ] @a First\n")
    first = retinue("run", "plan.md", "--yes")
    until(lambda: (workspace / "ledger").exists() and (workspace / "ledger").read_text())
    first.kill()

    (agent,) = retinue("resume", "--json").json(0 if continues else 1)["children"]

    (pid,) = (workspace / "ledger").read_text().split()
    assert not is_alive(int(pid)) and not any(is_alive(line["pid"]) for line in outside.heard("new", "load"))
    assert not list(Path(tempfile.gettempdir()).glob(f"retinue-tools-{agent['id']}-*"))
    rig.open()
    assert [outcome for _, outcome, _ in calls_of(agent["id"])] == ["unknown"]
    if continues:
        assert agent["result"] == "a done" and outside.conversations == ["new", "load"]
        assert "interrupted" in outside.prompts("a")[1] and "First" not in outside.prompts("a")[1]
    else:
        assert "interrupted" in agent["error"] and len(outside.prompts("a")) == 1
        steering.send(rig.session, agent["id"], "Go on.")
        assert rig.finish(reading.require(agent["id"]).run_id).status == "completed"
        assert "outcome is unknown" in outside.prompts("a")[1]


def test_an_answer_given_while_no_engine_ran_counts_for_the_same_request_once(rig, outside, workspace):
    step = ["run", "echo once >> ledger", True]
    outside.script("resume", root=[[["say", "Not my answer."], step], [step, step, ["say", "Done."]]])
    rig.start(yes=False)
    (ask,) = rig.until(lambda: reading.inbox(rig.run_id))
    rig.stop_engine()
    assert not is_alive(outside.heard("new")[0]["pid"])

    steering.allow(rig.session, ask.id)
    (again,) = rig.until(lambda: reading.inbox(rig.run_id))
    steering.deny(rig.session, again.id)

    assert rig.finish().result == "Done." and (workspace / "ledger").read_text() == "once\n"


def test_a_stopped_engine_leaves_a_conversation_that_is_refused_later_as_interrupted(rig, outside):
    outside.script("resume", root=[[["say", "Thinking"], ["wait"]]])
    run_id = rig.start()
    rig.until(lambda: reading.live(run_id).text == "Thinking")
    rig.stop_engine()
    outside.script("resume", forgets=True)

    error = rig.finish().error

    assert error.startswith("It was interrupted, and was not run again") and "No such conversation" in error
    assert len(outside.prompts()) == 1 and outside.conversations == ["new"]


@pytest.mark.parametrize(
    ("reason", "times", "cause"),
    [("refusal", 1, "filter"), ("max_turn_requests", 1, "its own limit"), ("cancelled", 3, "kept stopping")],
)
def test_a_turn_that_ends_with_no_result_is_no_success(rig, outside, reason, times, cause):
    outside.script(root=[[["say", "Well"], ["stop", reason]]] * times)
    tree = rig.run()
    assert tree.status == "failed" and cause in tree.error and len(outside.prompts()) == times


@pytest.mark.parametrize(
    ("method", "update"),
    [("program/news", None), ("session/update", {"sessionUpdate": "replay_complete"}), ("session/update", "odd")],
)
def test_a_notification_of_an_unknown_kind_is_passed_over(rig, outside, caplog, method, update):
    notification = {"jsonrpc": "2.0", "method": method, "params": {"sessionId": "any", "update": update}}
    outside.script(root=[[["babble", json.dumps(notification), 1], ["say", "Done."]]])
    assert rig.run().result == "Done."
    assert not [record.message for record in caplog.records if record.levelno >= logging.ERROR]
