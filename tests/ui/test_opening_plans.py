import json

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton

from desktop_app.client.plans import plan_views
from desktop_app.ui.launch.card import LaunchCard
from tests.support.model import say
from tests.support.repositories import Project
from tests.ui import driving as ui

NOTES = "# Conventions\n\nName things plainly.\n"


def choose_in_picker(window, path):
    picker = ui.find(window, QFileDialog)
    picker.setDirectory(str(path.parent))
    ui.until(lambda: picker.directory().absolutePath() == str(path.parent))
    ui.visible(picker, QLineEdit)[0].setText(path.name)
    picker.accept()


def test_each_bad_drop_gets_one_sentence_and_stores_nothing(window, workspace):
    (workspace / "empty.md").write_text(" \n")
    (workspace / "picture.md").write_bytes(bytes(range(256)) * 20)
    (workspace / "folder").mkdir()
    with (workspace / "huge.md").open("wb") as file:
        file.truncate(11 * 2**20)
    for dropped, cause in [
        (workspace / "gone.md", "gone.md does not exist."),
        (workspace / "empty.md", "empty.md is empty."),
        (workspace / "picture.md", "picture.md is not a text file"),
        (workspace / "huge.md", "huge.md is larger than 10 MB"),
        (workspace / "folder", "folder is a folder with no tasks.md"),
        (QUrl("https://plans.invalid/tasks.md"), "That is a link"),
    ]:
        ui.drop(window, dropped)
        ui.sees(window.banners, cause)
        assert len(window.banners.sentences()) == 1
        ui.press(window.banners, "Dismiss")
        assert not ui.shown(window.banners)
    ui.drop(window, text="  \n")
    ui.sees(window.banners, "The plan is empty.")
    assert not plan_views.every_plan()
    assert not ui.stored_runs(window)


def test_a_plan_with_a_cycle_is_shown_but_not_run(window, workspace):
    ui.drop_plan(window, workspace, "# Loop\n\n- [ ] T001 A (depends on T002)\n- [ ] T002 B (depends on T001)\n")
    ui.sees(window.banners, "cycle")
    ui.sees(window.central.pane, "Loop")
    assert not ui.stored_runs(window)


def test_a_plan_with_no_steps_waits_for_start(model, window, workspace):
    ui.drop_plan(window, workspace, NOTES, "notes.md")
    ui.sees(window.central.new_conversation, "Conventions")
    assert not ui.stored_runs(window)
    model.script = {"*": [say("I have read it")]}
    ui.press(window, "Start")
    ui.sees(window.central.conversation, "I have read it")
    assert plan_views.every_plan()[0].id in model.requests[0].prompt


def test_text_is_dropped_or_pasted_and_a_launch_declined(model, window):
    ui.drop(window, text=ui.ONE_STEP)
    ui.press(window, "Decline…")
    ui.fill(window, "Reason", "Not today", enter=True)
    ui.sees(window, "The launch was declined")

    QApplication.clipboard().setText(ui.THREE_STEPS)
    ui.shortcut(window, "Ctrl+Shift+V")
    ui.press(ui.dialog(window), "Open")
    ui.sees(window.central.conversation, "3 agents")
    assert not model.requests


def test_a_drop_on_the_composer_goes_with_the_message(model, window, workspace):
    ui.start_conversation(window, "@root hello")
    ui.sees(window, "root done")
    (workspace / "notes.md").write_text(NOTES)
    composer = window.central.conversation.composer
    ui.drop(window, workspace / "notes.md", on=composer.editor)
    ui.sees(composer, "Conventions")
    assert composer.text() == ""
    ui.write(window, "Follow these")
    ui.until(lambda: len(model.requests) == 2)
    assert plan_views.every_plan()[0].id in model.requests[1].last
    assert len(ui.stored_runs(window)) == 1


def test_the_repository_is_proposed_until_a_workspace_is_chosen(open_window, workspace, tmp_path, home):
    Project.create(workspace, {"README.md": "A shop"})
    (spec := workspace / "specs" / "export").mkdir(parents=True)
    (spec / "tasks.md").write_text(ui.ONE_STEP)
    (other := tmp_path / "other").mkdir()
    window = open_window(workspace=None)
    ui.drop(window, spec)
    ui.sees(window, f"Your files in {workspace} stay")

    window.menus.choose_workspace.trigger()
    choose_in_picker(window, other)
    ui.sees(window, f"Agents work in place in {other},")
    assert [run.workspace for run in ui.stored_runs(window)] == [other]
    assert json.loads((home / "window.json").read_text())["workspaces"] == [str(other)]
    ui.close(window)
    assert open_window(workspace=None).workspaces.current == other


def test_a_plan_is_opened_from_the_picker_and_again_from_recent_plans(window, workspace):
    (workspace / "tasks.md").write_text(ui.ONE_STEP)
    ui.shortcut(window, "Ctrl+O")
    choose_in_picker(window, workspace / "tasks.md")
    ui.sees(ui.find(window, LaunchCard), "1 agent")

    (workspace / "tasks.md").write_text(ui.ONE_STEP + "- [ ] T002 More\n")
    window.menus.recent.popup(ui.find(window, QPushButton, "Open plan").pos())
    ui.pick(window.menus.recent, "Small job")
    ui.sees(window.central.conversation, "2 agents")
    assert len(ui.stored_runs(window)) == 1
