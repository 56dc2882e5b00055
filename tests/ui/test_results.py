import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QMenu

from desktop_app.ui.launch.card import LaunchCard
from desktop_app.ui.results.cards import ResultCard
from desktop_app.ui.results.model import Column
from tests.support.model import call, calls, say
from tests.ui import driving as ui
from tests.ui import pointing

SIDE_BY_SIDE = "# Order export\n\n- [ ] T001 [P] Schema @a\n- [ ] T002 [P] Writer @b\n- [ ] T003 Filters @c\n"


def open_results(window):
    ui.shortcut(window, "Ctrl+2")
    return window.central.conversation.results


def cells(results, column):
    model = results.table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def order(results):
    return [name[:4] for name in cells(results, Column.AGENT)]


def sort_by(results, column):
    header = results.table.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(column) + 20)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)


def row_centre(results, name):
    return results.table.visualRect(results.table.model().index(order(results).index(name), 0)).center()


def row_menu(results, name):
    return pointing.context_menu(results.table, row_centre(results, name))


def writing(*paths):
    return calls(*(("write_file", {"path": path, "content": "x"}) for path in paths))


def test_every_child_is_listed_sorted_and_opened(model, window, workspace):
    whole = "apples " * 200 + "THE END"
    model.script = {
        "a": [writing("one.py", "./one.py", "two.py"), say("pears", usage={"completion_tokens": 9_000})],
        "b": [say(whole, usage={"completion_tokens": 100_000})],
        "c": [writing("three.py"), call("give_up", reason="Melons are out")],
    }
    ui.run_plan(window, workspace)
    ui.row_says(window, "Order export", "failed")
    assert "THE END" not in ui.shown(window.central.conversation)
    results = open_results(window)
    ui.until(lambda: cells(results, Column.FILES) == ["2", "", "1"])
    assert cells(results, Column.STATUS) == ["unverified", "unverified", "failed"]
    assert "Melons are out" in cells(results, Column.RESULT)[2]
    assert all(time.startswith("0:") for time in cells(results, Column.TIME))
    assert results.table.isColumnHidden(Column.COST)  # the scripted model has no price
    ui.sees(results, "one.py, two.py")

    QTest.keyClick(results.table, Qt.Key.Key_Down)
    assert results.result.toPlainText() == whole
    for column, expected in [
        (Column.RESULT, ["T002", "T003", "T001"]),
        (Column.STATUS, ["T003", "T001", "T002"]),
        (Column.FILES, ["T002", "T003", "T001"]),
        (Column.TOKENS, ["T003", "T001", "T002"]),
        (Column.TOKENS, ["T002", "T001", "T003"]),
        (Column.TOKENS, ["T001", "T002", "T003"]),
    ]:
        sort_by(results, column)
        assert order(results) == expected
        assert results.table.agent.name.startswith("T002")
    assert pointing.copied_by(results.table, "Copy result", row_centre(results, "T001")) == "pears"
    QTest.keyClick(results.table, Qt.Key.Key_Return)
    assert window.central.agent.name.startswith("T001")
    ui.sees(open_results(window), "launched no subagents")
    ui.press(window.central.conversation.header, "More")
    ui.pick(ui.find(window, QMenu), "Go to its parent")
    assert window.central.agent.name == "Order export"


@pytest.mark.parametrize("where", ["table", "card"])
def test_all_failed_steps_are_retried_at_once(model, window, workspace, where):
    model.script = {name: [call("give_up", reason="The server is down")] for name in "ab"}
    ui.run_plan(window, workspace, SIDE_BY_SIDE)
    ui.row_says(window, "Order export", "failed")
    model.script = {}
    ui.press(open_results(window) if where == "table" else ui.find(window, LaunchCard), "Retry 2 failed")
    ui.row_says(window, "Order export", "completed · 3/3")
    assert [len(model.requests_of(name)) for name in "abc"] == [2, 2, 1]
    ui.until(lambda: "Retry" not in ui.shown(window.central.conversation))


def test_failed_steps_are_mended_from_the_table(model, window, workspace):
    model.script = {name: [call("give_up", reason="Too hard"), say("Easy after all")] for name in "abc"}
    ui.run_plan(window, workspace, SIDE_BY_SIDE)
    ui.row_says(window, "Order export", "failed")
    results = open_results(window)
    ui.press(results, "Mark done")
    ui.until(lambda: cells(results, Column.STATUS) == ["unverified", "failed", "skipped"])

    del model.script["b"]
    ui.pick(row_menu(results, "T002"), "Retry on another model…")
    ui.fill(ui.dialog(window), "Retry on another model", "larger", enter=True)
    ui.until(lambda: cells(results, Column.STATUS) == ["unverified", "unverified", "failed"])
    assert model.requests_of("b")[-1].body["model"] == "larger"

    ui.pick(row_menu(results, "T003"), "Continue…")
    ui.until(lambda: window.focusWidget() is window.central.conversation.composer.editor)
    ui.write(window, "Try the other way")
    ui.row_says(window, "Order export", "completed · 3/3")
    assert "Try the other way" in model.requests_of("c")[-1].last


def test_of_many_children_the_failures_have_cards_and_the_table_has_all(model, window, workspace):
    model.script = {"s14": [call("give_up", reason="No such table")]}
    ui.run_plan(window, workspace, "# Many\n\n" + "".join(f"- [ ] T{n:03} [P] Step @s{n}\n" for n in range(1, 15)))
    ui.row_says(window, "Many", "failed")
    ui.until(lambda: ui.offers(window, "9 more in Results") and len(ui.visible(window, ResultCard)) == 5)
    ui.until(lambda: pointing.in_sight(window, ResultCard)[0].agent.name.startswith("T014"))
    ui.press(window, "9 more in Results")
    ui.until(lambda: len(order(window.central.conversation.results)) == 14)


def test_a_run_is_exported_as_markdown_or_json(model, window, workspace):
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.row_says(window, "Small job", "completed")
    ui.press(open_results(window), "Export…")
    ui.find(window, QFileDialog).accept()
    markdown = workspace / "small-job-run.md"
    ui.sees(window, "Exported to")
    assert "a done" in markdown.read_text()

    ui.press(window.central.conversation.header, "More")
    ui.pick(ui.find(window, QMenu), "Export…")
    picker = ui.find(window, QFileDialog)
    QTest.keyClick(picker.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
    assert ui.visible(picker, QLineEdit)[0].text() == "small-job-run.json"
    picker.accept()
    text = ui.until(lambda: (path := markdown.with_suffix(".json")).exists() and path.read_text())
    assert [child["result"] for child in json.loads(text)["children"]] == ["a done"]
