"""A step is done only while its work is on the branch, applied or merged."""

import pytest

from tests.safety.work import own_file, run_steps, steps_run


@pytest.fixture
def first(rig, model, project):
    model.script["*"] = own_file
    return run_steps(rig, "ab")


def test_applied_steps_stay_done_after_a_discard(first, rig, retinue):
    retinue("apply", first.id).finish()
    retinue("discard", first.id, "--yes").finish()
    assert steps_run(run_steps(rig, "abc")) == ["c"]


def test_an_apply_that_was_undone_does_not_outlive_a_discard(first, rig, retinue):
    for arguments in (["apply"], ["discard", "--yes"], ["apply", "--undo"]):
        retinue(*arguments, first.id).finish()
    assert steps_run(run_steps(rig, "ab")) == ["a", "b"]


@pytest.mark.parametrize(
    ("commands", "again"),
    [
        (["branch -D BRANCH"], "abc"),
        (["branch -D BRANCH", "reflog expire --expire=now --all", "gc --prune=now"], "abc"),
        (["branch -f BRANCH BRANCH~"], "bc"),
        (["merge BRANCH", "branch -D BRANCH"], "c"),
        (["merge --squash BRANCH", "commit -m Squashed", "branch -D BRANCH"], "c"),
        (["merge BRANCH", "revert --no-edit HEAD", "branch -D BRANCH"], "bc"),
    ],
    ids=["deleted", "collected", "reset", "merged", "squashed", "reverted"],
)
def test_what_a_person_does_with_git_decides_what_runs_again(first, rig, project, commands, again):
    for command in commands:
        project.git(*command.replace("BRANCH", first.branch).split())
    second = run_steps(rig, "abc")
    assert steps_run(second) == list(again) and {"a.txt", "b.txt", "c.txt"} < project.names_in(second.branch)
