from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.client.plans import plan_views
from desktop_app.ui.transcript.images import Thumbnail
from desktop_app.ui.widgets.row_list import RowList
from tests.support.model import call, calls, say
from tests.support.repositories import write_files
from tests.ui import driving as ui

NOTES = "# Conventions\n\nDates are in UTC.\n"


def test_a_running_step_is_steered_and_a_pending_one_keeps_its_message(model, window, workspace, gate):
    model.script = {"a": [calls(("list_files", {}), text="Looking around", gate=gate), say("Changed course")]}
    ui.run_plan(window, workspace)
    page = window.central.conversation
    ui.row_says(window, "T001", "running")
    ui.select(window, "T002")
    ui.sees(page, "Starts after T001")
    ui.write(window, "Quote every field")
    ui.sees(page, "The agent takes it when it starts.")

    ui.select(window, "T001")
    ui.sees(page, "Looking")
    ui.write(window, "Use UTC", enter=False)
    QTest.keyClick(page.composer.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    ui.write(window, "everywhere", enter=False)
    ui.press(page, "Send")
    assert page.composer.text() == ""
    ui.sees(page, "The agent takes it at its next step.")
    gate.set()
    ui.row_says(window, "Order export", "completed")
    ui.sees(page, "Changed course")
    assert "Queued" not in ui.shown(page)
    assert model.requests_of("a")[1].last.endswith("Use UTC\neverywhere")
    assert any("Quote every field" in request.last for request in model.requests_of("b"))


def test_each_agent_keeps_its_draft_and_its_plans(model, open_window, workspace):
    window = open_window()
    ui.run_plan(window, workspace)
    composer = window.central.conversation.composer
    ui.select(window, "T001")
    ui.write(window, "for the first", enter=False)
    (workspace / "notes.md").write_text(NOTES)
    ui.drop(window, workspace / "notes.md", on=composer.editor)
    ui.sees(composer, "Conventions")
    ui.select(window, "T002")
    assert (composer.text(), composer.plan_ids) == ("", [])
    ui.select(window, "T001")
    ui.row_says(window, "Order export", "completed")
    ui.close(window)

    composer = open_window().central.conversation.composer
    ui.sees(composer, "for the first")
    assert [plan_views.plan(plan_id).title for plan_id in composer.plan_ids] == ["Conventions"]
    ui.press(composer, "Remove Conventions")
    assert (composer.text(), composer.plan_ids) == ("for the first", [])


def test_a_message_answers_a_question_and_a_blank_one_is_not_sent(model, window):
    model.script = {"root": [call("ask_user", question="Which format?"), call("ask_user", question="Which name?")]}
    ui.start_conversation(window, "@root export")
    page = window.central.conversation
    ui.until(lambda: page.composer.editor.placeholderText() == "Answer its question…")
    ui.write(window, "  ")
    assert page.composer.text() == "  "
    ui.write(window, "CSV")
    ui.sees(page.tray, "Which name?")
    ui.press(page.tray, "Let it decide")
    ui.sees(page, "root done")
    assert "CSV" in model.requests[1].results[0]
    assert "Decide for yourself" in model.requests[2].last


def test_a_very_long_pasted_line_goes_along_whole_without_entering_the_editor(model, window):
    ui.start_conversation(window, "@root hello")
    ui.sees(window, "root done")
    composer = window.central.conversation.composer
    QApplication.clipboard().setText("x" * 30_000)
    ui.shortcut(window, "Ctrl+L")
    ui.shortcut(window, "Ctrl+V")
    ui.sees(composer, "Pasted text, 30,000 characters")
    assert composer.editor.toPlainText() == ""
    ui.write(window, "Read this")
    ui.until(lambda: len(model.requests) == 2)
    assert model.requests[1].last.endswith("Read this\n\n" + "x" * 30_000)


def test_images_and_completions_go_into_a_message_and_show_in_the_transcript(model, window, workspace):
    picture = QImage(60, 40, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(workspace / "shot.png"))
    write_files(workspace, {"src/orders.py": "TOTAL = 1\n", ".claude/commands/tidy.md": "Tidy $ARGUMENTS"})
    model.script = {"root": [call("read_file", path="shot.png")]}
    ui.drop(window, workspace / "shot.png")
    ui.find(window, Thumbnail, "Image, 60 by 40")
    ui.write(window, "@root look")
    page = window.central.conversation
    ui.sees(page, "root done")
    ui.until(lambda: len(ui.visible(page.transcript, Thumbnail)) == 2)  # the prompt's, and the result's

    ui.shortcut(window, "Ctrl+L")
    for typed, taking in (("/ti", Qt.Key.Key_Return), ("@ord", Qt.Key.Key_Tab)):
        ui.type_text(typed)
        ui.find(window, RowList, "Completions")
        ui.key(taking)
    assert page.composer.text() == "/tidy @src/orders.py "
    QApplication.clipboard().setImage(picture.scaled(30, 20))
    ui.shortcut(window, "Ctrl+V")
    ui.find(page.composer, Thumbnail)
    ui.key(Qt.Key.Key_Return)
    ui.click(ui.find(page.transcript, Thumbnail, "Image, 30 by 20"))
    ui.press(ui.dialog(window, "Image"), "Close")
    ui.until(lambda: len(model.requests) == 3)
    assert "Tidy @src/orders.py" in model.requests[2].last and "TOTAL = 1" in model.requests[2].last
    assert not page.composer.images
