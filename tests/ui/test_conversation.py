import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from desktop_app.client.views import Entry, EntryKind
from desktop_app.ui.core.services import Navigation
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.transcript.entries import EntryRow
from desktop_app.ui.transcript.fold import FoldLine
from tests.support.model import call, chunk, launch, raw
from tests.ui import driving as ui


def test_commands_are_allowed_denied_and_allowed_for_the_run(model, window, workspace):
    long_command = "touch first " + " ".join(f"file-{number}" for number in range(60))
    commands = [long_command, "touch denied", "ls first", "ls ."]
    model.script = {"a": [call("shell", command=command) for command in commands]}
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.sees(ui.find(window, AskCard), long_command)
    ui.row_says(window, "T001", "needs you")
    ui.shortcut(window, "Ctrl+J")
    assert window.central.agent.name.startswith("T001")
    ui.press(window, "Allow")

    tray = window.central.conversation.tray
    ui.sees(tray, "touch denied")
    ui.shortcut(window, "Ctrl+2")
    ui.sees(tray, "T001 Work @a needs you")
    assert not ui.offers(tray, "Allow")
    ui.press(tray, "Show")
    assert window.central.conversation.transcript.isVisible()
    ui.press(tray, "Deny…")
    ui.fill(tray, "Reason", "Leave that alone", enter=True)
    ui.sees(tray, "ls first")
    ui.sees(tray, "covers commands that start with:\nls")
    ui.press(tray, "Allow for this run")
    ui.row_says(window, "T001", "completed")
    assert (workspace / "file-59").exists()
    assert not (workspace / "denied").exists()
    assert "Leave that alone" in model.requests[2].last
    assert not tray.isVisible()
    ui.sees(window.central.conversation.transcript, "Run touch denied")
    lines = {line.text(): line.accessibleDescription() for line in ui.visible(window, FoldLine, "Run")}
    assert [state.split(" · ")[-2] for text, state in lines.items() if "touch denied" in text] == ["denied"]


def test_questions_take_an_option_or_free_text(model, window):
    model.script = {
        "root": [call("ask_user", question="Which format?", options=["CSV", "Q&A"]), call("ask_user", question="Why?")]
    }
    ui.start_conversation(window, "@root export")
    ui.press(window, "Q&A")
    ui.sees(window.central.conversation.tray, "Why?")
    ui.fill(window, "Your answer", "For the auditors", enter=True)
    ui.sees(window, "root done")
    ui.sees(window, "You answered: For the auditors")
    assert "Q&A" in model.requests[1].last
    assert "For the auditors" in model.requests[2].last


def test_a_tools_launch_is_declined_then_approved_with_another_role_and_model(model, window):
    model.script = {"root": [launch("first"), launch("second")]}
    ui.start_conversation(window, "@root split the work")
    ui.press(window, "Decline…")
    ui.fill(window, "Reason", "Too broad", enter=True)
    ui.sees(window, "The launch was declined")
    ui.until(lambda: ui.offers(window, "second"))
    QTest.keyClicks(ui.find(window.central.conversation, QComboBox, "Role"), "explorer")
    ui.fill(window.central.conversation, "Model", "smaller")
    ui.press(window, "Approve")
    ui.sees(window, "root done")
    assert "Too broad" in model.requests_of("root")[1].last
    (request,) = model.requests_of("second")
    assert request.body["model"] == "smaller"
    assert "write_file" not in request.tools


def test_a_reply_streams_and_a_message_is_queued_until_it_is_taken(model, window, gate):
    start = chunk({"role": "assistant", "reasoning_content": "Weighing it up"}), chunk({"content": "First words"})
    model.script = {"root": [raw(*start, gate, chunk({"content": " and last"}), chunk(finish="stop"), "[DONE]")]}
    ui.start_conversation(window, "@root think")
    transcript = window.central.conversation.transcript
    ui.sees(transcript, "First words")
    ui.sees(transcript, "Weighing it up")
    ui.write(window, "Also do this")
    ui.sees(transcript, "Queued")

    gate.set()
    ui.sees(transcript, "root done")
    ui.until(lambda: "Sending" not in ui.shown(transcript))
    shown = ui.shown(transcript)
    assert "Queued" not in shown
    assert shown.count("First words") == shown.count("Also do this") == shown.count("@root think") == 1


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (EntryKind.SUMMARY, "Earlier history was summarised"),
        (EntryKind.WARNING, "The text"),
        (EntryKind.TRIM, "shortened"),
    ],
)
def test_what_the_engine_did_to_a_history_is_shown(qtbot, kind, words):
    widget = EntryRow(Entry.of(kind, "The text"), Navigation())
    qtbot.addWidget(widget)
    widget.show()
    assert words in ui.shown(widget)


def test_plan_first_shows_the_plan_that_a_planner_writes(model, window):
    model.script = {"root": [call("create_plan", title="Refunds", content="# Refunds\n\n- [ ] T001 Add the route\n")]}
    ui.shortcut(window, "Ctrl+N")
    ui.press(window, "Plan first")
    ui.write(window, "@root plan refunds")
    ui.sees(window.central.conversation.header, "planner")
    ui.sees(window.central.pane, "Refunds")
    assert "write_file" not in model.requests[0].tools
