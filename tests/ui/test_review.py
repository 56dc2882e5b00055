"""The review page, with real runs. `test_review_diff.py` has the diff alone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from desktop_app.client.changes import comments
from desktop_app.ui.review.thread_card import ThreadCard
from tests.support.model import call, calls, say
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui
from tests.ui.reviewing import click_line, file_menu, lines, open_review, sees_line

TWO_STEPS = "# Prices\n\n- [ ] T001 Rate @a\n- [ ] T002 Label @b\n"
PRICES = "RATE = 1\n" + "".join(f"# note {n}\n" for n in range(60)) + "LABEL = 'old'\n"


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"prices.py": PRICES, "tasks.md": TWO_STEPS})


def edit(old, new):
    return call("edit_file", path="prices.py", old=old, new=new)


def keys(window, *names):
    for name in names:
        ui.shortcut(window, name)


def paths(page):
    return [section.file.path for section in page.diff.sections]


def comment(window, text):
    keys(window, "C")
    ui.until(lambda: ui.focused() == "Comment")
    ui.type_text(text)
    ui.key(Qt.Key.Key_Return)
    ui.until(lambda: not ui.visible(window.central.review, QPlainTextEdit, "Comment"))


def test_a_run_is_reviewed_from_the_keyboard_and_its_comments_are_answered(model, project, window):
    files = [("write_file", {"path": path, "content": text}) for path, text in (("<b>.bin", "\0"), ("z.txt", "z\n"))]
    model.script = {
        "a": [edit("RATE = 1", "RATE = 2"), say("Doubled"), edit("RATE = 2", "RATE = 3"), say("It is three now")],
        "b": [edit("'old'", "'<i>new</i>'"), calls(*files), say("Labelled"), say("As the plan asks")],
    }
    ui.drop(window, project.path / "tasks.md")
    ui.sees(window, "a new branch from main")
    ui.press(window, "Approve")
    ui.row_says(window, "Prices", "completed")
    page = open_review(window)
    assert not window.central.sidebar.isVisible()
    assert paths(page) == ["<b>.bin", "prices.py", "z.txt"] and "It is binary" in lines(page)[1]

    keys(window, "V", "N", "J")
    comment(window, "Make it three, see?")  # whose letters are also keys
    ui.press(page, "Edit")
    ui.type_text("!")
    ui.key(Qt.Key.Key_Return)
    ui.sees(page, "see?!")
    keys(window, "N", "J", "E")
    sees_line(page, " # note 40")
    comment(window, "<i>Why</i>")
    ui.sees(page, "<i>Why</i>")
    ui.sees(page, "Send 2 comments")
    assert len(model.requests_of("a")) == 2
    keys(window, "V", "V", "L")
    ui.sees(page, "Nothing has changed since you last looked")

    keys(window, "Ctrl+Return")
    sees_line(page, "+RATE = 3")
    assert paths(page) == ["prices.py"] and "-RATE = 2" in lines(page) and "-LABEL = 'old'" not in lines(page)
    assert "prices.py, line 1:\n> RATE = 2\n\nMake it three, see?!" in model.requests_of("a")[2].last
    keys(window, "L")
    ui.sees(page, "2 of 3 viewed")
    ui.sees(page, "It is three now")
    ui.sees(page, "As the plan asks")
    assert "line 62:\n> LABEL = '<i>new</i>'" in model.requests_of("b")[3].last
    ui.press(page, "Show its change: 1 file, +1 −1")
    assert paths(page) == ["prices.py"] and "-RATE = 2" in lines(page)
    ui.key(Qt.Key.Key_Escape)
    sees_line(page, "-RATE = 1")

    keys(window, ".")  # whose two turns have another step's work between them
    ui.until(lambda: paths(page) == ["prices.py"] and "-RATE = 1" in lines(page))
    assert "+RATE = 3" in lines(page) and "-LABEL = 'old'" not in lines(page)
    assert not ui.offers(page, "Show the diff")
    keys(window, ".")
    ui.sees(page.evidence, "As the plan asks")
    sees_line(page, "-LABEL = 'old'")
    assert "-RATE = 1" not in lines(page) and len(ui.visible(page, ThreadCard)) == 1
    keys(window, "Shift+N")
    ui.key(Qt.Key.Key_Return, Qt.Key.Key_Return)  # into the thread, and Reply
    ui.type_text("Sure?")
    ui.key(Qt.Key.Key_Return)
    ui.sees(page, "Send 1 comment")
    ui.press(page, "Delete")
    ui.until(lambda: not ui.offers(page, "Send 1 comment"))
    file_menu(page, "-LABEL = 'old'", "Copy the hunk")
    assert QApplication.clipboard().text().endswith("-LABEL = 'old'\n+LABEL = '<i>new</i>'")

    ui.activate(window)
    click_line(page, "+LABEL = '<i>new</i>'")
    keys(window, "C")
    ui.type_text("Half a thought")
    click_line(page, "-LABEL = 'old'")
    ui.key(Qt.Key.Key_Escape)
    assert window.central.sidebar.isVisible() and not page.isVisible()
    keys(window, "Ctrl+3")
    ui.sees(page, "Half a thought")

    QTest.keySequence(page.diff, "Ctrl+F")
    assert ui.focused() == "Find in the changes" and page.isVisible()
    ui.key(Qt.Key.Key_Escape)
    keys(window, "?")
    ui.sees(ui.dialog(window), "Mark as viewed")
    QTest.keyClick(ui.dialog(window), Qt.Key.Key_Escape)

    ui.activate(window)
    click_line(page, "-LABEL = 'old'")
    keys(window, "A", "M", "Shift+M")  # as in a sentence that has missed its box
    assert page.diff.hasFocus() and not QApplication.activePopupWidget()
    keys(window, "Ctrl+Shift+A")
    assert ui.focused() == "Apply"

    run_id = window.central.run.id
    window.close()
    ui.until(lambda: [each.comments[0].text for each in comments.threads(run_id)][2:] == ["Half a thought"])
