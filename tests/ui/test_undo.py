from PySide6.QtWidgets import QPlainTextEdit

from tests.safety.work import added, write
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui
from tests.ui import reviewing

PLAN = "# Shed\n\n- [ ] T001 @a Prime\n- [ ] T002 @b Paint\n- [ ] T003 @c Tile\n"


def test_a_step_is_undone_put_back_and_redone_and_a_file_is_dropped(model, window, workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"colour": "grey\n", ".gitignore": "tasks.md\n"})
    model.script = {"a": [write("colour", "white\n")], "b": [write("colour", "red\n")], "c": [write("roof", "slate\n")]}
    ui.drop_plan(window, workspace, PLAN)
    ui.press(window, "Approve")
    ui.row_says(window, "Shed", "completed")
    branch = ui.stored_runs(window)[0].branch

    ui.use_row_menu(window, "T001", "Undo…")
    ui.sees(ui.dialog(window), "T002 @b Paint")
    ui.press(ui.dialog(window), "Close")
    ui.use_row_menu(window, "T003", "Undo…")
    ui.press(ui.dialog(window), "Undo")
    ui.until(lambda: not added(project, branch) and "undone" in ui.shown(window).lower())
    ui.row_says(window, "Shed", "2/3")
    ui.sees(window, "2 of 3 steps completed")
    assert "All 3 steps" not in ui.shown(window)
    ui.select(window, "T003", tab="Changes")
    ui.sees(window, "This step was undone")
    assert not ui.offers(window, "Send back…") and "no check" not in ui.shown(window).lower()
    ui.press(window.central.review.evidence, "Put back")
    ui.press(window, "Back to the conversation")
    ui.sees(window, "Put back T003")

    ui.use_row_menu(window, "T001", "Redo…")
    dialog = ui.dialog(window)
    listed = [field.toPlainText() for field in dialog.findChildren(QPlainTextEdit) if field.isReadOnly()]
    assert listed == ["T002 @b Paint", "T003 @c Tile"]
    ui.find(dialog, QPlainTextEdit, "New words").setPlainText("Use <b>oil</b>.")
    ui.fill(dialog, "Model", "larger", enter=True)
    ui.until(lambda: len(model.requests_of("a")) == 4 and ui.stored_runs(window)[0].finished)
    last = model.requests_of("a")[-1]
    assert "Use <b>oil</b>." in last.text and last.body["model"] == "larger"
    assert [len(model.requests_of(name)) for name in "bc"] == [2, 2]

    ui.select(window, "Shed")
    page = reviewing.open_review(window)
    reviewing.file_menu(page, "+slate", "Drop this hunk")
    ui.until(lambda: "+slate" not in reviewing.lines(page))
    reviewing.more(page, "Put back a hunk of roof")
    reviewing.sees_line(page, "+slate")
