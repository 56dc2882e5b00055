"""MCP servers in runs, as real processes over stdio and HTTP."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import AskKind, EntryKind, ResultStatus
from tests.support.model import call, child, launch
from tests.support.processes import is_alive, until

PROGRAM = str(Path(__file__).parents[1] / "support" / "plain_mcp_server.py")
OFFICIAL = str(Path(PROGRAM).with_name("mcp_server.py"))
pytestmark = pytest.mark.sqlite_only


class Notes:
    def __init__(self, path):
        self.path = path
        self.server = {"command": sys.executable, "args": [PROGRAM, str(path)]}
        self.official = {"command": sys.executable, "args": [OFFICIAL, str(path)]}

    def lines(self, kind):
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        return [line.removeprefix(kind).strip() for line in lines if line.startswith(kind)]


@pytest.fixture
def notes(tmp_path):
    return Notes(tmp_path / "notes.log")


def define(workspace, **servers):
    (workspace / ".mcp.json").write_text(json.dumps({"mcpServers": servers}))


def served(request):
    return {name.removeprefix("mcp__notes__") for name in request.tools if name.startswith("mcp__")}


def entries(agent_id, kind):
    return [entry for entry in reading.transcript(agent_id) if entry.kind == kind]


def test_agents_share_an_exempt_server_readers_get_only_safe_tools_and_it_ends_with_the_run(
    rig, model, notes, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-servers")
    monkeypatch.setenv("INK", "blue")
    model.script = {
        "root": [launch("a", child("reader", role="explorer"))],
        "a": [call("mcp__notes__add", text="one"), call("mcp__notes__add", wrong=1)],
        "reader": [
            call("mcp__notes__look_up", name="COLOUR"),
            call("mcp__notes__look_up", name="OPENAI_API_KEY"),
            call("mcp__notes__add", text="two"),
        ],
    }
    server = notes.official | {"sandbox": False, "safe": ["look.up"], "env": {"COLOUR": "${INK}"}}
    assert rig.run(yes=False, mcp_servers={"notes": server}).status == "completed"
    worker, reader = model.requests_of("a")[-1], model.requests_of("reader")[-1]
    assert (served(worker), served(reader)) == ({"add", "look_up", "wait", "die"}, {"look_up"})
    assert worker.results[0] == "Added one." and "text" in worker.results[1]
    assert reader.results[:2] == ["blue", "unset"] and "no tool" in reader.results[2]
    assert notes.lines("add") == ["one"]
    (process,) = notes.lines("start")
    rig.until(lambda: not is_alive(int(process)))


def test_a_workspaces_server_is_asked_about_until_it_is_approved_and_again_when_it_changes(
    rig, model, workspace, notes
):
    def asked():
        rig.start(yes=False)
        (ask,) = rig.until(reading.inbox)
        assert ask.kind == AskKind.PERMISSION and PROGRAM in ask.text
        return ask

    define(workspace, notes=notes.server | {"safe": True})
    ask = asked()
    steering.deny(rig.session, ask.id)
    assert rig.finish().status == "completed" and not served(model.requests[-1]) and not notes.lines("start")

    steering.allow(rig.session, asked().id)
    rig.finish()
    model.script["root"] = [launch(child("reader", role="explorer"))]
    rig.run(yes=False)
    assert served(model.requests[-1]) and not served(model.requests_of("reader")[0])  # a project cannot call it safe

    define(workspace, notes=notes.server | {"env": {"NEW": "1"}})
    assert "NEW=1" in asked().text and len(notes.lines("start")) == 2


def test_yes_grants_a_workspaces_server_and_no_terminal_denies_it(retinue, model, workspace, notes):
    define(workspace, notes=notes.server)
    model.script["root"] = [call("mcp__notes__add", text="one")]
    retinue("run", "--prompt", "@root", "--yes").finish()
    assert "Denied" in retinue("run", "--prompt", "@root").finish().err
    assert notes.lines("add") == ["one"] and len(notes.lines("start")) == 2  # to list its tools, and for the call


@pytest.mark.postgresql_too
def test_a_server_that_dies_fails_that_call_and_is_started_again(rig, model, notes):
    model.script["root"] = [call("mcp__notes__die"), call("mcp__notes__add", text="after")]
    assert rig.run(mcp_servers={"notes": notes.server}).status == "completed"
    died, added = entries(rig.run_id, EntryKind.RESULT)
    assert (died.status, added.text) == (ResultStatus.UNKNOWN, "Added after.") and "Out of ink" in died.text


@pytest.fixture
def http_server(notes):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url, number = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", listener.fileno()
        process = subprocess.Popen([sys.executable, OFFICIAL, notes.path, str(number)], pass_fds=[number])
    until(lambda: notes.lines("start"))
    yield url, process
    process.kill()
    process.wait()


def test_over_http_headers_are_sent_and_a_hang_or_a_death_fails_only_its_call(rig, model, http_server, tmp_path):
    url, process = http_server

    def after_its_death(request):
        process.kill()
        process.wait()
        return call("mcp__notes__add", text="late")

    model.script["root"] = [
        call("mcp__notes__wait", path=str(tmp_path / "never")),
        call("mcp__notes__look_up", name="x-team"),
        after_its_death,
    ]
    server = {"url": url, "headers": {"X-Team": "${TEAM:-blue}"}, "timeout": 5}
    assert rig.run(mcp_servers={"notes": server}).status == "completed"
    hung, header, dead = entries(rig.run_id, EntryKind.RESULT)
    assert (hung.status, header.text) == (ResultStatus.UNKNOWN, "blue") and "no answer in 5 s" in hung.text
    assert dead.status != ResultStatus.OK and "notes" in dead.text


@pytest.mark.parametrize(("safe", "times"), [(False, 1), (True, 2)])
def test_after_a_kill_only_a_safe_call_is_made_again(retinue, model, notes, tmp_path, monkeypatch, safe, times):
    monkeypatch.setenv("RETINUE_MCP_SERVERS", json.dumps({"notes": notes.server | {"safe": safe}}))
    model.script["root"] = [call("mcp__notes__wait", path=str(awaited := tmp_path / "there"))]
    command = retinue("run", "--prompt", "@root", "--yes")
    until(lambda: notes.lines("wait"))
    command.kill()
    awaited.touch()
    retinue("resume").finish()
    assert len(notes.lines("wait")) == times
    assert ("It is there." if safe else "outcome is unknown") in model.requests[-1].last
    assert not any(is_alive(int(process)) for process in notes.lines("start"))


def test_an_unset_variable_stays_as_written_with_a_warning(rig, model, workspace, notes, monkeypatch):
    monkeypatch.setenv("EMPTY", "")
    define(workspace, notes=notes.server | {"env": {"A": "${NOT_SET_ANYWHERE}/${EMPTY}/${EMPTY:-x}"}, "cwd": "."})
    model.script["root"] = [call("mcp__notes__look_up", name="A")]
    rig.run()
    ignored, unset = (entry.text for entry in entries(rig.run_id, EntryKind.WARNING))
    assert model.requests[-1].last == "${NOT_SET_ANYWHERE}//x" and "NOT_SET_ANYWHERE" in unset and "cwd" in ignored


def test_a_change_in_one_agents_own_server_is_that_agents_alone(rig, model, notes):
    model.script = {
        "root": [launch("a"), launch("b")],
        "a": [call("mcp__notes__swap"), call("mcp__notes__rub_out")],
    }
    rig.run(mcp_servers={"notes": notes.official | {"env": {"NOTES_SWAP": "1"}}})
    before, after, last = model.requests_of("a")
    assert served(before) ^ served(after) == {"die", "rub_out"} and last.last == "Rubbed out."
    assert served(model.requests_of("b")[0]) == served(model.requests_of("root")[-1]) == served(before)


def test_each_server_that_cannot_be_used_is_a_warning_and_the_run_goes_on(rig, model, workspace, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-servers")
    define(
        workspace,
        missing={"command": "no-such-program-here"},
        quitter={"command": "sh", "args": ["-c", "echo No licence >&2"]},
        old={"type": "sse", "url": model.url},
        greedy={"command": "sh", "env": {"A": "${OPENAI_API_KEY}"}},
        empty={},
        off={"command": "sh", "disabled": True},
    )
    silent = {"command": "sleep", "args": ["600"], "timeout": 0.5}
    assert rig.run(mcp_servers={"silent": silent}).status == "completed"
    warnings = [entry.text for entry in entries(rig.run_id, EntryKind.WARNING)]
    causes = {
        "missing": "was not found",
        "quitter": "No licence",
        "old": "sse",
        "greedy": "not given OPENAI_API_KEY",
        "empty": "a command or a url",
        "silent": "no answer",
    }
    assert len(warnings) == len(causes)
    for name, cause in causes.items():
        assert any(f"server {name}" in warning and cause in warning for warning in warnings), (name, warnings)
