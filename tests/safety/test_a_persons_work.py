"""Nothing that resets, removes or reuses a worktree or a branch loses what a person put there."""

import pytest

from desktop_app.client.changes import review
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from tests.safety.work import added, commit_by_hand, own_file, run_steps, shell, steps_run, write
from tests.support.repositories import write_files


@pytest.fixture
def finished(rig, model, project):
    model.script["*"] = own_file
    return run_steps(rig, "a")


def shown(run):
    return [file.path for file in review.work(run.id).files]


def test_an_edit_in_the_open_folder_is_applied(finished, project, retinue):
    write_files(review.work(finished.id).folder, {"a.txt": "mine\n", "notes": "mine\n"})
    retinue("apply", finished.id).finish()
    assert (project.files()["a.txt"], project.files()["notes"]) == ("mine\n", "mine\n")


def test_an_edit_in_the_open_folder_outlives_a_comment(finished, rig, model, project):
    write_files(review.work(finished.id).folder, {"colour": "mine\n"})
    model.script["a"] = [None, None, write("more")]
    steering.send(rig.session, finished.children[0].id, "More.")
    rig.finish()
    assert project.content(finished.branch, "colour") == "mine\n" and shown(finished) == ["a.txt", "colour", "more"]


def test_an_edit_that_conflicts_with_later_work_gets_a_branch_of_its_own(finished, project):
    write_files(review.work(finished.id).folder, {"a.txt": "in the folder\n"})
    commit_by_hand(project, finished.branch, {"a.txt": "on the branch\n"})
    (aside,) = review.work(finished.id).set_aside
    assert [project.content(name, "a.txt") for name in (aside, finished.branch)] == [
        "in the folder\n",
        "on the branch\n",
    ]


def test_an_ignored_file_in_the_open_folder_is_rescued_and_goes_with_the_run(finished, retinue):
    folder = review.work(finished.id).folder
    review.note_opened(finished.id, folder)
    write_files(folder, {"built.md": "my notes"})
    retinue("apply", finished.id).finish()
    rescued = review.work(finished.id).rescued
    assert not folder.exists() and [file.read_text() for file in rescued.glob("*/built.md")] == ["my notes"]
    assert deleting.stakes([finished.id]).rescued == list(rescued.iterdir())
    deleting.delete(deleting.stakes([finished.id]))
    assert not rescued.exists()


def test_a_commit_on_the_branch_is_shown_as_it_is_applied(finished, project, retinue):
    commit_by_hand(project, finished.branch, {"mine": "1"})
    assert shown(finished) == ["a.txt", "mine"]
    assert retinue("apply", finished.id).finish().out.split()[-2:] == ["a.txt", "mine"]


def test_a_commit_that_came_after_the_look_stops_the_apply(finished, project):
    from desktop_app.client.changes import applying

    looked_at = review.work(finished.id).tip
    commit_by_hand(project, finished.branch, {"mine": "1"})
    with pytest.raises(applying.ChangedSinceError):
        applying.apply(finished.id, shown=looked_at)
    assert "a.txt" not in project.files()


def test_discarding_a_run_keeps_the_run_before_it_and_a_commit_between_them(finished, rig, project, retinue):
    mine = commit_by_hand(project, finished.branch, {"mine": "1"})
    second = run_steps(rig, "ab")
    assert "b.txt" in retinue("discard", second.id).finish(2).err
    retinue("discard", second.id, "--yes").finish()
    assert project.git("rev-parse", finished.branch) == mine
    assert steps_run(run_steps(rig, "ab")) == ["b"]


def test_discarding_a_run_beneath_a_commit_leaves_that_commit(finished, rig, project, retinue):
    mine = commit_by_hand(project, finished.branch, {"mine": "1"})
    retinue("discard", finished.id, "--yes").finish()
    assert added(project, finished.branch) == {"mine"} and project.parents(finished.branch) == [mine]
    assert steps_run(run_steps(rig, "a")) == ["a"]


def test_an_apply_asks_before_it_deletes_what_git_does_not_hold_and_can_be_undone(rig, model, project, retinue):
    project.write({"draft": "never committed", "colour": "uncommitted\n"})
    before = project.files()
    model.script["a"] = [shell("rm draft colour")]
    run = run_steps(rig, "a")
    before["plan0.md"] = project.files()["plan0.md"]
    refusal = retinue("apply", run.id).finish(2).err
    assert "colour\n  draft" in refusal and "--yes" in refusal and project.files() == before
    retinue("apply", run.id, "--yes").finish()
    assert project.files().keys() == {".gitignore", "plan0.md"}
    project.git("gc", "--prune=now")
    retinue("apply", run.id, "--undo").finish()
    assert project.files() == before and not review.work(run.id).applied
