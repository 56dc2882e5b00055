import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.client.views import Call, Entry
from desktop_app.store.agents import entries
from desktop_app.store.db import database
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.text import markup
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.transcript.call_summary import summarize_call
from desktop_app.ui.transcript.entries import EntryRow
from desktop_app.ui.transcript.fold import FoldLine
from desktop_app.ui.transcript.streaming import Splitter
from tests.support.model import call, chunk, raw, say
from tests.ui import driving as ui
from tests.ui import pointing

CODE = "def total(items):\n    return sum(items) < 3"


def converse(window, prompt="@root go"):
    ui.start_conversation(window, prompt)
    return window.central.conversation.transcript


def reply_with(transcript, text):
    return ui.until(lambda: [view for view in ui.visible(transcript, MarkdownView) if text in view.toPlainText()])[0]


def texts_in_sight(transcript):
    return [row.entry.text for row in pointing.in_sight(transcript, EntryRow)]


def paragraphs(word, count):
    return "".join(f"{word} {number}\n\n" for number in range(count))


def test_code_is_highlighted_and_text_is_copied_by_key_menu_and_button(model, window):
    reply = f"It is **done** now.\n\n```python\n{CODE}\n```"
    model.script = {"root": [say(reply)]}
    transcript = converse(window)
    ui.row_says(window, "@root", "completed")
    ui.until(lambda: ui.offers(transcript, "Copy message"))
    view = reply_with(transcript, "It is done now.")

    def ink(word):
        return view.document().find(word).charFormat().foreground().color().name()

    ui.until(lambda: len({ink("return"), ink("items"), ink("3")}) == 3)
    word = view.cursorRect(view.document().find("do")).center()
    QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=word)
    view.setFocus()
    ui.shortcut(window, "Ctrl+C")
    assert pointing.clipboard() == "done"
    assert pointing.copied_by(view, "Copy code block", view.code_areas()[0].center().toPoint()) == CODE
    assert pointing.copied_by(view, "Copy message") == reply
    ui.press(transcript, "Copy message")
    assert pointing.clipboard() == reply
    QTest.mouseMove(view.viewport(), view.code_areas()[0].center().toPoint())
    ui.press(view, "Copy code block")
    assert pointing.clipboard() == CODE

    QApplication.clipboard().clear()
    ui.shortcut(window, "Ctrl+Shift+C")
    assert pointing.clipboard() == f"Prompt:\n@root go\n\nAgent:\n{reply}\n"
    ui.sees(window.central.conversation.header, "Conversation copied")


def test_calls_and_reasoning_unfold_and_an_edit_is_a_diff(model, window, workspace):
    (workspace / "rates.py").write_text("VAT = 19\n")
    thinking = chunk({"role": "assistant", "reasoning_content": "First this.\n" + "Hm. " * 100 + "Lastly that."})
    model.script = {
        "root": [
            call("edit_file", path="rates.py", old="VAT = 19", new="VAT = 21"),
            call("read_file", path="missing.py"),
            call("shell", command="echo $((6 * 7)); exit 3"),
            raw(thinking, chunk({"content": "All set"}), chunk(finish="stop"), "[DONE]"),
        ]
    }
    transcript = converse(window)
    ui.sees(transcript, "needs you")
    ui.press(window, "Allow")
    ui.row_says(window, "@root", "completed")
    ui.until(lambda: ui.offers(transcript, "Copy message"))
    edit, read, run, reasoning = pointing.in_sight(transcript, FoldLine)
    assert edit.accessibleDescription() == "rates.py · +1 · −1 · completed"
    assert read.accessibleDescription().startswith("missing.py · failed")
    assert run.accessibleDescription().endswith("exit 3 · failed")
    assert "VAT" not in ui.shown(transcript)
    assert "Lastly that." not in ui.shown(transcript)

    ui.press(transcript, "Edit")
    assert ui.find(transcript, DiffView).toPlainText().split("\n") == ["− VAT = 19", "+ VAT = 21"]
    ui.press(transcript, "Edit")
    assert not ui.visible(transcript, DiffView)
    QTest.keyClick(reasoning, Qt.Key.Key_Space)
    ui.sees(transcript, "Lastly that.")
    QTest.keyClick(run, Qt.Key.Key_Return)
    ui.sees(transcript, "42\n")
    assert pointing.copied_by(run, "Copy command") == "echo $((6 * 7)); exit 3"
    assert pointing.copied_by(run, "Copy result").startswith("42\n")


def test_the_stream_is_followed_only_while_at_the_bottom(model, window):
    gates = [threading.Event() for _ in range(3)]
    first, second, third = (chunk({"content": paragraphs(word, 60)}) for word in ("First", "Second", "Third"))
    model.script = {"root": [raw(first, gates[0], second, gates[1], third, gates[2], chunk(finish="stop"), "[DONE]")]}
    transcript = converse(window)
    ui.sees(transcript, "First 59")
    ui.until(lambda: transcript.above > 0 and transcript.below == 0)
    assert not ui.offers(transcript, "Jump to latest")

    pointing.turn_wheel(transcript, 4)
    place = transcript.above
    gates[0].set()
    ui.sees(transcript, "Second 59")
    ui.until(lambda: transcript.below > transcript.height())
    assert transcript.above == place

    ui.press(transcript, "Jump to latest")
    gates[1].set()
    ui.sees(transcript, "Third 59")
    ui.until(lambda: transcript.below == 0 and not ui.offers(transcript, "Jump to latest"))

    QTest.keyClick(window.central.conversation.composer.editor, Qt.Key.Key_PageUp)
    places = [transcript.above]
    transcript.verticalScrollBar().valueChanged.connect(places.append)
    gates[2].set()
    ui.row_says(window, "@root", "completed")
    ui.until(lambda: ui.offers(transcript, "Copy message"))
    ui.spin()
    assert transcript.below > 0
    assert max(places) - min(places) <= 12  # the stored reply took the place of the streamed one


@database.transaction
def add_history(agent_id, turns):
    for number in range(turns):
        reading = Call(f"call-{number}", "read_file", f'{{"path": "file-{number}.py"}}')
        entries.insert(agent_id, Entry.reply(f"Reply {number}", calls=(reading,)))
        entries.insert(agent_id, Entry.result(f"Content {number}", call_id=reading.id))


def page_up(transcript):
    """Earlier entries are then added above, and no frame may show the others anywhere else."""
    ui.until(lambda: transcript.above > 1.5 * transcript.viewport().height())
    row = pointing.in_sight(transcript, EntryRow)[0]
    place = pointing.top_of(row) + transcript.verticalScrollBar().pageStep()
    QTest.keyClick(transcript, Qt.Key.Key_PageUp)
    with pointing.each_frame(transcript.window(), lambda: pointing.top_of(row)) as places:
        ui.until(lambda: places and transcript.above > 1.5 * transcript.viewport().height())
    assert set(places) == {place}


def test_five_thousand_messages_have_few_widgets_and_any_can_be_reached(model, open_window):
    window = open_window()
    converse(window)
    ui.row_says(window, "@root", "completed")
    add_history(window.central.agent.id, 2500)
    history = entries.history(window.central.agent.id)
    ui.close(window)
    page = open_window().central.conversation
    transcript = ui.until(lambda: page.transcript)
    ui.until(lambda: texts_in_sight(transcript)[-1:] == ["Reply 2499"])

    for _ in range(8):
        page_up(transcript)
    numbers = [int(text.split()[1]) for text in texts_in_sight(transcript)]
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert len(transcript.findChildren(EntryRow)) < 120

    QTest.keyClick(transcript, Qt.Key.Key_Home)
    ui.until(lambda: texts_in_sight(transcript)[:3] == ["@root go", "root done", "Reply 0"])
    page.reveal_entry(next(entry.id for entry in history if entry.text == "Content 1234"))
    ui.sees(transcript, "Content 1234")
    ui.until(
        lambda: [row.entry.text for row in pointing.in_sight(transcript, EntryRow) if row.marked] == ["Reply 1234"]
    )
    QTest.keyClick(transcript, Qt.Key.Key_End)
    ui.until(lambda: texts_in_sight(transcript)[-1:] == ["Reply 2499"])


def test_a_long_prompt_is_cut_until_it_is_asked_for(model, window):
    ui.press(window, "New conversation")
    QApplication.clipboard().setText("@root " + paragraphs("Wish", 30))
    ui.shortcut(window, "Ctrl+V")
    ui.write(window, "")
    transcript = ui.until(lambda: window.central.conversation.transcript)
    ui.sees(transcript, "root done")
    assert "Wish 29" not in ui.shown(transcript)
    assert pointing.copied_by(transcript, "Copy message", QPoint(40, 30)).endswith("Wish 29")
    ui.press(transcript, "Show all")
    ui.sees(transcript, "Wish 29")


@pytest.mark.parametrize("step", [1, 37, 5000])
def test_a_streamed_reply_is_cut_so_that_code_stays_code(step):
    code = "".join(f"line_{number} = {number}\n\n" for number in range(400))
    text = f"{paragraphs('Before', 80)}```python\n{code}```\n\n{paragraphs('After', 80)}"
    splitter, pieces = Splitter(), []
    for end in range(step, len(text) + step, step):
        finished, growing = splitter.take(text[:end])
        pieces += finished
    blocks = [block for piece in [*pieces, growing] for block in markup.code_blocks(piece)]
    assert len(blocks) > 1
    assert "\n".join(blocks).split() == code.split()


@pytest.mark.parametrize(
    ("name", "arguments", "title", "subject"),
    [
        ("search", '{"pattern": "TODO", "path": "src"}', "Search", "TODO"),
        ("run_agents", '{"agents": [{"name": "a"}, {"name": "b"}, 7]}', "Launch", "a, b, 7"),
        ("wait_for", '{"agents": ["T001", "T002"]}', "Wait for", "T001, T002"),
        ("mcp__tracker__listOpenIssues", '{"team": "web"}', "tracker · List open issues", "team: web"),
        ("shell", '{"command": "ls', "Run", 'arguments: {"command": "ls'),
    ],
)
def test_a_call_reads_as_words(name, arguments, title, subject):
    found = summarize_call(Call("id", name, arguments))
    assert (found.title, found.subject) == (title, subject)
