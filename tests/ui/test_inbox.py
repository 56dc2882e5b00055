import shutil
import subprocess

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from desktop_app.client.views import Pause
from desktop_app.store.runs import runs
from desktop_app.ui.inbox.ask_card import AskCard
from tests.support.model import call, in_turn, launch, refuse, say
from tests.ui import driving as ui

TWO_STEPS = "# Export\n\n- [ ] T001 [P] Route @a\n- [ ] T002 [P] Dates @b\n"


@pytest.fixture
def desktop(loop, tmp_path, monkeypatch):
    """A notification server, on a bus at the address that every window test is given."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    from tests.ui.notifications import Desktop, MessageBus

    connections, connect = [], MessageBus.connect
    monkeypatch.setattr(MessageBus, "connect", lambda each: connections.append(each) or connect(each))
    command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={tmp_path}/no-bus"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bus:
        try:
            bus.stdout.readline()
            server = Desktop()
            starting = loop.create_task(server.serve())
            ui.until(starting.done)
            starting.result()
            yield server
            for each in connections:
                each.disconnect()
            ui.until(lambda: not any(each.connected for each in connections))
        finally:
            bus.terminate()


@pytest.fixture
def leave(qapp):
    """For a window that is not the application's, as far as its widgets can tell."""
    other = QWindow()

    def activate_other():
        other.show()
        other.requestActivate()
        ui.until(lambda: QApplication.activeWindow() is None)

    yield activate_other
    other.destroy()


def test_asks_from_every_run_and_depth_are_counted_and_answered(model, window, workspace):
    model.script = {
        "a": [launch("deep")],
        "deep": [call("ask_user", question="Is List<T> fine?")],
        "b": [call("shell", command="echo allowed-$((1+1))")],
        "root": in_turn(refuse(429, "You exceeded your current quota", "insufficient_quota"), say("Back")),
    }
    ui.press(window.toolbar, "Inbox")
    ui.sees(window, "Nothing needs you")
    ui.run_plan(window, workspace, TWO_STEPS)
    ui.sees(window.toolbar, "2 need you")
    ui.start_conversation(window, "@root hello")
    ui.press(window.toolbar, "3 need you")
    assert window.windowTitle() == "(3) Inbox — Retinue"
    inbox = window.central.inbox
    ui.sees(inbox, "Export › T001 Route @a › deep")
    ui.sees(inbox, "Is List<T> fine?")

    ui.key(Qt.Key.Key_Escape)
    assert window.central.agent.name == "@root hello"
    visited = set()
    for _ in range(2):
        ui.shortcut(window, "Ctrl+J")
        visited.add(window.central.agent.name)
    assert visited == {"deep", "T002 Dates @b"}

    ui.shortcut(window, "Ctrl+I")
    ui.fill(inbox, "Your answer", "Yes, keep it")
    ui.press(inbox, "Try again")
    ui.sees(window.toolbar, "2 need you")
    ui.press(inbox, "Answer")  # what was typed has outlived the other card
    ui.sees(window.toolbar, "1 needs you")
    ui.until(lambda: len(ui.visible(inbox, AskCard)) == 1)
    ui.tab_to("Allow")
    ui.key(Qt.Key.Key_Space)
    ui.sees(inbox, "Nothing needs you")
    ui.row_says(window, "Export", "completed")
    assert "Yes, keep it" in model.requests_of("deep")[1].last
    assert "allowed-2" in model.requests_of("b")[1].last


def test_the_desktop_hears_of_a_need_and_an_end_only_while_the_window_is_in_the_background(
    desktop, model, window, workspace, gate, leave
):
    model.script = {"a": [call("ask_user", question="<b>Which?</b>"), say("Chosen", gate=gate)]}
    ui.drop_plan(window, workspace, ui.ONE_STEP)
    ui.sees(window.toolbar, "1 needs you")
    ui.press(window, "Approve")
    leave()
    ui.until(lambda: desktop.shown)
    assert desktop.shown == [("T001 Work @a needs you", "It has a question.")]

    def click_opens_the_agent():  # repeated, since a first click can overtake the notification's own number
        desktop.click(1)
        return window.central.agent.name == "T001 Work @a" and window.isActiveWindow()

    ui.until(click_opens_the_agent)
    ui.press(window, "Let it decide")
    leave()
    gate.set()
    ui.until(lambda: len(desktop.shown) == 2)
    title, body = desktop.shown[1]
    assert title == "Small job completed"
    assert body.startswith("1 unverified")


@pytest.mark.parametrize("place", ["tray", "inbox"])
def test_a_card_that_a_pause_has_shifted_takes_no_click_for_a_moment(model, window, workspace, place):
    model.script = {"a": [call("ask_user", question="Which?")]}
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.sees(window, "Which?")
    if place == "inbox":
        ui.shortcut(window, "Ctrl+I")
    card = ui.find(window, AskCard)

    def takes_clicks():
        holder = card.parentWidget()
        under_pointer = window.childAt(holder.mapTo(window, card.pos() + QPoint(20, 5)))
        return under_pointer is not None and holder.isAncestorOf(under_pointer)

    ui.until(takes_clicks)
    seen = []
    window.runs.updated.connect(lambda: window.runs.stuck() and seen.append(takes_clicks()))
    runs.pause(card.ask.run_id, Pause.DISK, "The disk is full.")

    assert ui.until(lambda: seen)[0] is False
    ui.until(takes_clicks)
