"""A step that continues another starts from its conversation, and is still an agent of its own."""

import json
import re

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.engine.drivers import continuing
from tests.support.model import call, refuse, say
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

PLAN = "# Shed\n\n- [ ] T001 Wall\n- [ ] T002 Door\n- [ ] T003 Paint\n- [ ] T004 Varnish\n"
ORDER = call(
    "propose_order",
    steps=[
        {"id": "T001", "after": []},
        {"id": "T002", "after": []},
        {"id": "T003", "after": ["T002"], "continues": "T001"},
        {"id": "T004", "after": [], "continues": "T003"},
    ],
)
TASK = re.compile(r"Your task is step (T\d+)")


def step_of(request):
    return None if request.is_verification else next(reversed(TASK.findall(request.text)), None)


def requests_of(model, step_id):
    return [request for request in model.requests if step_of(request) == step_id]


def play(model, **script):
    """Each step takes its replies in turn, whatever conversation it starts from."""
    left = {step_id: iter(replies) for step_id, replies in script.items()}
    model.script = {"orderer": [ORDER], "*": lambda r: next(left.get(step_of(r), iter(())), say(f"{step_of(r)} done"))}


def write(path):
    return call("write_file", path=path, content=path)


@pytest.mark.postgresql_too
def test_a_chain_shares_one_prefix_and_each_step_has_its_own_verdict_and_commit(
    rig, model, verified, workspace, monkeypatch
):
    isolate_git(monkeypatch)
    Project.create(workspace, {"notes": "brick-4711\n", ".gitignore": "plan*.md\n"})
    play(model, T001=[call("read_file", path="notes"), write("wall")], T002=[write("door")], T003=[write("paint")])
    tree = rig.run("", plans=[PLAN], order="proposed")

    for source, later in (("T001", "T003"), ("T003", "T004")):
        last, first = requests_of(model, source)[-1], requests_of(model, later)[0]
        assert first.content.startswith(last.content.removesuffix(b"]}"))
        assert first.messages[len(last.messages)]["content"] == f"{source} done"
    told = requests_of(model, "T003")[0].last
    assert told.endswith("rely on it:\n- door") and "the step T001 Wall" in told
    assert "No file has changed" in requests_of(model, "T004")[0].last
    assert "brick-4711" not in requests_of(model, "T002")[0].text
    assert [(step.result, step.verification.state) for step in tree.children] == [
        (f"T00{number} done", "verified") for number in range(1, 5)
    ]
    (judged,) = (request for request in model.verifications if "Your task is step T003" in request.text)
    assert "b/paint" in judged.text and "b/wall" not in judged.text
    own = reading.transcript(rig.agent("T003").id)
    assert (own[0].kind, own[1].detail["source"]) == ("prompt", rig.agent("T001").id)


@pytest.mark.postgresql_too
def test_the_prefix_outlasts_the_engine_and_a_retry_starts_afresh(rig, model, workspace):
    (workspace / "notes").write_text("x\n")
    long_result = call("search", pattern="y" * 30 + "|x")
    play(model, T001=[long_result], T003=[call("ask_user", question="Colour?"), call("give_up", reason="No paint.")])
    rig.start("", plans=[PLAN], order="proposed", yes=False)
    (ask,) = rig.until(reading.inbox)
    rig.stop_engine()
    steering.answer(rig.session, ask.id, "Red")
    rig.finish()
    before, after = requests_of(model, "T003")
    assert after.content.startswith(before.content.removesuffix(b"]}")) and TASK.findall(after.text) == ["T001", "T003"]

    call_id = requests_of(model, "T001")[-1].messages[-1]["tool_call_id"]
    steering.retry(rig.session, rig.agent("T003").id)
    play(model, T004=[call("read_result", agent_id=call_id)])
    assert rig.finish().status == "completed"
    assert TASK.findall(requests_of(model, "T003")[-1].text) == ["T003"]
    assert TASK.findall(requests_of(model, "T004")[0].text) == ["T003", "T004"]
    assert "notes" in requests_of(model, "T004")[1].last


@pytest.mark.parametrize("cause", ["length", "model"])
@pytest.mark.postgresql_too
def test_it_starts_afresh_after_a_long_history_or_on_another_model(rig, model, monkeypatch, cause):
    play(model, T001=[say("word " * 3000)] * (cause == "length"))
    monkeypatch.setattr(continuing, "MOST_TOKENS", 3000)
    rig.open(window=True, order="proposed").start("", plans=[PLAN])
    models = {"T001": "compatible:other"} if cause == "model" else {}
    starting.approve_launch(rig.session, reading.launches(rig.run_id)[0].id, LaunchChoice(models=models))
    assert rig.finish().status == "completed"
    assert TASK.findall(requests_of(model, "T003")[0].text) == ["T003"]
    assert "T002 done" in requests_of(model, "T003")[0].text


def test_the_shared_history_is_the_first_to_go_when_room_runs_out(rig, model):
    play(model, T003=[refuse(400, "This model's maximum context length was exceeded.", "context_length_exceeded")])
    assert rig.run("", plans=[PLAN], order="proposed").status == "completed"
    first, second = requests_of(model, "T003")
    assert (TASK.findall(first.text), TASK.findall(second.text)) == (["T001", "T003"], ["T003"])
    assert "left out, to make room" in json.dumps(second.messages[-1])
