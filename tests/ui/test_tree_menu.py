import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"tasks.md": ui.ONE_STEP})


def offered(window, name):
    menu = ui.row_menu(window, name)
    texts = {action.text().partition("\t")[0] for action in menu.actions() if action.isEnabled()}
    menu.close()
    return texts


def test_an_agent_is_cancelled_and_continued_and_its_run_exported_renamed_and_archived(
    model, window, workspace, gate, tmp_path
):
    model.script = {"a": lambda request: say("Went on") if "go on" in request.last else say("Held up", gate=gate)}
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.until(lambda: model.open)
    ui.row_says(window, "T001", "running")
    assert not offered(window, "Small job") & {"Archive", "Delete…"}
    ui.use_row_menu(window, "T001", "Stop")
    ui.row_says(window, "T001", "cancelled")

    ui.use_row_menu(window, "T001", "Continue")
    ui.activate(window)
    assert ui.focused() == "Message"
    ui.write(window, "go on")
    ui.row_says(window, "T001", "completed")
    ui.until(lambda: "Archive" in offered(window, "Small job"))
    ui.use_row_menu(window, "T001", "Copy ID")
    assert QApplication.clipboard().text() == window.central.agent.id

    ui.use_row_menu(window, "Small job", "Export")
    picker = ui.find(window, QFileDialog)
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "out.json"))
    picker.accept()
    ui.sees(window, "Exported to")
    assert "Went on" in json.dumps(json.loads((tmp_path / "out.json").read_text()))

    ui.shortcut(window, "F2")
    ui.fill(ui.dialog(window), "Rename the conversation", " ", enter=True)
    ui.sees(window.banners, "A conversation needs a name.")
    ui.use_row_menu(window, "Small job", "Rename")
    ui.fill(ui.dialog(window), "Rename the conversation", "<b>R&D</b> [*]", enter=True)
    ui.row_says(window, "<b>R&D</b> [*]", "1/1")
    ui.until(lambda: window.windowHandle().title() == "<b>R&D</b> [*] — Retinue", window.windowHandle().title)

    ui.shortcut(window, "Ctrl+Shift+E")
    ui.sees(window, "Drop a plan anywhere")
    assert not ui.rows(window)
    ui.show_only(window, "Archived")
    ui.use_row_menu(window, "<b>R&D", "Unarchive")
    ui.sees(window, "Nothing is archived.")
    assert [run.archived for run in ui.stored_runs(window)] == [False]


def test_deleting_a_run_asks_what_becomes_of_work_that_is_not_applied(model, project, window):
    model.script = {"a": [call("write_file", path="new.txt", content="work\n")]}

    def run_and_ask_to_delete():
        ui.drop(window, project.path / "tasks.md")
        ui.sees(window, "a new branch from main")
        ui.press(window, "Approve")
        ui.until(lambda: window.central.run.finished)
        ui.shortcut(window, "Ctrl+0")
        ui.key(Qt.Key.Key_Delete)
        ui.sees(question := ui.dialog(window, "Delete “Small job”?"), "changes that you have not applied")
        return question

    def branches():
        return project.git("branch", "--format=%(refname:short)").split()

    ui.press(run_and_ask_to_delete(), "Cancel")
    ui.use_menu(window, "Run", "Delete")
    ui.press(ui.dialog(window), "Delete and discard")
    ui.sees(window, "To start one")
    assert branches() == ["main"]

    ui.press(run_and_ask_to_delete(), "Delete, keep the branch")
    ui.sees(window, "To start one")
    assert branches() == ["main", "retinue/small-job"]
    assert project.content("retinue/small-job", "new.txt") == "work\n"
    assert len(project.git("worktree", "list").splitlines()) == 1
    assert not ui.stored_runs(window)
