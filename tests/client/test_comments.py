import subprocess
import sys

import pytest

from desktop_app.client.changes import comments, diffs, reviewing
from desktop_app.client.changes.comments import Place
from desktop_app.client.queries import records
from desktop_app.client.runs import steering
from desktop_app.client.undo import undoing
from desktop_app.client.views import ChangedFile, Status
from desktop_app.common.errors import RetinueError
from tests.support.model import call, calls, child, launch
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

LINES = "".join(f"line {n}\n" for n in range(1, 21))


def edit(old, new):
    return call("edit_file", path="notes", old=f"{old}\n", new=f"{new}\n")


def write(path, content):
    return "write_file", {"path": path, "content": content}


@pytest.fixture
def project(rig, model, workspace, monkeypatch):
    """After a run in which `top` changed the first line, and `bottom` the last and three other files."""
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"notes": LINES, "dos": "a\r\nb\r\n"})
    others = calls(
        write("dos", "a\r\nB"), write("logo", "\0\1"), write('é "x"/\x1b[2J', "diff --git a b\n@@ -1 +1 @@\n")
    )
    model.script = {
        "root": [launch("top", child("bottom", after=["top"]))],
        "top": [edit("line 1", "first"), "done", edit("first", "title\n\nFIRST"), "Louder now."],
        "bottom": [edit("line 20", "last"), others, "done", "It is the last.", "Quite sure."],
    }
    rig.run()
    return project


def file_of(review, path):
    return next(file for file in review.files if file.diff.path == path)


@pytest.mark.postgresql_too
def test_comments_go_together_to_their_lines_authors_and_follow_the_lines_as_they_move(rig, model, project):
    before = reviewing.read(rig.run_id)
    notes = file_of(before, "notes")
    for path in ("notes", "dos"):
        reviewing.mark_viewed(rig.run_id, file_of(before, path).diff, True)

    def add(place, text):
        comments.add(rig.run_id, notes.listed, notes.diff, place, text)

    add(Place(1, False, ("first",)), "Loud")
    add(Place(20, False, ("line 19", "last")), "Why?")
    add(Place(20, True, ("line 20",)), "Where did it go?")
    add(Place(), "Never mind")
    with pytest.raises(RetinueError, match="empty"):
        add(Place(), " \n")
    loud, why, _, needless = comments.threads(rig.run_id)
    comments.reword(rig.run_id, loud.id, "Louder")
    comments.reword(rig.run_id, needless.id, "")
    assert reviewing.read(rig.run_id).unsent == 3

    assert comments.send(rig.session, rig.run_id) == {"top": 1, "bottom": 2}
    assert comments.send(rig.session, rig.run_id) == {}
    comments.reword(rig.run_id, loud.id, "Too late")
    rig.finish()
    assert "notes, line 1:\n> first\n\nLouder" in model.requests_of("top")[2].last
    told = model.requests_of("bottom")[3].last
    assert "lines 19 to 20:\n> line 19\n> last\n\nWhy?" in told and "removed line 20:\n> line 20" in told

    after = reviewing.read(rig.run_id)
    assert [(each.line, each.is_outdated) for each in after.threads] == [(1, True), (22, False), (20, False)]
    (answered,) = after.threads[0].thread.comments
    assert (answered.text, answered.answer, answered.status) == ("Louder", "Louder now.", Status.COMPLETED)
    assert "-first\n+title" in after.threads[0].changes[loud.id][0].text and not after.threads[1].changes
    assert len(reviewing.read(rig.agent("top").id).threads) == 1
    assert records.record(rig.agent("top").id).files == (ChangedFile("notes", 1 + 3, 1 + 1),)

    assert file_of(after, "dos").is_viewed and not file_of(after, "notes").is_viewed
    since = file_of(after, "notes").since
    assert (since.added, since.removed) == (3, 1) and "last" not in since.text

    undoing.undo(rig.agent("top").id)
    assert [each.comments[0].is_superseded for each in comments.threads(rig.run_id)] == [True, False, False]

    comments.reply(rig.run_id, why.id, "Sure?")
    comments.send(rig.session, rig.run_id)
    rig.finish()
    assert [each.answer for each in comments.threads(rig.run_id)[1].comments] == ["It is the last.", "Quite sure."]


def test_the_commands_print_a_patch_that_git_applies_and_a_transcript(rig, project, retinue):
    steering.send(rig.session, rig.agent("top").id, "Louder")
    rig.finish()
    step = b"".join(file.patch for file in diffs.patches(rig.agent("top").id, binary=True))
    assert b"+FIRST" in step and b"+last" not in step
    listed = retinue("diff", rig.run_id, "--stat").finish().out
    assert "+4 -2  notes" in listed and "binary  logo" in listed and "\x1b" not in listed

    command = [sys.executable, "-m", "desktop_app", "diff", rig.run_id]
    patch = subprocess.run(command, capture_output=True, check=True).stdout  # as bytes, for the CRLF
    subprocess.run(["git", "apply", "--index"], input=patch, cwd=project.path, check=True)
    assert project.git("diff", "--cached", rig.tree().branch) == ""

    log = retinue("log", rig.agent("top").id).finish().out
    assert log.index("edit_file") < log.index("Louder") < log.index("Louder now.")
