"""Roles from files, in runs."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.views import EntryKind
from desktop_app.instructions import roles
from tests.support.model import call, child, launch
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only


def define(workspace, name, front="", body="Do it."):
    (folder := workspace / ".claude" / "agents").mkdir(parents=True, exist_ok=True)
    (path := folder / f"{name}.md").write_text(f"---\n{front}\n---\n{body}\n")
    return path


def test_a_role_gives_instructions_tools_and_model_and_the_launcher_is_told_of_it(rig, model, workspace):
    define(workspace, "auditor", "description: Finds holes\ntools: Read\nmodel: compatible:careful", "Trust nothing.")
    model.script = {
        "root": [launch(child("a", role="auditor"), child("b", role="auditor", model="compatible:asked"))],
        "a": [call("write_file", path="x", content="x")],
    }
    assert rig.run().status == "completed"
    first, second = model.requests_of("a")
    assert "- auditor: Finds holes" in model.requests[0].system and "auditor" not in first.system
    assert first.system.startswith("Trust nothing.") and first.tools == {"read_file", *roles.ALWAYS}
    assert [first.body["model"], model.requests_of("b")[0].body["model"]] == ["careful", "asked"]
    assert "no tool write_file" in second.last and not (workspace / "x").exists()


def test_a_child_gets_no_more_than_its_parent_and_sees_the_nearest_writers_files(rig, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    define(workspace, "foreman", "tools: Read, Task")
    Project.create(workspace, {"colour": "grey"})
    model.script = {
        "root": [call("write_file", path="colour", content="teal"), launch(child("mid", role="foreman"))],
        "mid": [launch("leaf")],
        "leaf": [call("read_file", path="colour")],
    }
    assert rig.run().status == "completed"
    asked = model.requests_of("leaf")[-1]
    assert asked.tools == {"read_file", "run_agents", "delegate_subagent", *roles.ALWAYS}
    assert "teal" in asked.last


def test_a_broken_file_is_warned_of_once_and_an_agent_keeps_a_role_whose_file_has_gone(rig, model, workspace):
    broken, kept = define(workspace, "broken", "tools: [Read"), define(workspace, "kept", body="Stay calm.")
    model.script = {"root": [launch(child("a", role="kept"))], "a": [call("ask_user", question="Now?")]}
    rig.start(yes=False)
    rig.until(reading.inbox)
    rig.stop_engine()
    kept.unlink()
    steering.answer(rig.session, reading.inbox()[0].id, "Yes")
    assert rig.finish().status == "completed"
    assert model.requests_of("a")[-1].system.startswith("Stay calm.")
    (warning,) = [entry.text for entry in reading.transcript(rig.run_id) if entry.kind == EntryKind.WARNING]
    assert str(broken) in warning


@pytest.mark.postgresql_too
def test_a_plans_steps_can_take_a_role_from_a_file(rig, model, workspace):
    define(workspace, "mason", body="Lay bricks.")
    rig.open(window=True).start("", plans=["- [ ] Wall @a\n"], yes=False)
    starting.approve_launch(rig.session, reading.inbox()[0].launch_id, starting.LaunchChoice(role="mason"))
    assert rig.finish().children[0].role == "mason"
    assert model.requests[0].system.startswith("Lay bricks.")


def test_a_prefix_binds_an_agent_and_those_below_it_and_nobody_is_asked_about_the_rest(rig, model, workspace):
    define(workspace, "teller", "tools: Bash(expr:*), Task")
    commands = [call("shell", command=command) for command in ("expr 4700 + 11", "touch other", "expr 1; touch more")]
    model.script = {"root": [launch(child("mid", role="teller"))], "mid": [*commands, launch("leaf")], "leaf": commands}
    rig.start(yes=False, sandbox=False)
    for _ in ("mid", "leaf"):
        (ask,) = rig.until(reading.inbox)
        assert ask.text == "expr 4700 + 11"
        steering.allow(rig.session, ask.id)
    assert rig.finish().status == "completed"
    for name in ("mid", "leaf"):
        request = model.requests_of(name)[3]
        assert "4711" in request.results[0] and all("was not run" in result for result in request.results[1:])
        assert "Only these commands are allowed: `expr *`" in str(request.body["tools"])
    assert [path.name for path in workspace.iterdir()] == [".claude"]


def test_paths_and_launches_are_limited_as_the_role_says(rig, model, workspace):
    define(workspace, "scribe", "tools: Read, Write(docs/**), Task(explorer)\ndisallowedTools: Read(secret)")
    (workspace / "secret").write_text("hush")
    (workspace / "docs").mkdir()
    (workspace / "docs/link").symlink_to("../secret")
    model.script = {
        "root": [launch(child("a", role="scribe"))],
        "a": [
            *(call("write_file", path=path, content="x") for path in ("docs/../b", "docs/link", "docs/\0")),
            call("read_file", path="docs/link"),
            launch("worker"),
            call("write_file", path="docs/new", content="x"),
            launch(child("reader", role="explorer")),
        ],
        "reader": [call("read_file", path=str(workspace / "secret"))],
    }
    assert rig.run().status == "completed"
    results = model.requests_of("a")[-1].results
    assert ["You may not" in result for result in results] == [True, True, False, True, True, False, False]
    assert "You may not" in model.requests_of("reader")[-1].last
    assert (workspace / "secret").read_text() == "hush" and (workspace / "docs/new").exists()
