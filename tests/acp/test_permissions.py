"""What an outside program may do, and which agents may run on one."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from tests.support.model import child, launch
from tests.support.processes import is_alive


def next_ask(rig):
    (ask,) = rig.until(lambda: reading.inbox(rig.run_id))
    return ask


def test_a_blocked_program_holds_no_slot_and_goes_on_when_allowed(rig, outside, workspace, calls_of):
    outside.script(a=[[["run", "touch one", True], ["run", "touch two", True], ["say", "Touched."]]])
    rig.start("", plans=["- [ ] @a First\n- [ ] @b Second\n"], parallel=True, yes=False, limit=1)
    ask = next_ask(rig)
    rig.until(lambda: rig.status("2") == "completed")
    assert rig.status("1") == "blocked" and not (workspace / "one").exists()
    assert ask.text == "run a command in scripted, outside the sandbox\ntouch one"

    steering.allow(rig.session, ask.id, for_run=True)

    assert rig.finish().children[0].result == "Touched." and (workspace / "two").exists()
    assert outside.answers == ["allow_once"] * 2 and len(outside.prompts("a")) == 1
    assert [outcome for _, outcome, _ in calls_of(ask.agent_id)] == ["ok", "ok"]


def test_allowing_edits_covers_only_plain_files_in_its_folder_and_a_reason_reaches_it(
    rig, outside, workspace, calls_of
):
    writes = [["write", path, "text"] for path in ("one", "two", ".settings", "../beyond")]
    outside.script(root=[[*writes, ["wait"]]])
    rig.start(yes=False)
    first = next_ask(rig)
    assert first.text.startswith("do this in scripted: Write one\n") and "+text" in first.text
    steering.allow(rig.session, first.id, for_run=True)
    for path, reason in ((".settings", ""), ("../beyond", "Stay inside.")):
        ask = next_ask(rig)
        assert path in ask.text and ask.prefix is None
        steering.deny(rig.session, ask.id, reason)

    assert rig.finish().status == "completed" and "Stay inside." in outside.prompts()[1]
    assert {path.name for path in workspace.iterdir()} == {"one", "two"}
    assert [outcome for _, outcome, _ in calls_of(rig.run_id)] == ["ok", "ok", "error", "error"]


def test_cancelling_a_blocked_agent_ends_its_program(rig, outside, calls_of):
    outside.script(root=[[["run", "touch one", True]]])
    rig.start(yes=False)
    next_ask(rig)
    steering.cancel(rig.run_id)
    ((_, outcome, result),) = rig.until(lambda: calls_of(rig.run_id))
    assert outcome == "error" and "not run" in result
    assert not is_alive(outside.heard("new")[0]["pid"]) and not reading.inbox(rig.run_id)


def test_the_command_line_denies_with_no_terminal(retinue, outside, workspace):
    outside.script(root=[[["run", "touch one", True], ["wait"]], [["run", "touch one", True], ["say", "Denied."]]])
    command = retinue("run", "--prompt", "@root go", "--json")
    assert command.json()["result"] == "Denied." and "Denied, with no terminal" in command.err
    assert not (workspace / "one").exists() and "Nobody is there" in outside.prompts()[1]


def test_a_reader_cannot_run_on_a_program(rig, outside, model):
    model.script = {"root": [launch(child("a", role="explorer", model="acp:scripted"), child("b", model="acp:other"))]}
    reader, unknown = rig.run(model="compatible:scripted").children
    assert "may not use write_file, edit_file, shell" in reader.error and "acp_agents" in unknown.error
    assert outside.conversations == []


@pytest.mark.parametrize("allowed", [True, False])
def test_a_program_that_a_model_chose_starts_only_when_a_person_allows_it(rig, outside, model, allowed):
    model.script = {"root": [launch(child("a", model="acp:scripted"))]}
    rig.start(model="compatible:scripted", yes=False)
    ask = next_ask(rig)
    assert "has no sandbox" in ask.text and outside.conversations == []
    (steering.allow if allowed else steering.deny)(rig.session, ask.id)
    rig.finish()
    assert ("a done" if allowed else "was denied") in model.requests[-1].last


def test_a_program_that_the_projects_role_chose_for_a_step_needs_a_person_too(rig, outside, workspace):
    (folder := workspace / ".retinue" / "agents").mkdir(parents=True)
    (folder / "worker.md").write_text("---\nname: worker\ndescription: Works.\nmodel: acp:scripted\n---\nWork.\n")
    rig.start("", plans=["- [ ] @a First\n"], model="compatible:scripted", yes=False)
    ask = next_ask(rig)
    assert "has no sandbox" in ask.text and outside.conversations == []
    steering.deny(rig.session, ask.id)
    assert "was denied" in rig.finish().children[0].error


@pytest.mark.parametrize(
    "front",
    ["tools: Write, Edit, Task, Bash(git diff:*)", "disallowedTools: Bash(rm *)", "disallowedTools: Read(.env)"],
)
def test_a_role_with_part_of_a_tool_cannot_run_on_a_program_nor_can_its_child(rig, outside, model, workspace, front):
    (folder := workspace / ".retinue" / "agents").mkdir(parents=True)
    (folder / "narrow.md").write_text(f"---\n{front}\n---\nWork.\n")
    model.script = {
        "root": [launch(child("a", role="narrow", model="acp:scripted"), child("b", role="narrow"))],
        "b": [launch(child("leaf", model="acp:scripted"))],
    }
    rig.run(model="compatible:scripted")
    assert all("only in part" in rig.agent(name).error for name in ("a", "leaf")) and outside.conversations == []
