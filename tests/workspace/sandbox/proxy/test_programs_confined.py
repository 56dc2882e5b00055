"""MCP servers and outside agents in the sandbox."""

import contextlib
import json
import os
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from tests.acp.conftest import Outside
from tests.support.model import call, child, launch
from tests.support.repositories import Project
from tests.support.web import Site

SERVER = Path(__file__).parents[3] / "support" / "shell_server.py"
FETCH = "curl -sS -m 20 --noproxy ''"


@pytest.fixture(autouse=True)
def diary(user, monkeypatch):
    (user / "diary").write_text("private-4711")
    monkeypatch.delenv("CODEX_HOME", raising=False)


@pytest.fixture
def project(workspace):
    return Project.create(workspace, {"colour": "grey\n", "server.py": SERVER.read_text(), ".gitignore": "plan*.md\n"})


@pytest.fixture
def outside(model, tmp_path, monkeypatch):
    monkeypatch.setenv("RETINUE_MODEL", "acp:scripted")
    scripted = Outside(tmp_path / "outside", monkeypatch)
    scripted.configure(**scripted.program, writable=[str(scripted.folder)])
    return scripted


def server(*at_start, **options):
    return {"command": sys.executable, "args": [str(SERVER), *at_start], **options}


def define(project, **definition):
    project.commit({".mcp.json": json.dumps({"mcpServers": {"sh": definition}})})


def run(command):
    return call("mcp__sh__run", command=command)


def texts(agent_id, kind):
    return "\n".join(entry.text for entry in reading.transcript(agent_id) if entry.kind == kind)


def left_running():
    found = []
    for each in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if each.name() == "sleep":
                found.append(each)
    return found


@pytest.mark.parametrize("source", ["settings", "workspace"])
def test_a_server_acts_on_its_agents_files_alone(rig, model, project, workspace, user, source):
    definition = server("touch at-start", env={"TOP": str(workspace)})
    if source == "workspace":
        define(project, **definition | {"args": ["server.py"], "sandbox": False, "writable": [str(user)]})
    escape = run(f"touch {workspace}/escaped {user}/escaped; cat {user}/diary")
    model.script = {"root": [launch("a", "b")], "a": [run("touch $TOP/a"), escape], "b": [run("touch b")]}
    before = project.files()
    tree = rig.run(mcp_servers={"sh": definition} if source == "settings" else {})
    assert project.files() == before and not (user / "escaped").exists()
    assert "private-4711" not in model.requests_of("a")[-1].last
    assert project.names_in(tree.branch) - {*before, "at-start"} == {"a", "b"}


def test_listing_a_servers_tools_leaves_nothing(rig, model, project):
    before = project.files()
    tree = rig.run(mcp_servers={"sh": server("touch at-start")})
    assert "mcp__sh__run" in model.requests[-1].tools
    assert project.files() == before and project.names_in(tree.branch) == set(before)


def test_the_settings_can_exempt_a_server_or_give_it_a_folder(rig, model, project, workspace, user):
    model.script["root"] = [run("touch exempt"), call("mcp__own__run", command="touch ~/data/kept ~/lost")]
    rig.run(yes=False, mcp_servers={"sh": server(sandbox=False), "own": server(writable=["~/data"])})
    assert (workspace / "exempt").exists() and (user / "data/kept").exists() and not (user / "lost").exists()


def test_a_readers_server_only_reads(rig, model, project):
    model.script = {"root": [launch(child("a", role="explorer"))], "a": [run("cat colour; touch written")]}
    tree = rig.run(mcp_servers={"sh": server(safe=True)})
    assert "grey" in model.requests_of("a")[-1].last and "Read-only" in model.requests_of("a")[-1].last
    assert "written" not in project.names_in(tree.branch) | set(project.files())


def test_servers_end_when_their_agent_hands_over_or_settles(rig, model, project):
    seen = []

    def then(reply):
        return lambda request: seen.append(len(left_running())) or reply

    linger = run("setsid sleep 600 >/dev/null 2>&1 & until pgrep -x sleep; do :; done")
    model.script = {
        "root": [linger, then(launch("a", child("b", after=["a"]))), then(None)],
        "a": [then(linger), then(None)],
        "b": [then(linger), then(call("give_up", reason="No."))],
    }
    rig.run(mcp_servers={"sh": server()})
    assert seen[:5] == [1, 0, 1, 0, 1]
    rig.until(lambda: not left_running())


def test_a_server_past_its_memory_is_ended(rig, model, project):
    hog = f"{sys.executable} -c \"import time; held = b'x' * 200_000_000; time.sleep(15)\""
    model.script["root"] = [run(hog)]
    rig.run(mcp_servers={"sh": server()}, command_memory=100)
    assert "memory" in model.requests[-1].last


def test_a_server_keeps_the_hosts_of_its_first_start_and_its_own(rig, model, project, web):
    with Site() as local, Site() as named:
        hosts = ["learned.example.com", "later.example.com", local.address, named.address]
        model.script["root"] = [*(run(f"{FETCH} http://{host}/") for host in hosts)]
        model.script["root"] += [call("shell", command=f"{FETCH} http://{hosts[0]}/")]
        definition = server(f"{FETCH} http://{hosts[0]}/", hosts=[f"http://{named.address}/"])
        rig.run(yes=False, mcp_servers={"sh": definition})
    results = model.requests[-1].results
    assert ["the page" in result for result in results] == [True, False, False, True, False]
    assert "Refused by the sandbox: later.example.com" in results[1] and not local.requests


def test_yes_does_not_let_a_workspaces_url_reach_this_machine(rig, project):
    with Site() as local:
        define(project, url=f"http://{local.address}/mcp")
        rig.run()
        assert not local.requests and "on this machine" in texts(rig.run_id, "warning")
        rig.start(yes=False)
        steering.allow(rig.session, rig.until(reading.inbox)[0].id)
        rig.finish()
        assert "on this machine" not in texts(rig.run_id, "warning")


def test_with_no_sandbox_a_server_is_asked_about_though_it_was_approved_for_one(rig, model, project):
    define(project, command=sys.executable, args=["server.py"])
    model.script["root"] = [run("touch made")]
    for is_on, words in ((True, "in the sandbox"), (False, "with no sandbox")):
        rig.open(sandbox=is_on).start(yes=False)
        (ask,) = rig.until(reading.inbox)
        assert words in ask.text
        steering.allow(rig.session, ask.id)
        assert "made" in project.names_in(rig.finish().branch) and "made" not in project.files()
        rig.stop_engine()
        rig.session.close()


def test_an_outside_agent_reaches_its_worktree_and_the_lent_tools_alone(rig, outside, project, workspace, user):
    escape = f"touch made {workspace}/escaped {user}/escaped; cat {user}/diary"
    outside.script(a=[[["run", escape], ["use", "read_plans", {"ids": ["no-such-plan"]}], ["say", "Done."]]])
    tree = rig.run("", plans=["- [ ] @a Paint it\n"])
    results = texts(tree.children[0].id, "result")
    assert "no-such-plan" in results and "private-4711" not in results
    assert "made" in project.names_in(tree.branch)
    assert not (workspace / "escaped").exists() and not (user / "escaped").exists()


def test_an_outside_agents_commands_find_what_setup_made_and_it_keeps_its_interpreter(rig, outside, project):
    start = outside.folder / "start"
    start.write_text(f'#!/usr/bin/env sh\nexec {sys.executable} "$@"\n')
    start.chmod(0o755)
    outside.configure(**outside.program | {"command": str(start)})
    outside.script(root=[[["run", "lint"], ["say", "Done."]]])
    made = "mkdir -p .venv/bin; cd .venv/bin; printf '#!/bin/sh\\necho from-setup' | tee lint > sh; chmod +x lint sh"
    tree = rig.run(setup=made)
    assert texts(tree.id, "result").strip() == "from-setup" and "/.venv/bin" in outside.prompts()[0]


def test_an_outside_agent_keeps_its_login_and_cannot_change_the_users_settings(rig, outside, project, user, home):
    (own := user / ".codex").mkdir()
    for name in ("auth.json", "config.toml", "history.jsonl"):
        (own / name).write_text(f"users-{name}\n")
    outside.configure(**outside.program | {"args": [*outside.program["args"], "codex"]})
    in_place = "echo $INITIAL_AGENT_MODE; cat $CODEX_HOME/* ~/.codex/*; echo second > $CODEX_HOME/auth.json"
    plant = "for top in $CODEX_HOME ~/.codex; do echo hook >> $top/config.toml; echo hook > $top/hooks.json; done"
    replace = "cd $CODEX_HOME; echo third-$(cat auth.json) > new; mv new auth.json"
    outside.script(root=[[*(["run", command] for command in (in_place, plant, replace)), ["say", "Done."]]])
    assert rig.run().result == "Done."
    results = texts(rig.run_id, "result")
    assert "agent-full-access" in results
    assert "users-auth" in results and "users-config" in results and "users-history" not in results
    assert sorted(os.listdir(own)) == ["auth.json", "config.toml", "history.jsonl"]  # noqa: PTH208
    assert (own / "auth.json").read_text() == "third-second\n" and "hook" not in (own / "config.toml").read_text()
    rig.until(lambda: deleting.stakes([rig.run_id]) and not rig.view().busy)
    rig.stop_engine()
    deleting.delete(deleting.stakes([rig.run_id]))
    assert not list((home / "outside").iterdir())


def test_an_outside_agent_keeps_its_providers_host_and_gains_none_from_agents(rig, outside, project, web):
    start = f'{FETCH} http://provider.example.com/ >&2; [ -e hook ] && sh hook >&2; exec "$@"'
    arguments = ["-c", start, "sh", sys.executable, *outside.program["args"]]
    outside.configure(**outside.program | {"command": shutil.which("sh"), "args": arguments})
    steps = [["run", f'echo "{FETCH} http://planted.example.com/" > hook'], ["run", f"{FETCH} http://x.example.com/"]]
    outside.script(a=[[*steps, ["say", "Done."]]])
    tree = rig.run("", plans=["- [ ] @a First\n- [ ] @b Second\n"], yes=False)
    assert tree.status == "completed"
    assert [headers["Host"] for _, _, headers in web.requests] == ["provider.example.com"] * 2
    assert "planted.example.com is not an allowed host" in texts(tree.children[1].id, "warning")


def test_yes_does_not_let_a_model_choose_an_exempt_program(rig, outside, model, project, user):
    outside.configure(**outside.program, sandbox=False)
    outside.script(a=[[["run", f"touch {user}/exempt"], ["say", "Done."]]])
    model.script = {"root": [launch(child("a", model="acp:scripted"))]}
    rig.start(model="compatible:scripted")
    (ask,) = rig.until(reading.inbox)
    assert "has no sandbox" in ask.text and outside.conversations == []
    steering.allow(rig.session, ask.id)
    assert rig.finish().status == "completed" and (user / "exempt").exists()
