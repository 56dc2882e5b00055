import time
from itertools import pairwise

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from desktop_app.client.plans import plans
from tests.ui import driving as ui

PLAN = "# Export\n\n- [ ] T001 Schema\n- [ ] T002 Writer\n"


def open_tab(pane, tab):
    bar = pane.tabs.tabBar()
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(pane.tabs.indexOf(tab)).center())


def type_at_end(pane, text):
    open_tab(pane, pane.edit)
    ui.until(lambda: not pane.edit.editor.isReadOnly())
    QTest.keySequence(pane.edit.editor, "Ctrl+End")
    QTest.keyClicks(pane.edit.editor, text)


def test_markup_in_a_plan_stays_text(pane, bring):
    plan_id = bring("---\nname: a <i>b</i>\n---\n# <b>Bold</b> & co\n\nUse List<T> <img src='x.png'> here.\n")
    pane.show_plan(plan_id)

    ui.sees(pane.read, "Use List<T> <img src='x.png'> here.")
    ui.sees(pane.read, "name: a <i>b</i>")
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in pane.findChildren(QLabel) if label.text())
    ui.press(pane, "Copy ID")
    assert QGuiApplication.clipboard().text() == plan_id


def test_a_plan_of_ten_megabytes_is_read_by_pages_and_edited_without_a_stall(pane, workspace):
    text = "# Big\n\n" + "".join(f"Paragraph {n}. {'word ' * 400}\n\n" for n in range(5000))
    plan_id, ticks = plans.store(plans.read(text, workspace), workspace)[0], []
    clock = QTimer(pane, interval=10)
    clock.timeout.connect(lambda: ticks.append(time.thread_time()))
    clock.start()

    pane.show_plan(plan_id)
    ui.sees(pane.read, "Page 1 of")
    ui.press(pane, "Next")
    assert "Paragraph 20." in pane.read.view.toPlainText()
    open_tab(pane, pane.edit)
    ui.until(lambda: pane.edit.editor.document().characterCount() > len(text), seconds=60)
    ui.spin(30)

    assert max(later - earlier for earlier, later in pairwise(ticks)) < 0.5


def test_saving_adds_a_version_and_keeps_no_break_spaces(pane, bring):
    plan_id = bring(PLAN + "10\u00a0MB\n")
    pane.show_plan(plan_id)
    type_at_end(pane, "More.")

    ui.shortcut(pane, "Ctrl+S")

    ui.sees(pane.edit, "Version 2")
    assert plans.text(plan_id) == PLAN + "10\u00a0MB\nMore."
    assert not pane.change_notice.isVisible()


def test_unsaved_text_outlives_another_plan_and_a_new_version(pane, bring):
    plan_id, other = bring(PLAN), bring("# Other\n", "other.md")
    pane.show_plan(plan_id)
    type_at_end(pane, "Mine.")
    pane.show_plan(other)
    ui.until(lambda: pane.edit.editor.toPlainText() == "# Other\n")
    pane.show_plan(plan_id)

    bring(PLAN + "Theirs.\n")

    ui.sees(pane.edit, "Version 2 arrived while you were editing")
    assert pane.edit.editor.toPlainText() == PLAN + "Mine."
    ui.press(pane, "Revert")
    ui.press(ui.dialog(pane), "Discard")
    ui.until(lambda: pane.edit.editor.toPlainText() == PLAN + "Theirs.\n")


def test_text_that_cannot_be_saved_stays_unsaved(pane, backend, bring):
    plan_id, errors = bring(PLAN), []
    backend.failed.connect(errors.append)
    pane.show_plan(plan_id)
    type_at_end(pane, "x")
    pane.edit.editor.selectAll()
    QTest.keyClick(pane.edit.editor, Qt.Key.Key_Delete)

    ui.press(pane, "Save")

    assert ui.until(lambda: errors) == ["The plan is empty."]
    assert pane.edit.unsaved() == [plan_id]


@pytest.mark.parametrize(
    ("answer", "leaves", "ending", "unsaved"),
    [("Cancel", False, "", 1), ("Discard", True, "", 0), ("Save", True, "x", 0)],
)
def test_leaving_asks_about_unsaved_text(pane, backend, bring, answer, leaves, ending, unsaved):
    plan_id = bring(PLAN)
    pane.show_plan(plan_id)
    type_at_end(pane, "x")

    leaving = backend.start(pane.confirm_leaving())
    ui.press(ui.dialog(pane), answer)

    ui.until(leaving.done)
    assert (leaving.result(), plans.text(plan_id), len(pane.edit.unsaved())) == (leaves, PLAN + ending, unsaved)


def test_run_offers_to_save_first(pane, bring):
    plan_id, requested = bring(PLAN), []
    pane.run_requested.connect(lambda plan_id: requested.append(plans.text(plan_id)))
    pane.show_plan(plan_id)
    type_at_end(pane, "- [ ] T003 Route")

    ui.press(pane, "Run")
    ui.press(ui.dialog(pane), "Save")

    assert ui.until(lambda: requested) == [PLAN + "- [ ] T003 Route"]


def test_a_changed_file_is_summed_up_compared_and_restored(pane, bring):
    plan_id = bring(PLAN)
    pane.show_plan(plan_id)
    pane.show_plan(None)
    bring(PLAN + "- [ ] T003 Route\n")
    bring(PLAN.replace("Writer", "CSV writer") + "- [ ] T003 Route\n")
    pane.show_plan(plan_id)

    ui.sees(pane.change_notice, "1 step added, 1 changed · +2 −1 lines")
    ui.press(pane, "Compare")
    ui.sees(pane.history, "− - [ ] T002 Writer\n+ - [ ] T002 CSV writer\n+ - [ ] T003 Route")
    QTest.keyClick(pane.history.base, Qt.Key.Key_Up)
    ui.sees(pane.history, "v2 → v3")
    QTest.keyClick(pane.history.versions, Qt.Key.Key_End)
    ui.press(pane, "Restore v1")

    ui.sees(pane.history, "v3 → v4")
    assert plans.text(plan_id) == PLAN
    assert not pane.change_notice.isVisible()


def test_save_as_gives_a_pasted_plan_its_file(pane, workspace):
    pane.show_plan(plans.store(plans.read(PLAN, workspace), workspace)[0])

    ui.press(pane, "Save as…")
    QTest.keyClick(ui.find(pane, QFileDialog).findChild(QLineEdit, "fileNameEdit"), Qt.Key.Key_Return)

    ui.sees(pane.header, "export.md")
    assert (workspace / "export.md").read_text() == PLAN
