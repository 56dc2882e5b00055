import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.views import EntryKind, ResultStatus
from desktop_app.common.errors import RetinueError
from tests.support.model import call, calls, child, in_turn, launch, refuse, say
from tests.support.processes import is_alive
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only

PLAN = "# Shed\n\n- [ ] T001 @base Lay the base\n- [ ] T002 @walls Raise the walls\n- [ ] T003 @roof Add the roof\n"


def send(rig, name, text):
    steering.send(rig.session, rig.agent(name).id, text)


def test_a_running_agent_takes_a_message_at_its_next_step(rig, model):
    gate = threading.Event()
    model.script["root"] = [calls(("list_files", {}), gate=gate)]
    rig.start()
    rig.until(lambda: model.requests)
    send(rig, "@root", "Use blue.")
    assert reading.live(rig.run_id).queued == ("Use blue.",)
    gate.set()
    assert rig.finish().turn == 1
    assert [message["role"] for message in model.requests[1].messages[-2:]] == ["tool", "user"]
    assert model.requests[1].last.endswith("Use blue.") and reading.live(rig.run_id).queued == ()


def test_a_message_that_races_the_final_answer_is_answered(rig, model):
    gate = threading.Event()
    model.script["root"] = [say("all finished", gate=gate), say("blue it is")]
    rig.start()
    rig.until(lambda: model.requests)
    send(rig, "@root", "Use blue.")
    gate.set()
    assert rig.finish().result == "blue it is"


def test_a_message_that_races_a_failure_opens_a_new_turn_before_dependants_are_skipped(rig, model):
    gate = threading.Event()
    model.script = {
        "root": [launch("kid", child("next", after=["kid"]))],
        "kid": [calls(("give_up", {"reason": "no key"}), gate=gate)],
    }
    rig.start()
    rig.until(lambda: model.requests_of("kid"))
    send(rig, "kid", "The key is under the mat.")
    gate.set()
    assert statuses(rig.finish()) == {"kid": "completed", "next": "completed"}
    assert (rig.agent("kid").turn, rig.agent("next").turn) == (2, 1)


def test_a_waiting_agent_takes_a_message_when_it_wakes(rig, model):
    gate = threading.Event()
    model.script = {"root": [launch("kid")], "kid": [say("kid result", gate=gate)]}
    rig.start()
    rig.until(lambda: model.requests_of("kid"))
    send(rig, "@root", "Also say hello.")
    gate.set()
    rig.finish()
    assert len(model.requests_of("root")) == 2
    assert model.requests[-1].last.endswith("kid result\nAlso say hello.")


def test_an_open_launch_waits_for_a_reopened_child(rig, model):
    slow, again = threading.Event(), threading.Event()
    model.script = {
        "root": [launch("quick", "slow")],
        "quick": ["first answer", say("second answer", gate=again)],
        "slow": [say("slow answer", gate=slow)],
    }
    rig.start()
    rig.until(lambda: rig.status("quick") == "completed")
    send(rig, "quick", "Think again.")
    slow.set()
    rig.until(lambda: rig.status("slow") == "completed")
    assert rig.tree().status == "waiting"
    again.set()
    rig.finish()
    assert "second answer" in model.requests[-1].last and "first answer" not in model.requests[-1].last


def test_a_delivered_result_never_changes_and_the_parent_gets_a_notice(rig, model):
    model.script = {"root": [launch("kid")], "kid": ["first answer", "second answer"]}
    rig.run()
    send(rig, "kid", "Think again.")
    assert (rig.finish().turn, rig.agent("kid").result) == (1, "second answer")
    send(rig, "@root", "Any news?")
    rig.finish()
    last = model.requests[-1]
    assert "first answer" in last.results[0] and "second answer" in last.last and "Any news?" in last.last


@pytest.mark.parametrize("way", ["continue", "retry", "mark done"])
def test_mending_a_failed_step_reopens_its_run_and_the_steps_skipped_for_it(rig, model, way):
    model.script["base"] = in_turn(call("give_up", reason="no cement"), say("laid"))
    tree = rig.run("", plans=[PLAN])
    assert statuses(tree) == {"T001": "failed", "T002": "skipped", "T003": "skipped"}
    assert (tree.status, tree.error) == ("failed", "0 of 3 steps completed: T001 failed, 2 skipped.")
    step = rig.agent("T001").id
    if way == "continue":
        steering.send(rig.session, step, "Cement is in the yard.")
    elif way == "retry":
        steering.retry(rig.session, step, "compatible:larger")
    else:
        steering.mark_done(rig.session, step)
    assert not rig.view().finished
    tree = rig.finish()
    assert tree.status == "completed" and set(statuses(tree).values()) == {"completed"}
    asked = [(request.turn, request.body["model"]) for request in model.requests_of("base")[1:]]
    assert asked == {"continue": [(1, "scripted")], "retry": [(0, "larger")], "mark done": []}[way]
    assert {request.agent for request in model.requests} == {"base", "walls", "roof"}


@pytest.mark.postgresql_too
def test_the_orchestrator_of_a_mended_run_is_sent_the_last_report_alone(rig, model):
    model.script["base"] = in_turn(call("give_up", reason="no cement"), say("laid"))
    run_id = rig.run("", plans=[PLAN]).id
    steering.retry(rig.session, rig.agent("T001").id)
    rig.finish()
    steering.send(rig.session, run_id, "How did it go?")
    rig.finish()
    sent = str(model.requests[-1].messages)
    assert "laid" in sent and "How did it go?" in sent and "no cement" not in sent


@pytest.mark.postgresql_too
def test_only_a_settled_subagent_can_be_retried(rig, model):
    with pytest.raises(RetinueError, match="not a subagent"):
        steering.retry(rig.session, rig.run().id)


def test_messaging_a_plan_runs_root_starts_the_orchestrator_with_the_results(rig, model):
    model.script = {"walls": [refuse(400, "too tall")]}
    rig.run("", plans=[PLAN])
    steering.send(rig.session, rig.run_id, "What went wrong?")
    tree = rig.finish()
    told = model.requests[-1].last
    assert "base done" in told and "too tall" in told and told.endswith("What went wrong?")
    assert reading.launches(tree.id)[0].plan_id in told and "run_agents" in model.requests[-1].tools
    assert tree.status == "completed"


def test_cancel_closes_streams_ends_detached_processes_and_leaves_a_valid_history(rig, model, workspace):
    command = "setsid sleep 300 & echo $! > detached; echo $$ > shell; wait"
    model.script = {
        "root": [launch("talker", "runner", "queued")],
        "talker": [say("never", gate=threading.Event())],
        "runner": [calls(("shell", {"command": command}), ("list_files", {}))],
    }
    rig.start(limit=2)
    rig.until(lambda: (workspace / "shell").exists() and (workspace / "shell").read_text() and model.open)
    pids = [int((workspace / name).read_text()) for name in ("shell", "detached")]
    assert steering.cancel(rig.run_id) == 4
    rig.until(lambda: not model.open and not any(map(is_alive, pids)))
    results = [entry for entry in reading.transcript(rig.agent("runner").id) if entry.kind == EntryKind.RESULT]
    assert [result.status for result in results] == [ResultStatus.UNKNOWN, ResultStatus.ERROR]
    assert not model.requests_of("queued") and steering.cancel(rig.run_id) == 0
    send(rig, "runner", "Go on.")
    send(rig, "@root", "What happened?")
    assert rig.finish().status == rig.status("runner") == "completed"
    assert rig.agent("queued").id in model.requests_of("root")[-1].results[0]


def test_background_processes_live_until_the_agent_settles(rig, model, workspace):
    model.script["root"] = [
        call("shell", command="sleep 300 & echo $! > pid"),
        call("shell", command="kill -0 $(cat pid) && echo alive"),
    ]
    rig.run()
    assert "alive" in model.requests[-1].last
    rig.until(lambda: not is_alive(int((workspace / "pid").read_text())))


def test_a_person_pauses_and_resumes_and_no_reply_is_paid_twice(rig, model, workspace):
    gate = threading.Event()
    model.script = {"root": [launch("kid")], "kid": [calls(("write_file", {"path": "a", "content": "a"}), gate=gate)]}
    rig.start()
    rig.until(lambda: model.requests_of("kid"))
    steering.pause(rig.run_id)
    gate.set()
    tree = rig.finish()
    assert (tree.status, statuses(tree)) == ("paused", {"kid": "paused"}) and not (workspace / "a").exists()
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().status == "completed" and (workspace / "a").exists()
    assert [request.turn for request in model.requests_of("kid")] == [0, 1]


def test_once_a_failure_is_mended_all_that_can_still_run_is_pending_again(rig, model):
    after = {"near": ["mended"], "far": ["near"], "farthest": ["far", "near"], "doomed": ["far", "broken"]}
    failing = call("give_up", reason="No ladder.")
    model.script = {
        "root": [launch("mended", "broken", *(child(name, after=earlier) for name, earlier in after.items()))],
        "mended": [failing],
        "broken": [failing],
        "near": [say("nearly there", gate=(gate := threading.Event()))],
    }
    tree = rig.run()
    steering.send(rig.session, tree.children[0].id, "Here is one.")
    rig.until(lambda: model.requests_of("near"))
    behind = {"far": "pending", "farthest": "pending", "doomed": "skipped"}
    assert behind.items() < statuses(reading.tree(rig.session, tree.id)).items()
    gate.set()
    assert list(statuses(rig.finish(tree.id)).values()) == ["completed", "failed", *["completed"] * 3, "skipped"]


def test_a_message_while_a_run_asks_about_its_check_is_a_note_and_stops_nothing(rig, model):
    rig.open(window=True, check="false").start("", plans=["- [ ] @roof\n"])
    starting.approve_launch(rig.session, reading.launches(rig.run_id)[0].id)
    rig.until(lambda: reading.inbox(rig.run_id))
    steering.send(rig.session, rig.run_id, "Use slate.")
    steering.send(rig.session, rig.run_id, "Go on without the check")
    assert rig.finish().status == "completed" and "Use slate." in model.requests[0].text
