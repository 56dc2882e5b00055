"""What the engine makes of a model or a server that misbehaves."""

import asyncio
import threading

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.setup import keys
from desktop_app.client.views import Pause
from desktop_app.common import paths
from desktop_app.engine import executor
from desktop_app.engine.drivers.model import reconnection, requests
from desktop_app.store.agents.transitions import MAX_DEATHS
from desktop_app.store.db.tables import Agent
from tests.support.model import ScriptedModel, call, calls, chunk, in_turn, launch, raw, refuse, say
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only

LOOK = call("list_files")


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(requests, "FIRST_BACKOFF", 0.001)
    monkeypatch.setattr(reconnection, "FIRST_WAIT", 0.05)


def test_cut_silent_and_failed_replies_are_asked_for_again_and_never_run(rig, model, workspace, quick_retries):
    half = calls(("write_file", {"path": "half", "content": "x"}), finish=None)
    silent = say("never", gate=threading.Event())
    model.script["root"] = in_turn(half, silent, refuse(503, "busy"), raw({"error": {"code": 502}}), say("at last"))
    assert rig.run(idle_timeout=1).result == "at last"
    assert {request.turn for request in model.requests} == {0} and not (workspace / "half").exists()


def test_a_server_that_keeps_failing_is_tried_a_set_number_of_times_then_pauses(rig, model, quick_retries):
    model.script["root"] = [refuse(500, "on fire")]
    assert "on fire" in rig.run().error
    assert (rig.view().pause, len(model.requests)) == (Pause.PROVIDER, requests.TRIES[requests.ErrorKind.TRANSIENT])
    model.script.clear()
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().status == "completed"


@pytest.mark.postgresql_too
def test_a_request_that_alone_keeps_failing_fails_its_agent_alone(rig, model, quick_retries):
    def poisoned(request):
        served.wait()
        return refuse(500, "cannot parse")

    served = threading.Event()
    model.script = {"root": [launch("poisoned", "fine")], "poisoned": poisoned}
    rig.start()
    rig.until(lambda: rig.status("fine") == "completed")
    served.set()
    assert statuses(rig.finish()) == {"poisoned": "failed", "fine": "completed"}


def test_a_429_holds_back_everyone_and_stops_the_clock(rig, model, caplog):
    gate = threading.Event()
    model.script = {
        "root": [launch("other", "limited")],
        "other": [calls(("list_files", {}), gate=gate)],
        "limited": in_turn(refuse(429, "slow down", headers={"retry-after": "5"}), None),
    }
    rig.start(agent_timeout=4)
    rig.until(lambda: "slow down" in caplog.text)
    gate.set()
    assert set(statuses(rig.finish()).values()) == {"completed"}
    refused, retried = model.requests_of("limited")
    assert min(retried.at, model.requests_of("other")[1].at) >= refused.at + 5


@pytest.mark.postgresql_too
def test_a_pause_ends_a_cooldown_that_shows_its_countdown_and_a_very_long_one_is_a_pause(rig, model):
    model.script["root"] = [refuse(429, "slow down", headers={"retry-after": "500"})]
    rig.start()
    rig.until(lambda: reading.live(rig.run_id).until)
    steering.pause(rig.run_id)
    assert rig.finish().status == "paused"
    rig.stop_engine()
    model.script["root"] = [refuse(429, "slow down", headers={"retry-after": "1800"})]
    steering.resume(rig.session, rig.run_id)
    assert "30 minutes" in rig.finish().error and rig.view().pause == Pause.QUOTA


@pytest.mark.postgresql_too
def test_an_endpoint_that_is_down_pauses_the_run_until_it_answers(rig, model, quick_retries):
    model.close()
    assert f"127.0.0.1:{model.port}" in rig.run().error
    assert rig.view().pause == Pause.NETWORK
    returned = ScriptedModel(model.port)
    try:
        rig.until(lambda: rig.view().finished)
    finally:
        returned.close()
    assert rig.tree().result == "root done"


def test_a_refused_key_pauses_and_resume_reads_a_new_one(rig, model, monkeypatch):
    def checks_key(request):
        sent = request.headers.get("authorization")
        return None if sent == "Bearer right-key" else refuse(401, f"Wrong key: {sent}")

    monkeypatch.setenv("RETINUE_API_KEY", "expired-key")
    model.script["root"] = checks_key
    assert "RETINUE_API_KEY" in rig.run().error and rig.view().pause == Pause.KEY
    keys.store_key(model.url, "right-key", in_file=True)
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().status == "completed"
    rig.stop_engine()
    assert "Wrong key" in paths.log_file().read_text()
    assert not [
        path for path in paths.data_folder().iterdir() if path.is_file() and b"expired-key" in path.read_bytes()
    ]


def test_a_key_stored_while_a_request_is_being_refused_is_tried_with_no_pause(rig, model):
    def refuses_as_the_key_is_stored(request):
        keys.store_key(model.url, "right-key", in_file=True)
        return refuse(401, "No key")

    model.script["root"] = in_turn(refuses_as_the_key_is_stored, say("Let in"))
    assert rig.run().result == "Let in"
    assert [request.headers.get("authorization") for request in model.requests] == [None, "Bearer right-key"]


def test_a_stored_key_replaces_a_refused_variables_only_after_a_resume(rig, model, monkeypatch):
    monkeypatch.setenv("RETINUE_API_KEY", "expired-key")
    keys.store_key(model.url, "spare-key", in_file=True)
    model.script["root"] = in_turn(refuse(401, "Expired"), say("Let in"))
    rig.run()
    assert (rig.view().pause, len(model.requests)) == (Pause.KEY, 1)
    steering.resume(rig.session, rig.run_id)
    assert rig.finish().result == "Let in"
    assert model.requests[1].headers["authorization"] == "Bearer spare-key"


def test_the_variables_key_goes_only_to_the_endpoint_that_it_was_set_with(rig, model, monkeypatch):
    monkeypatch.setenv("RETINUE_API_KEY", "own-key")
    rig.run()
    elsewhere = ScriptedModel()
    try:
        steering.send(rig.session, rig.run_id, "Again.")
        steering.resume(rig.session, rig.run_id, base_url=elsewhere.url)
        rig.finish()
    finally:
        elsewhere.close()
    assert model.requests[0].headers["authorization"] == "Bearer own-key"
    assert "authorization" not in elsewhere.requests[0].headers


def test_cache_reads_do_not_count_toward_max_tokens(rig, model):
    usage = {"prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 900}}
    model.script["root"] = lambda request: calls(("list_files", {"pattern": str(request.turn)}), usage=usage)
    assert "max_tokens" in rig.run(max_tokens=300).error
    assert (rig.view().pause, len(model.requests), rig.view().usage.input_tokens) == (Pause.BUDGET, 3, 3000)
    steering.resume(rig.session, rig.run_id)
    rig.finish()
    assert len(model.requests) == 3
    steering.resume(rig.session, rig.run_id, max_tokens=400)
    rig.finish()
    assert len(model.requests) == 4


def test_max_cost_pauses_a_model_with_a_known_price(rig, model):
    model.script["root"] = [calls(("list_files", {}), usage={"prompt_tokens": 100_000, "completion_tokens": 0})]
    tree = rig.run(model="compatible:gpt-4o", max_cost=0.2)
    assert tree.usage.cost == pytest.approx(0.25, abs=0.001) and "max_cost" in tree.error and len(model.requests) == 1


@pytest.mark.parametrize("cycle", [[LOOK], [LOOK, call("read_file", path="absent")]], ids=["one call", "two in turn"])
def test_an_agent_that_repeats_itself_is_told_then_failed(rig, model, cycle):
    model.script["root"] = lambda request: cycle[request.turn % len(cycle)]
    assert "repeating" in rig.run().error
    assert sum("keep repeating" in request.last for request in model.requests) == 1


def test_the_same_check_between_different_edits_is_no_repetition(rig, model):
    edits = [[call("write_file", path="a", content=str(n)), LOOK] for n in range(12)]
    model.script["root"] = [reply for pair in edits for reply in pair]
    assert rig.run().status == "completed"
    assert not any("keep repeating" in request.last for request in model.requests)


@pytest.mark.parametrize(
    ("replies", "status", "outcome"),
    [
        ([say(" "), say("here it is")], "completed", "here it is"),
        ([say(""), say("\n")], "failed", "blank"),
        ([say("half a", finish="length"), say("whole")], "completed", "whole"),
        ([say("half a", finish="length")] * 3, "failed", "length limit"),
        ([say("I", finish="content_filter")], "failed", "filter"),
    ],
)
def test_a_blank_or_cut_answer_is_never_a_success(rig, model, replies, status, outcome):
    model.script["root"] = replies
    tree = rig.run()
    assert tree.status == status and outcome in (tree.result or tree.error)
    assert len(model.requests) == len(replies)


@pytest.mark.parametrize(
    "reply",
    [calls(("write_file", {"path": "a", "content": "x"}), finish="length"), calls(("write_file", "{path: a"))],
    ids=["cut off", "not JSON"],
)
def test_a_broken_call_is_not_run_and_the_model_is_asked_again(rig, model, workspace, reply):
    model.script["root"] = [reply]
    assert rig.run().status == "completed"
    assert model.requests[1].results and not (workspace / "a").exists()


def test_reasoning_is_sent_back_unchanged_after_a_restart(rig, model):
    look = {"index": 0, "id": "c1", "function": {"name": "ask_user", "arguments": '{"question": "Well?"}'}}
    steps = chunk({"reasoning_content": "Let me think."}), chunk({"tool_calls": [look]}, "tool_calls"), "[DONE]"
    model.script["root"] = [raw(*steps)]
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    rig.stop_engine()
    steering.answer(rig.session, ask.id, "Yes.")
    rig.finish()
    assert model.requests[1].messages[2]["reasoning_content"] == "Let me think."
    assert model.requests[1].messages[:2] == model.requests[0].messages


@pytest.mark.postgresql_too
def test_text_that_no_encoder_takes_is_stored(rig, model):
    model.script["root"] = [launch({"name": "a\ud800", "prompt": "@kid \0"}), say("lone \ud800 and \0")]
    assert rig.run().result == "lone \ufffd and \ufffd"


@pytest.mark.postgresql_too
def test_running_time_adds_up_across_restarts(rig, model, shorten):
    shorten(executor, CLOCK_SECONDS=0.1)
    model.script = {"root": [launch("slow")], "slow": [say("never", gate=threading.Event())]}
    rig.start(agent_timeout=600)
    rig.until(lambda: model.requests_of("slow") and reading.require(rig.agent("slow").id).running_seconds > 0.2)
    rig.stop_engine()
    Agent.update(running_seconds=Agent.running_seconds + 599.5).where(Agent.name == "slow").execute()
    steering.resume(rig.session, rig.run_id)
    rig.until(lambda: rig.status("slow") == "failed")
    assert "timed out" in rig.agent("slow").error


@pytest.mark.postgresql_too
def test_a_runner_that_dies_in_a_live_engine_is_replaced_and_its_command_is_not_repeated(rig, model, workspace):
    model.script["root"] = [call("shell", command="echo once >> log; sleep 300")]
    rig.start()
    rig.until((workspace / "log").exists)
    (runner,) = (task for task in asyncio.all_tasks(rig.loop) if task.get_name() == rig.run_id)
    runner.cancel()
    assert rig.finish().status == "completed"
    assert "interrupted" in model.requests[-1].last and (workspace / "log").read_text() == "once\n"


def test_a_runner_that_keeps_dying_fails_its_agent(rig, model):
    model.script["root"] = [say("never", gate=threading.Event())]
    rig.start()
    for death in range(MAX_DEATHS):
        rig.until(lambda death=death: len(model.requests) > death)
        for task in asyncio.all_tasks(rig.loop):
            if task.get_name() == rig.run_id:
                task.cancel()
    assert "did not advance" in rig.finish().error
