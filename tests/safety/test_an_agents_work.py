"""An agent's work reaches the branch whole, with nothing else, whatever befalls its worktree and the repository."""

import shutil
import threading

import pytest

from desktop_app.client.changes import review
from desktop_app.client.runs import steering
from tests.safety.work import added, own_file, run_steps, shell, write
from tests.support.model import call, launch, say
from tests.support.repositories import Project, write_files


def test_a_worktree_that_is_deleted_and_made_again_is_rebuilt(rig, model, project, retinue):
    project.write({"draft": "never committed"})
    model.script["a"] = [write("lost"), shell('here=$PWD; cd /; rm -rf "$here"; mkdir -p "$here"; touch "$here/new"')]
    run, before = run_steps(rig, "a"), project.files()
    assert "deleted" in model.requests[2].last and "your changes to lost" in model.requests[2].last
    retinue("apply", run.id).finish()
    assert project.files() == before | {"new": ""}


def test_a_worktree_that_went_while_no_engine_ran_is_rebuilt(rig, model, project, home):
    held = iter([say("never", gate=threading.Event())])
    model.script = {"root": [launch("kid")], "kid": [write("lost"), lambda _: next(held, write("new"))]}
    rig.start()
    rig.until(lambda: len(model.requests_of("kid")) == 2)
    rig.stop_engine()
    for folder in home.glob("worktrees/*/*"):
        shutil.rmtree(folder)
        folder.mkdir()
    steering.resume(rig.session, rig.run_id)
    assert project.names_in(rig.finish().branch) == {"colour", ".gitignore", "new"}


def test_gc_while_no_engine_runs_spares_work_that_was_sent_back(rig, model, project):
    gate = threading.Event()
    model.script = {
        "root": [launch("second", "first")],
        "first": [write("colour", "red\n")],
        "second": [write("colour", "blue\n", gate=gate), "blue", write("colour", "purple\n")],
    }
    project.write({"draft": "untracked"})
    rig.start()
    rig.until(lambda: rig.status("first") == "completed" and model.requests_of("second"))
    model.script["second"][1] = lambda _: steering.pause(rig.run_id) or "blue"
    gate.set()
    rig.finish()
    rig.stop_engine()
    assert rig.view().pause and len(model.requests_of("second")) == 2
    project.git("reflog", "expire", "--expire=now", "--all")
    project.git("gc", "--prune=now")
    steering.resume(rig.session, rig.run_id)
    assert project.content(rig.finish().branch, "colour") == "purple\n"


def test_gc_during_merges_leaves_no_branch_on_a_missing_commit(rig, model, project, tmp_path, monkeypatch):
    """Git checks that a commit exists, and then moves the ref. Here a gc comes between the two."""
    git = shutil.which("git")
    hooks = tmp_path / "hooks"
    collect = f"{git} -c gc.packRefs=false -c gc.reflogExpire=never -c gc.reflogExpireUnreachable=never gc --prune=now"
    scripts = {
        "git": f'exec {git} -c core.hooksPath={hooks} "$@"',
        "reference-transaction": f"[ $1 = prepared ] && grep -q 'heads/retinue/plan0$' || exit 0\n"
        f"echo >> {hooks}/times; {collect}; true",
    }
    for name, text in scripts.items():
        write_files(hooks, {name: f"#!/bin/sh\n{text}\n"})
        (hooks / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(hooks), prepend=":")
    model.script["*"] = own_file
    tree = run_steps(rig, "a")
    assert len((hooks / "times").read_text()) == 2, "when the branch is made, and when the step lands"
    project.git("fsck", "--connectivity-only")
    assert tree.status == "completed" and added(project, tree.branch) == {"a.txt"}


def test_gc_during_checks_loses_no_step(rig, model, project):
    model.script["*"] = own_file
    tree = run_steps(rig, "abc", parallel=True, check=f"git -C '{project.path}' gc --prune=now --quiet; true")
    assert tree.status == "completed" and added(project, tree.branch) == {"a.txt", "b.txt", "c.txt"}
    project.git("fsck", "--connectivity-only")


def test_an_edit_in_a_submodule_is_shown_and_applied(rig, model, project, retinue, tmp_path):
    project.git("submodule", "add", Project.create(tmp_path / "library", {"lib.txt": "first\n"}).path, "lib")
    project.commit()
    model.script = {"a": [write("lib/lib.txt", "second\n")], "b": [call("read_file", path="lib/lib.txt")]}
    run = run_steps(rig, "ab")
    assert "second" in model.requests[-1].last and [file.path for file in review.work(run.id).files] == ["lib/lib.txt"]
    retinue("apply", run.id).finish()
    assert project.files()["lib/lib.txt"] == "second\n"


@pytest.mark.parametrize("gives_way", [True, False])
def test_a_change_that_no_commit_can_hold_is_never_a_success(rig, model, project, gives_way):
    project.commit({".gitattributes": "*.key filter=git-crypt\n"})
    model.script["a"] = [write("a.key", "hunter2"), "done", *([shell("mv a.key a.txt")] if gives_way else [])]
    run = run_steps(rig, "a")
    assert "a.key: it must go through the git filter git-crypt" in model.requests[2].last
    assert run.status == ("completed" if gives_way else "failed") and "a.key" not in project.names_in(run.branch)
    assert {file.read_text() for file in review.work(run.id).rescued.glob("*/a.key")} == {"hunter2"}


def test_an_ignored_file_reaches_neither_the_next_agent_nor_the_check(rig, model, project):
    model.script = {"a": [shell("touch built-by-a a.txt")], "b": [shell("ls")]}
    run = run_steps(rig, "ab", setup="touch built-by-setup", check="[ -e built-by-setup -a ! -e built-by-a ]")
    assert run.status == "completed"
    assert "built-by-setup" in model.requests[-1].last and "built-by-a" not in model.requests[-1].last


def test_what_an_agent_did_to_installed_files_does_not_reach_the_next(rig, model, project):
    model.script = {"a": [shell("echo patched > built")], "b": [shell("cat built")]}
    run_steps(rig, "ab", setup="echo installed > built")
    assert "installed" in model.requests[-1].last
