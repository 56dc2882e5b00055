from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from desktop_app.client.views import Status
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.results.actions import outcome_as_markdown
from desktop_app.ui.results.cards import ResultCard
from desktop_app.ui.text import formatting, markdown_view, markup
from desktop_app.ui.widgets import Button, PlainText
from tests.support.model import call, calls, say
from tests.ui import driving as ui

MARKUP = "<b>bold</b> [*] List<T> R&D"


def test_markup_from_a_plan_and_a_model_is_shown_as_it_is(model, window, workspace):
    model.script = {"a": [call("shell", command=f"echo '{MARKUP}' \u202eend"), say(f"{MARKUP} <img src=x> tail")]}
    ui.run_plan(window, workspace, f"# {MARKUP}\n\n- [ ] T001 {MARKUP} @a\n")
    tray = window.central.conversation.tray
    ui.sees(tray, f"echo '{MARKUP}' \\u202eend")
    ui.press(tray, "Deny…")
    ui.press(tray, "Deny")
    ui.sees(window.central.conversation, f"{MARKUP} <img src=x> tail")
    title = window.central.agent.name
    assert "List<T> R&D" in title
    assert window.windowHandle().title().startswith(title)
    assert {label.textFormat() for label in window.findChildren(QLabel) if "List<T>" in label.text()} == {
        Qt.TextFormat.PlainText
    }


def test_no_part_of_a_conversation_lays_out_a_line_of_a_megabyte(model, window, workspace):
    line = f"{MARKUP} ![plan](plan.png) " + "x" * 2**20
    model.script = {
        "a": [calls(("write_file", {"path": "big.txt", "content": line}), text=line), call("give_up", reason=line)],
        "b": [call("ask_user", question=line, options=[line[:5000], "No"])],
    }
    ui.run_plan(window, workspace, "# Big\n\n- [ ] T001 [P] One @a\n- [ ] T002 [P] Two @b\n")
    page = window.central.conversation

    def check(part):
        ui.sees(part, f"{MARKUP} ![plan](plan.png) xxx")
        assert max(map(len, ui.shown(page).split("\n"))) <= 5_000
        assert window.width() == 1440

    check(ui.find(page, AskCard))
    check(ui.find(page, ResultCard))
    ui.shortcut(window, "Ctrl+2")
    check(page.results)
    ui.select(window, "T001")
    ui.until(lambda: QTest.keyClick(page.transcript, Qt.Key.Key_Home) or ui.offers(page, "Write"))
    ui.press(page, "Write")
    check(ui.find(page, DiffView).parent())
    check(page.transcript)


def test_the_output_that_a_reason_quotes_is_not_read_as_markdown():
    printed = "$ pytest\n# shop/__init__.py\n```\n=====\n* 1 failed"
    failed = SimpleNamespace(status=Status.FAILED, error=f"The check failed:\n{printed}")
    assert markup.code_blocks(outcome_as_markdown(failed)) == [printed]


def test_tooltips_and_buttons_escape_their_text():
    tooltip = QTextDocument()
    tooltip.setHtml(formatting.tooltip(MARKUP))
    assert tooltip.toPlainText() == MARKUP
    assert Button("R&D").shortcut().isEmpty()


@pytest.mark.parametrize(
    "text",
    ["![x](file:///plan.png)", "<img src='plan.png'>", "[x](file:///plan.md)", "[x](javascript:go())", "[x](a.md)"],
)
def test_images_and_other_links_stay_text(text):
    rendered = markup.render(text).html
    assert "<img" not in rendered
    assert "<a " not in rendered


def test_a_web_link_opens_on_a_click_alone(qtbot, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    view = markdown_view.MarkdownView("[the guide](https://docs.invalid/guide)")
    qtbot.addWidget(view)
    view.show()
    ui.spin()
    assert not opened
    point = view.cursorRect(view.textCursor()).center()
    point.setX(12)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert opened == [QUrl("https://docs.invalid/guide")]


def test_an_endless_list_is_cut_and_opens_whole_as_plain_text(qtbot):
    text = "".join(f"- item {number}\n" for number in range(5000))
    view = markdown_view.MarkdownView(text, fit=False)
    qtbot.addWidget(view)
    view.show()
    assert view.document().blockCount() == 2001
    QTest.keyClick(view, Qt.Key.Key_Tab)
    QTest.keyClick(view, Qt.Key.Key_Return)
    whole = ui.dialog(view)
    assert text in ui.shown(whole)
    ui.press(whole, "Close")


@pytest.mark.parametrize("piece", ["x", "word ", "[*`"])
def test_a_line_of_a_megabyte_is_cut_and_can_be_read_whole(qtbot, piece):
    line = piece * (2**20 // len(piece))
    views = (
        markdown_view.MarkdownView(line),
        markdown_view.MarkdownView(f"```python\n{line}\n```", fit=False),
        PlainText(line),
    )
    for view in views:
        qtbot.addWidget(view)
        view.show()
    ui.spin()
    assert all(view.document().characterCount() < 5_000 for view in views[:2])
    assert f"Show all {len(line):,} characters" in views[0].toPlainText()
    assert views[2].findChild(QPlainTextEdit).toPlainText().replace("\n", "") == line
