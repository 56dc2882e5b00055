import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QPlainTextEdit

from desktop_app.client.changes import review
from desktop_app.client.runs import steering
from desktop_app.ui.conversation.tabs import CHANGES
from desktop_app.ui.diffs.lines import Mark
from desktop_app.ui.diffs.patch import read_patch
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.results.cards import ResultCard
from desktop_app.ui.widgets import ElidingLabel
from tests.safety.work import commit_by_hand
from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui
from tests.ui.reviewing import file_menu, lines, more, open_review, sees_line

TWO_STEPS = "# Prices\n\n- [ ] T001 Rate @a\n- [ ] T002 Label @b\n"
PRICES = "RATE = 1\n\n\n\n\nLABEL = 'old'\n"


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"prices.py": PRICES, "tasks.md": TWO_STEPS})


def edit(old, new):
    return call("edit_file", path="prices.py", old=old, new=new)


def open_plan(window, project):
    ui.drop(window, project.path / "tasks.md")
    ui.sees(window, "a new branch from main")


def test_a_run_is_checked_brought_up_to_date_and_applied(model, project, window, monkeypatch):
    model.script = {"a": [edit("RATE = 1", "RATE = 2")], "b": [edit("'old'", "'<i>new</i>'")]}
    open_plan(window, project)
    ui.fill(window, "Check", "grep LABEL prices.py")
    ui.press(window, "Approve")
    ui.press(window, "Allow")
    ui.sees(window, "check passed")
    ui.row_says(window, "Prices", "completed")
    conversation = window.central.conversation
    ui.until(lambda: conversation.tabs.tabBar().accessibleTabName(CHANGES) == "Changes +2 −2")
    page = open_review(window)
    ui.press(page, "Show output")
    ui.sees(page, "$ grep LABEL prices.py\nLABEL = '<i>new</i>'")
    ui.press(page, "Hide output")
    sees_line(page, "+LABEL = '<i>new</i>'")
    ui.press(page, "Copy branch name")
    assert project.content(QApplication.clipboard().text(), "prices.py").startswith("RATE = 2")
    assert project.files()["prices.py"] == PRICES

    project.write({"notes.txt": "mine\n"})
    more(page, "Bring in my changes")
    ui.sees(page, "now has your changes to notes.txt")
    tip = review.work(window.central.agent.id).tip
    ui.until(lambda: page.work.tip == tip)
    ui.sees(page, "Not checked")
    ui.press(page, "Apply")
    ui.sees(page, "Applied to 1 file")
    assert project.files()["prices.py"] == PRICES.replace("1", "2").replace("old", "<i>new</i>")
    opened = []
    monkeypatch.setattr("desktop_app.client.shipping.trying.open_folder", opened.append)
    ui.until(lambda: page.work.applied)
    ui.press(page, "Open folder")
    assert ui.until(lambda: opened) == [project.path]

    ui.shortcut(window, "Ctrl+1")
    ui.until(lambda: not ui.offers(conversation, "Review changes"))
    ui.press(next(card for card in ui.visible(conversation, ResultCard) if card.agent.name.startswith("T002")), "Diff")
    sees_line(page, "+LABEL = '<i>new</i>'")
    assert "+RATE = 2" not in lines(page)
    assert not ui.offers(page, "Apply")


def test_work_that_follows_an_apply_is_told_from_what_was_applied(model, project, window):
    model.script = {
        "a": [edit("RATE = 1", "RATE = 2")],
        "b": [say("Later"), call("write_file", path="new", content="")],
    }
    open_plan(window, project)
    ui.press(window, "Approve")
    ui.row_says(window, "Prices", "completed")
    page = open_review(window)
    ui.press(page, "Apply")
    ui.sees(page, "Applied to 1 file")
    ui.until(lambda: page.work.applied)
    steering.send(window.services.backend.session, window.central.agent.children[1].id, "Now")
    ui.sees(page, "1 not applied")
    assert "Applied to" not in ui.shown(page)
    assert {file.path: file.applied for file in page.work.files} == {"prices.py": True, "new": False}
    ui.shortcut(window, "Ctrl+1")
    ui.sees(window, "1 file changed on retinue/prices since you applied it")


def test_a_commit_made_by_hand_while_changes_is_open_is_shown_before_it_is_applied(model, project, window):
    model.script = {"a": [edit("RATE = 1", "RATE = 2")]}
    open_plan(window, project)
    ui.press(window, "Approve")
    ui.row_says(window, "Prices", "completed")
    page = open_review(window)
    sees_line(page, "+RATE = 2")
    page.reader._gathering.stop()  # the look that follows the run's last event
    commit_by_hand(project, "retinue/prices", {"mine": "1"})
    ui.press(page, "Apply")
    ui.until(lambda: "mine" in project.files() or "Look at it once more" in ui.shown(page))
    assert "mine" not in project.files(), "it was applied unseen"
    sees_line(page, "+1")
    ui.press(page, "Apply")
    ui.sees(page, "Applied to 2 files")


def test_a_long_step_title_leaves_room_for_its_cards_facts(model, project, window):
    project.write({"tasks.md": f"# Prices\n\n- [ ] T001 Mend `prices.py` @a {'and then some ' * 9}\n"})
    model.script = {"a": [edit("RATE = 1", "RATE = 2")]}
    open_plan(window, project)
    ui.press(window, "Choose steps…")
    assert window.central.pane.steps.graph.selected_step().id == "T001"
    ui.press(window, "Approve")
    ui.sees(card := ui.find(window, ResultCard), "1 file")
    name, facts = ui.visible(card, ElidingLabel)
    ui.until(lambda: facts.width() >= facts.sizeHint().width() - 2)
    assert name.text().startswith("T001 Mend prices.py") and name.width() < name.sizeHint().width()


def test_a_conflict_is_named_then_marked_and_the_run_is_discarded(model, project, window):
    model.script = {
        "a": [edit("RATE = 1", "RATE = 2")],
        "b": [edit("'old'", "'half'"), call("give_up", reason="No label fits")],
    }
    open_plan(window, project)
    ui.press(window, "Approve")
    ui.sees(window, "Changes kept on its branch")
    page = open_review(window)
    mine = PRICES.replace("RATE = 1", "RATE = 9")
    project.write({"prices.py": mine})
    ui.press(window, "Apply")
    ui.sees(ui.dialog(window), "prices.py")
    ui.press(ui.dialog(window), "Cancel")
    ui.sees(window, "Nothing was applied")
    assert project.files()["prices.py"] == mine

    ui.press(window, "Apply")
    ui.press(ui.dialog(window), "Apply with conflict markers")
    ui.sees(window, "conflicts for you to resolve in prices.py")
    marked = project.files()["prices.py"]
    assert all(part in marked for part in ("<<<<<<<", "RATE = 9", "RATE = 2"))

    more(page, "Discard…")
    ui.press(ui.dialog(window), "Cancel")
    assert project.git("branch", "--list", "retinue/*")
    more(page, "Discard…")
    ui.press(ui.dialog(window), "Discard")
    ui.sees(window, "changes were discarded")
    ui.until(lambda: not project.git("branch", "--list", "retinue/*"))
    assert project.files()["prices.py"] == marked


def test_untracked_files_are_ticked_at_launch_and_an_apply_that_deletes_one_asks_and_is_undone(model, project, window):
    project.write({"wanted.md": "1", "draft.md": "mine"})
    model.script = {"a": [call("shell", command="rm draft.md")]}
    open_plan(window, project)
    ui.sees(window, "2 kept off the branch")
    ui.press(window, "Untracked files")
    listing = ui.find(window, QListWidget, "Untracked files")
    listing.setCurrentItem(listing.findItems("wanted.md", Qt.MatchFlag.MatchExactly)[0])
    QTest.keyClick(listing, Qt.Key.Key_Space)
    ui.sees(window, "1 ticked")
    ui.press(window, "Approve")
    ui.press(window, "Allow")
    ui.row_says(window, "Prices", "completed")
    assert project.names_in("retinue/prices") == {"prices.py", "tasks.md", "wanted.md"}
    page = open_review(window)
    ui.press(page, "Apply")
    ui.sees(ui.dialog(window), "draft.md")
    ui.press(ui.dialog(window), "Apply and delete")
    ui.sees(page, "Applied to 1 file")
    assert "draft.md" not in project.files()
    ui.press(page, "Undo Apply")
    ui.sees(page, "taken back out of 1 file")
    assert project.files()["draft.md"] == "mine"


def test_a_run_in_a_plain_folder_is_reviewed_and_discarded(model, workspace, window):
    (workspace / "prices.py").write_text(PRICES)
    model.script = {"a": [edit("RATE = 1", "RATE = 2")]}
    ui.run_plan(window, workspace, TWO_STEPS)
    ui.row_says(window, "Prices", "completed")
    page = open_review(window)
    sees_line(page, "+RATE = 2")
    assert not ui.offers(page, "Apply")
    file_menu(page, "+RATE = 2", "Comment")
    QTest.keyClicks(field := ui.find(page, QPlainTextEdit, "Comment"), "Why?")
    QTest.keyClick(field, Qt.Key.Key_Return)
    ui.sees(page, "for T001")
    more(page, "Discard…")
    ui.sees(ui.dialog(window), "prices.py")
    ui.press(ui.dialog(window), "Discard")
    ui.until(lambda: (workspace / "prices.py").read_text() == PRICES)


def test_a_patch_keeps_one_row_for_each_line_whatever_it_holds():
    header = "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -7,3 +7,3 @@ def f():\n"
    lines = " x = 1\n--- y\n-same\r\n+++ \u2029\u202ey\n+same\n\\ No newline at end of file\n"
    rows = read_patch(header + lines, "a.py").rows
    assert [(row.mark, row.old, row.new, row.text) for row in rows] == [
        (Mark.HEADING, None, None, "Line 7 · def f():"),
        (Mark.SAME, 7, 7, "x = 1"),
        (Mark.REMOVED, 8, None, "-- y"),
        (Mark.REMOVED, 9, None, "same\\r"),
        (Mark.ADDED, None, 8, "++ \\u2029\\u202ey"),
        (Mark.ADDED, None, 9, "same"),
        (Mark.HEADING, None, None, "No newline at end of file"),
    ]
    assert (4, "Token.Literal.Number.Integer") in rows[1].tokens
    view = DiffView()
    view.show_rows(rows)
    assert view.document().blockCount() == len(rows)
