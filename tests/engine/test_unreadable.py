"""The setting `unreadable`, as an agent meets it."""

import pytest

from desktop_app.workspace import sandbox
from tests.support.model import call, child, launch
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

FILES = {"open": "plain text", "keys/one": "planted-secret", "AGENTS.md": "planted-secret"}


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, FILES)


def test_no_file_tool_reaches_it(rig, model, project):
    (project.path / "link").symlink_to("keys/one")
    model.script["root"] = [
        call("read_file", path="keys/one"),
        call("read_file", path="link"),
        call("edit_file", path="keys/one", old="planted", new="changed"),
        call("write_file", path="keys/two", content="new"),
        call("search", pattern="pla"),
        call("list_files"),
    ]
    rig.run(unreadable=f"{project.path}/keys/, AGENTS.md")
    *refused, searched, listed = model.requests[-1].results
    assert len(refused) == 4 and all("unreadable" in result for result in refused)
    assert (searched, listed.split()) == ("open:1:plain text", ["link", "open"])
    assert "planted-secret" not in str([request.body for request in model.requests])


def test_the_diff_leaves_it_out(rig, model, project):
    change = "echo more >> open; echo more >> AGENTS.md; mv keys/one moved"
    model.script["root"] = [call("shell", command=change), call("read_diff")]
    rig.run(unreadable="keys, AGENTS.md", sandbox=False)
    diff = model.requests[-1].last
    assert "plain text" in diff and diff.count("diff --git") == 1


@pytest.mark.postgresql_too
def test_a_command_gets_it_neither_from_the_disk_nor_from_git(rig, model, project, monkeypatch):
    if trouble := sandbox.probe():
        pytest.skip(trouble)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    command = f"cat open keys/one {project.path}/keys/one; git show HEAD:keys/one"
    model.script["root"] = [call("shell", command=command)]
    rig.run(unreadable="keys")
    assert "plain text" in model.requests[-1].last and "planted-secret" not in model.requests[-1].last


@pytest.mark.postgresql_too
def test_a_search_leaves_out_what_a_role_may_not_read(rig, model, project):
    project.commit({".claude/agents/shy.md": "---\nname: shy\ndescription: Shy\ntools: Read(open), Grep\n---\nLook."})
    model.script = {"root": [launch(child("kid", role="shy"))], "kid": [call("search", pattern="pla")]}
    rig.run()
    assert model.requests_of("kid")[-1].last == "open:1:plain text"
