"""In a folder that is not a repository, a run's changes can be read and taken back."""

import pytest

from desktop_app.client.changes import diffs, discarding, review
from desktop_app.client.queries import report
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from desktop_app.workspace.git import plain_folder
from tests.safety.work import run_steps, shell, steps_run, write
from tests.support.repositories import read_files, write_files

LINES = "".join(f"{number}\r\n" for number in range(9))


@pytest.fixture
def run(rig, model, workspace):
    write_files(workspace, {"lines": LINES, "doomed": "precious", ".gitignore": "new\n"})
    model.script["a"] = [shell("sed -i s/0/agent/ lines; rm doomed; echo x > new"), "done", write("later")]
    return run_steps(rig, "a")


def test_its_changes_are_shown_and_the_folder_gets_no_repository(run, workspace):
    files = review.work(run.id).files
    assert [file.path for file in files] == ["doomed", "lines", "new"] and "+agent" in diffs.between(
        run.id, files[1].old, files[1].new
    )[1].text
    assert not (workspace / ".git").exists()


def test_a_discard_takes_back_the_runs_changes_alone(run, rig, workspace, retinue):
    write_files(workspace, {"lines": read_files(workspace)["lines"].replace("8", "mine"), "between": "mine"})
    steering.send(rig.session, run.children[0].id, "More.")
    rig.finish()
    rig.stop_engine()
    write_files(workspace, {"after": "mine"})
    assert [file.path for file in review.work(run.id).files] == ["doomed", "later", "lines", "new"]
    retinue("discard", run.id, "--yes").finish()
    files = read_files(workspace)
    assert files.keys() == {"lines", "doomed", ".gitignore", "plan0.md", "between", "after"}
    assert (files["lines"], files["doomed"]) == (LINES.replace("8", "mine"), "precious")
    assert steps_run(run_steps(rig, "a")) == ["a"]


def test_a_file_in_which_a_person_built_on_the_run_stays(run, workspace, retinue):
    write_files(workspace, {"new": "x\nmine\n"})
    assert "new" in retinue("discard", run.id, "--yes").finish().out
    assert read_files(workspace)["new"] == "x\nmine\n"


def test_by_products_are_listed_and_a_discard_leaves_them_even_if_their_manifest_went(rig, model, workspace):
    mine = {"pom.xml": "", "target/mine": "precious", "node_modules/pad.js": ""}
    write_files(workspace, mine)
    model.script["a"] = [shell("mv pom.xml old.xml; mkdir __pycache__; touch __pycache__/a.pyc target/new")]
    run = run_steps(rig, "a")
    assert report.report(rig.session, run.id).left_out == ("__pycache__", "target")
    assert discarding.discard(run.id).files == ("old.xml",) and mine.items() <= read_files(workspace).items()


def test_deleting_the_run_deletes_the_copy_of_the_folder(run, home):
    deleting.delete(deleting.stakes([run.id]))
    assert not list(home.glob("folders/*/objects"))


def test_a_folder_that_is_too_large_says_so_before_any_model_call(model, workspace, retinue):
    with (workspace / "film").open("wb") as sparse:
        sparse.truncate(plain_folder.MOST_BYTES + 1)
    assert "too large to record" in retinue("run", "--prompt", "@root go").finish().err.splitlines()[1]
