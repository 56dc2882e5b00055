import pytest

from desktop_app.client.changes import applying, diffs, discarding, review
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.common.errors import RetinueError
from tests.support.model import call, child, launch
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

LINES = "".join(f"line {n}\n" for n in range(1, 21))


def edit(old, new):
    return call("edit_file", path="notes", old=f"{old}\n", new=f"{new}\n")


@pytest.fixture
def project(rig, model, workspace, monkeypatch):
    """After a run in which `top` changed the first line and `bottom` the last."""
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"notes": LINES})
    model.script = {
        "root": [launch("top", child("bottom", after=["top"]))],
        "top": [edit("line 1", "first"), "done", edit("first", "FIRST")],
        "bottom": [edit("line 20", "last")],
    }
    rig.run()
    rig.stop_engine()
    return project


def test_each_file_and_line_names_the_agent_that_wrote_it(rig, project):
    (file,) = review.work(rig.run_id).files
    assert (file.path, file.added, file.removed, [name for _, name in file.authors]) == (
        "notes",
        2,
        2,
        ["top", "bottom"],
    )
    assert "+first" in diffs.between(rig.run_id, file.old, file.new)[0].text
    assert [review.author_of_line(rig.run_id, file, line) for line in (1, 20)] == [id for id, _ in file.authors]


def test_apply_merges_with_the_users_edits_and_each_apply_is_the_base_of_the_next(rig, project):
    project.write({"notes": LINES.replace("line 10", "mine")})
    assert applying.apply(rig.run_id).files == ("notes",) and review.work(rig.run_id).applied
    project.write({"notes": project.files()["notes"].replace("last", "my last")})
    steering.send(rig.session, rig.agent("top").id, "Louder.")
    rig.finish()
    assert not review.work(rig.run_id).applied and applying.apply(rig.run_id).conflicts == ()
    expected = LINES.replace("line 1\n", "FIRST\n").replace("line 10", "mine").replace("line 20", "my last")
    assert project.files() == {"notes": expected} and project.git("status", "--porcelain") == " M notes"


def test_the_command_changes_nothing_on_a_conflict_unless_asked_for_markers(rig, project, retinue):
    project.write(mine := {"notes": LINES.replace("line 20", "mine")})
    assert "notes" in retinue("apply", rig.run_id).finish(1).err and project.files() == mine
    retinue("apply", rig.run_id, "--markers").finish(1)
    assert "<<<<<<<" in project.files()["notes"] and project.files()["notes"].startswith("first")


@pytest.mark.postgresql_too
def test_the_checkouts_newer_changes_can_be_brought_into_the_branch(rig, project):
    project.commit({"committed": "1"})
    project.write({"notes": LINES.replace("line 10", "mine")})
    assert set(applying.update(rig.run_id).files) == {"committed", "notes"}
    merged = project.content(rig.tree().branch, "notes")
    assert "mine" in merged and "first" in merged and [file.path for file in review.work(rig.run_id).files] == ["notes"]
    assert applying.apply(rig.run_id).conflicts == () and project.files()["notes"] == merged


def test_discarding_needs_a_confirmation_and_a_run_that_is_over(rig, project, retinue):
    steering.send(rig.session, rig.run_id, "Wait.")
    with pytest.raises(RetinueError, match="cancel the run"):
        discarding.discard(rig.run_id)
    steering.cancel(rig.run_id)
    assert "--yes" in retinue("discard", rig.run_id).finish(2).err
    retinue("discard", rig.run_id, "--yes").finish()
    assert project.git("for-each-ref", "--format=%(refname)") == "refs/heads/main"
    assert len(project.git("worktree", "list").splitlines()) == 1 and reading.transcript(rig.run_id)
