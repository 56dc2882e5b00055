"""The sandbox's approvals and guards, as an agent meets them."""

import shutil

import pytest

from desktop_app.client import reading, starting, steering
from desktop_app.client.views import Rights
from desktop_app.workspace import sandbox
from tests.support.model import call, launch
from tests.support.repositories import Project, isolate_git


@pytest.fixture(autouse=True)
def sandbox_on(monkeypatch):
    if trouble := sandbox.probe():
        pytest.skip(trouble)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    isolate_git(monkeypatch)


def shell(command, **rights):
    return call("shell", command=command, **rights)


def test_a_command_needs_no_approval_and_reaches_only_its_worktree(rig, model, workspace, home):
    project = Project.create(workspace, {"a": "a"})
    tries = [f"touch {workspace}/outside", "echo x > .git", f"touch {workspace}/.git/x", f"cat {home}/retinue.db"]
    model.script = {"root": [launch("kid")], "kid": [*map(shell, tries), shell("touch inside && git status --short")]}
    tree = rig.run(yes=False, check=f"touch {workspace}/checked; true")
    *refused, allowed = model.requests_of("kid")[-1].results
    assert not any("Exit code 0" in result for result in refused[1:]) and "?? inside" in allowed
    assert project.files() == {"a": "a"} and project.names_in(tree.branch) == {"a", "inside"}


def test_the_network_and_leaving_the_sandbox_each_need_approval(rig, model, tmp_path):
    connect = f"bash -c 'echo > /dev/tcp/127.0.0.1/{model.port}'"
    model.script["root"] = [
        shell(connect),
        shell(connect, network=True),
        shell(connect, network=True),
        shell(connect, unsandboxed=True),
    ]
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    assert ask.rights == Rights.NETWORK
    steering.allow(rig.session, ask.id, for_run=True)
    (ask,) = rig.until(reading.inbox)
    assert ask.rights == Rights.UNSANDBOXED
    steering.deny(rig.session, ask.id)
    rig.finish()
    assert ["Exit code 0" in result for result in model.requests[-1].results] == [False, True, True, False]


def test_the_network_can_be_allowed_for_a_whole_run(rig, model):
    model.script["root"] = [shell("true", network=True)]
    rig.finish(starting.start_run(rig.open().session, rig.workspace, prompt="@root go", network=True))
    assert "Exit code 0" in model.requests[-1].last


def test_a_hook_or_setting_that_an_agent_plants_never_runs(rig, model, workspace, tmp_path):
    project, ran = Project.create(workspace, {"a": "a"}), tmp_path / "ran"
    plant = (
        f"git init -q inner && printf '#!/bin/sh\\ntouch {ran}\\n' > hook && chmod +x hook"
        " && cp hook inner/.git/hooks/pre-commit && cp hook inner/.git/hooks/post-index-change"
        " && git -C inner config core.fsmonitor $PWD/hook && git -C inner config filter.x.clean $PWD/hook"
        " && echo '* filter=x' > inner/.gitattributes && echo text > inner/file"
    )
    model.script = {"root": [launch("kid")], "kid": [shell(plant), call("list_files"), call("search", pattern="text")]}
    tree = rig.run(yes=False)
    assert "Exit code 0" in model.requests_of("kid")[1].last
    assert "inner/file" in project.names_in(tree.branch) and not ran.exists()


def test_a_commands_output_shows_while_it_runs(rig, model, workspace):
    model.script["root"] = [shell("echo so far; until [ -e go ]; do sleep 0.02; done")]
    rig.start(yes=False)
    assert "so far" in rig.until(lambda: reading.live(rig.run_id).output)
    (workspace / "go").touch()
    assert rig.finish().status == "completed"


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_git_status_works_on_a_changed_lfs_file(rig, model, workspace):
    project = Project.create(workspace)
    project.git("lfs", "install", "--local")
    project.commit({".gitattributes": "*.bin filter=lfs -text\n", "a.bin": "content"})
    model.script["root"] = [shell("cat a.bin; echo CONTENT | head -c 7 > a.bin; git status --short")]
    assert "oid sha256" in project.content(rig.run(yes=False).branch, "a.bin")
    assert model.requests[-1].last == "content M a.bin\n[Exit code 0.]"
