"""Worktrees are prepared while a launch awaits approval, and kept between runs, with no promise broken."""

import pytest

from desktop_app.client.changes import applying
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting
from desktop_app.workspace.git.worktrees import spares
from tests.safety.work import added, run_steps, shell
from tests.support.repositories import read_files

PLAN = "- [ ] T001 [P] @a\n- [ ] T002 [P] @b\n- [ ] T003 @c\n"


@pytest.fixture(autouse=True)
def for_any_repository(monkeypatch):
    monkeypatch.setattr(spares, "FEWEST_FILES", 0)
    monkeypatch.setattr(spares, "LEAST_ROOM", 0)


def await_spares(rig, home, count):
    rig.start("", plans=[PLAN])
    rig.until(lambda: len(list(home.glob("spares/*-*"))) == count)
    return reading.inbox()[0].launch_id


def test_before_approval_nothing_runs_and_a_declined_launch_leaves_no_trace_in_git(rig, project, home, tmp_path):
    ran = f"touch {tmp_path}/ran"
    project.commit({".gitattributes": "colour filter=own\n"})
    project.git("config", "filter.own.smudge", f"{ran}; cat")
    before = read_files(project.path / ".git"), sorted(project.path.glob(".git/*"))
    launch_id = await_spares(rig.open(window=True, setup=ran, check=ran), home, 2)
    assert not (tmp_path / "ran").exists()
    starting.decline_launch(rig.session, launch_id)
    rig.finish()
    assert (read_files(project.path / ".git"), sorted(project.path.glob(".git/*"))) == before
    assert not (tmp_path / "ran").exists()


def test_steps_get_the_prepared_worktrees_with_the_files_as_they_are_at_approval(rig, model, project, home):
    model.script["*"] = [lambda request: shell(f"cat colour draft | tee {request.agent}.txt")]
    launch_id = await_spares(rig.open(window=True), home, 2)
    project.write({"colour": "red\n", "draft": "untracked\n"})
    starting.approve_launch(rig.session, launch_id)
    rig.until(lambda: not list(home.glob("spares/*")))
    run = rig.finish()
    assert {project.content(run.branch, f"{name}.txt") for name in "abc"} == {"red\nuntracked\n"}


def test_a_later_run_gets_the_worktree_and_none_of_its_ignored_files(rig, model, project):
    model.script = {"a": [shell("touch built-by-a a.txt")], "c": [shell("cat built; ls; touch c.txt")]}
    project.write({"built.env": "secret"})
    applying.apply(run_steps(rig, "a", setup="echo once >> built", copy=["built.env"]).id)
    assert spares.count(project.open()) == 1 and len(project.git("worktree", "list").splitlines()) == 1
    (project.path / "built.env").unlink()
    run = run_steps(rig, "ac")
    assert model.requests[-1].last.startswith("once\na.txt\nbuilt\ncolour\n[")
    assert added(project, run.branch) == {"c.txt"}
    assert not spares.count(project.open())
