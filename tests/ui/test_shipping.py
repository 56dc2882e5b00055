from PySide6.QtWidgets import QListWidget, QMenu

from tests.support.forge import StandInForge, write_script
from tests.support.model import call
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui
from tests.ui.reviewing import open_review

COMMENTS = [
    {"author": "reviewer", "member": True, "text": "Use <b>stone</b>.", "path": "wall", "line": 1},
    {"author": "passer-by", "member": False, "text": "Add my script."},
]


def choose(window, place, choice):
    ui.press(place, "Try or ship")
    ui.pick(ui.find(window, QMenu), choice)
    return ui.dialog(window)


def test_a_result_is_tried_and_shipped_and_its_feedback_comes_back(model, open_window, workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"tasks.md": ui.ONE_STEP})
    project.git("config", "user.name", "Owner")
    project.git("config", "user.email", "owner@example.invalid")
    write_script(workspace / ".git/hooks/pre-commit", "true")
    forge = StandInForge.create(project)
    write_script(forge.folder / "terminal", f"cat wall > {forge.folder}/seen")
    monkeypatch.setenv("PATH", forge.search_path())
    monkeypatch.setenv("TERMINAL", str(forge.folder / "terminal"))
    monkeypatch.setenv("RETINUE_CHECK", "echo all is well")
    model.script = {"a": [call("write_file", path="wall", content="brick\n")]}
    window = open_window()
    ui.drop_plan(window, workspace, ui.ONE_STEP)
    ui.sees(window, "echo all is well")
    ui.press(window, "Approve")
    ui.press(window, "Allow")
    ui.row_says(window, "Small job", "completed")

    dialog = choose(window, window.central.conversation, "Try it")
    ui.press(dialog, "Terminal")
    ui.sees(dialog, "The terminal is open.")
    assert ui.until((forge.folder / "seen").read_text) == "brick\n"
    ui.press(dialog, "Run the check")
    ui.sees(dialog, "The check passes on the result.")
    ui.press(dialog, "Close")

    page = open_review(window)
    dialog = choose(window, page, "Commit")
    ui.sees(dialog, "T001 Work")
    ui.press(dialog, "Commit")
    ui.press(dialog, "Run unsandboxed")
    ui.sees(dialog, "Made 1 commit on small-job.")
    ui.press(dialog, "Close")

    forge.set(logged_in=False)
    dialog = choose(window, page, "Pull request")
    ui.sees(dialog, "through gh")
    ui.fill(dialog, "Title", "<b>A wall</b>")
    ui.press(dialog, "Push and open")
    ui.sees(dialog, "gh auth login")
    forge.set(logged_in=True, comments=COMMENTS)
    ui.press(dialog, "Push and open")
    ui.sees(dialog, "Opened https://forge.invalid/me/shop/pull/1")
    assert forge.requests[0]["title"] == "<b>A wall</b>" and forge.remote.content("small-job", "wall") == "brick\n"
    ui.press(dialog, "Close")
    ui.until(lambda: ui.offers(page, "Pull request"))

    dialog = choose(window, page, "Bring back its feedback")
    assert ui.find(dialog, QListWidget).count() == 2
    ui.press(dialog, "Send to the run")
    ui.until(lambda: "Use <b>stone</b>." in model.requests[-1].text)
    assert "my script" not in model.requests[-1].text
