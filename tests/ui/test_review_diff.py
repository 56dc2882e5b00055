"""The diff by itself, on two commits of a real repository."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from desktop_app.client.changes import review
from desktop_app.client.changes.comments import Place
from desktop_app.ui.review.comparison import Comparison
from desktop_app.ui.review.diff import text
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui
from tests.ui.reviewing import click_line, lines, point_of, sees_line

DOCSTRING = 'def f():\n    """Start.\n' + "    if you like\n" * 6 + '    for the old\n    """\n    return 1\n'
NUMBERS = "".join(f"line {n}\n" for n in range(1, 201))


@pytest.fixture
def compare(window, workspace, monkeypatch):
    isolate_git(monkeypatch)
    shown = Comparison(window.services)
    shown.resize(1000, 600)

    def show(before, after):
        project = Project.create(workspace, before)
        old = project.git("rev-parse", "HEAD")
        monkeypatch.setattr(review, "repository_of", lambda _: project.open())
        shown.show_commits("", old, project.commit(after))
        shown.show()
        ui.activate(shown)
        shown.setFocus()
        ui.until(lambda: shown.diff.sections)
        return shown

    yield show
    shown.hide()
    shown.deleteLater()


def numbered(section):
    return [tuple(line and (line.old, line.new) for line in row.lines) for row in section.rows if row.lines]


def test_a_hunk_that_starts_inside_a_docstring_is_coloured_as_its_file_is(compare):
    page = compare({"a.py": DOCSTRING}, {"a.py": DOCSTRING.replace("old", "new")})
    (section,) = page.diff.sections
    own = [row.lines[0] for row in section.rows if row.lines]
    assert own[0].text == "    if you like"
    ui.until(lambda: section.colouring and all(map(section.colouring.tokens, own)))
    kinds = [{kind for _, kind in section.colouring.tokens(line)} for line in own]
    assert kinds[:-1] == [{"Token.Literal.String.Doc"}] * 6 and "Token.Keyword" in kinds[-1]


def test_context_comes_on_request_and_the_cursor_keeps_its_line_in_either_view(compare):
    changed = NUMBERS.replace("line 50\n", "line 50 is new\nand more\n").replace("line 150\n", "")
    page = compare({"n": NUMBERS}, {"n": changed})
    (section,) = page.diff.sections
    assert [row.hidden for row in section.rows if not row.lines][:2] == [46, 93]
    click_line(page, "+and more")
    ui.shortcut(page, "E")
    sees_line(page, " line 73")
    assert " line 26" not in lines(page) and " line 27" in lines(page)

    ui.shortcut(page, "Shift+E")
    sees_line(page, " line 1")
    ui.shortcut(page, "S")
    rows = numbered(page.diff.laid_out(section))
    assert [left[0] for left, _ in rows if left] == list(range(1, 201))
    assert [right[1] for _, right in rows if right] == list(range(1, 201))
    assert ((50, None), (None, 50)) in rows and (None, (None, 51)) in rows
    QTest.keyClick(page.diff, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    assert page.diff.chosen_place() == Place(51, False, ("line 50 is new", "and more"))
    ui.key(Qt.Key.Key_Left)
    assert page.diff.chosen_place() == Place(50, True, ("line 50",))
    QTest.keySequence(page.diff, "Ctrl+C")
    assert QApplication.clipboard().text() == "line 50"


def test_odd_files_say_what_changed_and_any_line_can_be_found(compare):
    before = {"dos": "a\r\nb\r\n", "ends": "a\r\nb", "gone": "x\n", "old/name": NUMBERS, "wide": "1\n"}
    after = {"dos": "a\r\nc\r\n", "ends": "a\nb\n", "gone": None, "old/name": None, "new/name": NUMBERS, "empty": ""}
    page = compare(before, after | {"wide": "\u202e😀\t字" * 900, "rows": "row\n" * 3000 + "Needle\n"})
    shown = lines(page)
    assert {"+c", "-a\r", "+a", "-x", "The old file had no newline at its end.", "This file is empty."} <= set(shown)
    assert {"Its content has not changed.", "Show this large diff, of 3,001 changed lines"} <= set(shown)
    assert "\u202e" not in text.shown("\u202e") and text.shown("a\r") == "a\\r"

    ui.shortcut(page, "/")
    ui.fill(page, "Find in the changes", "needle", enter=True)
    assert page.diff.chosen_place() == Place(3001, False, ("Needle",))
    assert page.diff.viewport().rect().contains(page.diff.area_of(page.diff.cursor_spot))
    assert page.tree.currentItem().text(0) == "rows"
    ui.fill(page, "Find in the changes", "absent", enter=True)
    ui.sees(page, "Not found")
    ui.press(page, "Stop finding")

    ui.fill(page, "Filter files", "DOS")
    assert [section.file.path for section in page.diff.sections] == ["dos"]
    QTest.mouseClick(page.diff.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(18, point_of(page, "dos").y()))
    assert lines(page) == ["dos"]
    QTest.keyClick(ui.find(page, QLineEdit, "Filter files"), Qt.Key.Key_Escape)
    for side_by_side in (False, True):
        page.set_side_by_side(side_by_side)
        for section in page.diff.sections:
            page.diff.go_to_file(section.file)
            page.diff.viewport().repaint()
    assert len(page.diff.sections) == 7


@pytest.mark.parametrize(
    ("old", "new", "gone", "come"),
    [
        ("total = price * count", "total = cost * count + tax", ["price"], ["cost", " + tax"]),
        ("say('a red hat')", "say('a big blue hat')", ["red"], ["big blue"]),
        ("  x = 1", "    x = 1", ["  "], ["    "]),
        ("import os", "return None", [], []),
    ],
)
def test_changed_words_are_marked_whole_and_only_in_related_lines(old, new, gone, come):
    marked = zip((old, new), text.changed_words(old, new), strict=True)
    assert [[line[each.start : each.stop] for each in words] for line, words in marked] == [gone, come]


@settings(max_examples=50, derandomize=True)
@given(st.text("a 字", max_size=80), st.integers(8, 30))
def test_a_wrapped_line_loses_nothing_and_fits(line, columns):
    starts = text.breaks(line, columns)
    pieces = [line[start:stop] for start, stop in zip(starts, [*starts[1:], len(line)], strict=True)]
    assert "".join(pieces) == line and all(len(piece) + piece.count("字") <= columns for piece in pieces)


def test_scrolling_paints_what_a_whole_repaint_would(compare):
    before = {f"f{n}": NUMBERS for n in range(14)}
    page = compare(before, {name: NUMBERS.replace("0\n", "0 " + "and on " * 30 + "\n") for name in before})
    bar = page.diff.verticalScrollBar()
    ui.until(lambda: page.diff.sections[0].content)

    def on_screen():
        QApplication.sendPostedEvents()
        corner = page.diff.viewport().mapTo(page, QPoint())
        return (
            page.screen().grabWindow(page.winId(), *corner.toTuple(), *page.diff.viewport().size().toTuple()).toImage()
        )

    for step in (57, 3000, 300, 300, 300, -19, *[2500] * 14, 10**6, -500, -3000, -400, -(10**6), 57):
        bar.setValue(bar.value() + step)
        shifted = on_screen()
        page.diff.redraw()
        assert not shifted.isNull() and shifted == on_screen(), step
    assert not page.diff.sections[3].rows, "it was passed long ago"
    page.diff.go_to_file(page.diff.sections[3].file)
    ui.shortcut(page, "N")
    assert page.diff.chosen_place() == Place(10, True, ("line 10",))
