"""The sandbox's approvals and guards, as an agent meets them."""

import shutil
import tempfile
from pathlib import Path

import pytest

from desktop_app.client.changes import review
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import Rights
from desktop_app.workspace import sandbox
from tests.support.model import call, launch
from tests.support.repositories import Project, isolate_git, write_files

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(autouse=True)
def sandbox_on(monkeypatch):
    if trouble := sandbox.probe():
        pytest.skip(trouble)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    isolate_git(monkeypatch)


def shell(command, **rights):
    return call("shell", command=command, **rights)


@pytest.mark.postgresql_too
def test_a_command_needs_no_approval_and_reaches_only_its_worktree(rig, model, workspace, home):
    project = Project.create(workspace, {"a": "a"})
    tries = [f"touch {workspace}/outside", "echo x > .git", f"touch {workspace}/.git/x", f"cat {home}/retinue.db"]
    model.script = {"root": [launch("kid")], "kid": [*map(shell, tries), shell("touch inside && git status --short")]}
    tree = rig.run(yes=False, check=f"touch {workspace}/checked; true")
    *refused, allowed = model.requests_of("kid")[-1].results
    assert not any("Exit code 0" in result for result in refused[1:]) and "?? inside" in allowed
    assert project.files() == {"a": "a"} and project.names_in(tree.branch) == {"a", "inside"}


def test_another_projects_file_in_the_home_folder_does_not_reach_the_provider(rig, model, monkeypatch):
    with tempfile.TemporaryDirectory(dir=Path.home()) as user:  # since all of /tmp is hidden anyway
        monkeypatch.setenv("HOME", user)
        write_files(user, {"other/.env": "made-up-4711"})
        model.script["root"] = [shell("cat ~/other/.env")]
        rig.run()
    assert "made-up-4711" not in model.requests[-1].last and "other/.env" in model.requests[-1].last


@pytest.mark.parametrize("yes", [False, True])
def test_leaving_the_sandbox_needs_a_person(rig, model, tmp_path, yes):
    model.script["root"] = [shell(f"touch {tmp_path}/{name}", unsandboxed=True) for name in ("denied", "allowed")]
    rig.start(yes=yes)
    for decide in (steering.deny, steering.allow):
        (ask,) = rig.until(reading.inbox)
        assert ask.rights == Rights.UNSANDBOXED
        decide(rig.session, ask.id)
    rig.finish()
    assert (tmp_path / "allowed").exists() and not (tmp_path / "denied").exists()


def test_yes_with_no_terminal_denies_leaving_the_sandbox(retinue, model, tmp_path):
    model.script["root"] = [shell(f"touch {tmp_path}/outside", unsandboxed=True)]
    run = retinue("run", "--prompt", "@root go", "--yes").finish()
    assert not (tmp_path / "outside").exists()
    assert "--yes does not allow that" in run.err and "Only a person" in model.requests[-1].last


@pytest.mark.postgresql_too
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


def test_what_an_agent_leaves_stashed_is_rescued_as_a_patch(rig, model, workspace):
    project = Project.create(workspace, {"a": "one\n"})
    stash = shell("echo popped > a; git stash; git stash pop; echo two > a; echo new > b; git stash -u")
    model.script = {"root": [launch("kid")], "kid": [stash, call("give_up", reason="No.")]}
    run = rig.run(yes=False)
    (patch,) = rig.until(lambda: (folder := review.work(run.id).rescued) and list(folder.glob("*/*.patch")))
    rig.stop_engine()
    project.git("apply", patch)
    assert project.files() == {"a": "two\n", "b": "new\n"} and not project.git("stash", "list")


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
