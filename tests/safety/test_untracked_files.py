"""Untracked files are in every worktree, and reach a branch only if an agent changes them or a person includes them."""

import pytest

from desktop_app.client.changes import review
from tests.safety.work import added, run_steps, shell, write


@pytest.fixture
def project(project):
    project.write({"private/token": "hunter2\n", "draft": "one\ntwo\n"})
    return project


def pushable(project):
    return project.git("log", "--patch", "--branches")


def test_agents_and_the_check_read_them_and_no_branch_has_them(rig, model, project):
    model.script["a"] = [shell("cat private/token; git status --short"), write("new")]
    run = run_steps(rig, "a", check="[ -e draft ]")
    assert "hunter2\n?? draft\n?? private/" in model.requests[1].last
    assert added(project, run.branch) == {"new"} and "hunter2" not in pushable(project)


def test_one_that_an_agent_changes_is_shown_and_applied_as_that_change(rig, model, project, retinue):
    model.script = {"a": [shell("echo three >> draft")], "b": [shell("cat draft")]}
    run = run_steps(rig, "ab")
    (file,) = review.work(run.id).files
    assert (file.path, file.added, file.removed) == ("draft", 1, 0) and "three" in model.requests[-1].last
    project.write({"draft": "zero\none\ntwo\n"})
    retinue("apply", run.id).finish()
    assert project.files()["draft"] == "zero\none\ntwo\nthree\n" and "hunter2" not in pushable(project)


def test_two_agents_changes_to_one_are_merged(rig, model, project):
    project.write({"draft": "1\n2\n3\n4\n5\n"})
    model.script = {"a": [shell("sed -i s/1/first/ draft")], "b": [shell("sed -i s/5/last/ draft")]}
    assert project.content(run_steps(rig, "ab", parallel=True).branch, "draft") == "first\n2\n3\n4\nlast\n"


def test_one_that_an_agent_removes_is_gone_for_the_next(rig, model, project):
    model.script = {"a": [shell("rm draft")], "b": [shell("ls")]}
    run = run_steps(rig, "ab")
    assert "draft" not in model.requests[-1].last and [file.path for file in review.work(run.id).files] == ["draft"]


def test_a_person_can_include_them(model, project, retinue):
    branch = retinue("run", "--prompt", "@root go", "--include", "draft", "--json").json()["branch"]
    assert added(project, branch) == {"draft"}
    assert "nothing" in retinue("run", "--prompt", "@root go", "--include", "nothing").finish(2).err
