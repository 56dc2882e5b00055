import time

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from desktop_app.ui import formatting, markdown, markup
from desktop_app.ui.widgets import Button, PlainText
from tests.support.model import call, say
from tests.ui import driving as ui

MARKUP = "<b>bold</b> [*] List<T> R&D"


def test_markup_from_a_plan_and_a_model_is_shown_as_it_is(model, window, workspace):
    model.script = {"a": [call("shell", command=f"echo '{MARKUP}' \u202eend"), say(f"{MARKUP} <img src=x> tail")]}
    ui.run_plan(window, workspace, f"# {MARKUP}\n\n- [ ] T001 {MARKUP} @a\n")
    tray = window.stage.conversation.tray
    ui.sees(tray, f"echo '{MARKUP}' \\u202eend")
    ui.press(tray, "Deny…")
    ui.press(tray, "Deny")
    ui.sees(window.stage.conversation, f"{MARKUP} <img src=x> tail")
    title = window.stage.agent.name
    assert "List<T> R&D" in title
    assert window.windowHandle().title().startswith(title)
    assert {label.textFormat() for label in window.findChildren(QLabel) if "List<T>" in label.text()} == {
        Qt.TextFormat.PlainText
    }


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
    view = markdown.MarkdownView("[the guide](https://docs.invalid/guide)")
    qtbot.addWidget(view)
    view.show()
    ui.spin()
    assert not opened
    point = view.cursorRect(view.textCursor()).center()
    point.setX(12)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert opened == [QUrl("https://docs.invalid/guide")]


@pytest.mark.parametrize("piece", ["x", "word ", "[*`"])
def test_a_line_of_a_megabyte_is_quick_and_can_be_read_whole(qtbot, piece):
    line = piece * (2**20 // len(piece))
    began = time.process_time()
    views = markdown.MarkdownView(line), markdown.MarkdownView(f"```python\n{line}\n```", fit=False), PlainText(line)
    for view in views:
        qtbot.addWidget(view)
        view.show()
    ui.spin()
    assert time.process_time() - began < 2
    assert f"Show all {len(line):,} characters" in views[0].toPlainText()
    assert views[2].findChild(QPlainTextEdit).toPlainText().replace("\n", "") == line
