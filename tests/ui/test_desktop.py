"""What a person expects of any desktop program."""

import collections
import itertools
import re
import subprocess
import tomllib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QSpinBox

from desktop_app.client.session import own_command
from desktop_app.client.single_instance import OpenRequest, SingleInstance
from desktop_app.config.settings import load_settings
from desktop_app.ui.app import HandoffWatcher
from desktop_app.ui.core import dialogs
from tests.support.model import call, say
from tests.ui import driving as ui


def tab_round():
    """The widgets that Tab stops at, until it comes round."""
    stops = []
    for _ in range(200):
        ui.key(Qt.Key.Key_Tab)
        if (widget := QApplication.focusWidget()) in stops:
            return stops[stops.index(widget) :]
        stops.append(widget)
    pytest.fail("Tab does not come round")


def spoken(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def test_no_two_commands_share_a_shortcut_or_a_letter_of_their_menu(window):
    keys = collections.Counter(key.toString() for each in window.findChildren(QAction) for key in each.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    for menu in (window.menus, *(action.menu() for action in window.menus.actions())):
        letters = [re.search("&(.)", each.text())[1].lower() for each in menu.actions() if not each.isSeparator()]
        assert len(letters) == len(set(letters)), letters


def test_the_menus_open_their_dialogs_and_escape_closes_them(window):
    for menu, command, says in (
        ("File", "Settings", "Saved in"),
        ("File", "Roles", "Roles"),
        ("File", "Choose the model", "Provider"),
        ("File", "Browse Drive", "Drive"),
        ("File", "Paste a plan", "A checklist"),
        ("Run", "Set the limit", "It applies at once"),
        ("Help", "About", "The engine's log"),
    ):
        ui.use_menu(window, menu, command)
        dialog = ui.dialog(window)
        assert says in dialog.windowTitle() + ui.shown(dialog)
        ui.until(dialog.isActiveWindow)
        assert [widget for widget in tab_round() if not spoken(widget)] == [], command
        ui.key(Qt.Key.Key_Escape)
        ui.until(lambda: QApplication.activeModalWidget() is None)


@pytest.mark.parametrize(
    ("kind", "tabs", "confirmed"),
    [("primary", 0, True), ("primary", 1, False), ("danger", 0, False), ("danger", 1, True)],
)
def test_enter_presses_the_focused_choice_and_destroys_nothing_by_default(loop, kind, tabs, confirmed):
    prompt = dialogs.Prompt(None, "Sure?", "", [("Do it", kind)])
    answer = loop.create_task(dialogs.open(prompt))
    ui.until(prompt.isActiveWindow)
    ui.key(*[Qt.Key.Key_Tab] * tabs, Qt.Key.Key_Return)
    ui.until(answer.done)
    assert bool(answer.result()) == confirmed


def test_a_plan_is_run_by_keyboard_alone_and_every_stop_has_a_name(model, window, workspace):
    def names_all_round():
        stops = tab_round()
        assert [widget for widget in stops if not spoken(widget)] == []
        assert "New conversation" in map(spoken, stops)  # no widget keeps the Tab key to itself

    model.script = {"b": [call("ask_user", question="Which?")]}
    ui.until(window.isActiveWindow)
    names_all_round()
    ui.drop_plan(window, workspace)
    ui.until(lambda: ui.offers(window, "Approve"))
    names_all_round()
    ui.tab_to("Approve")
    ui.key(Qt.Key.Key_Space)
    assert not isinstance(QApplication.focusWidget(), QAbstractButton)  # which a second space would press
    ui.row_says(window, "T002", "needs you")
    names_all_round()
    ui.shortcut(window, "Ctrl+J")
    ui.tab_to("Your answer")
    ui.type_text("That one")
    ui.key(Qt.Key.Key_Return)
    ui.row_says(window, "Order export", "completed")

    central = window.central
    areas = (
        window.toolbar,
        central.sidebar,
        central.pages,
        central.plan_holder,
        central.timeline_holder,
        window.statusBar(),
    )
    ui.tab_to("Show the plan")
    passed = [area for widget in tab_round() for area in areas if area.isAncestorOf(widget)]
    assert tuple(area for area, _ in itertools.groupby(passed)) == areas
    ui.shortcut(window, "Alt+Left")
    assert central.agent.name == "Order export"
    ui.shortcut(window, "Ctrl+2")
    names_all_round()
    ui.shortcut(window, "Ctrl+0")
    for pane in (central.pages, central.plan_holder, central.timeline_holder, central.sidebar):
        ui.shortcut(window, "F6")
        assert pane.isAncestorOf(QApplication.focusWidget()), pane
    ui.key(Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert (central.agent.name, ui.focused()) == ("T001 Schema @a", "Message")


def test_the_layout_and_the_open_agent_are_remembered(model, open_window, workspace, home):
    window = open_window()
    ui.run_plan(window, workspace)
    ui.row_says(window, "Order export", "completed")
    ui.select(window, "T002")
    ui.sees(window.central.timeline_holder, "Timeline")
    ui.shortcut(window, "Ctrl+T")
    ui.press(window.statusBar(), "Show the plan")
    handle, usual = window.central.handle(1), window.central.sidebar.width()
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=QPoint(0, 50))
    QTest.mouseMove(handle, QPoint(60, 50))
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=QPoint(0, 50))
    width = window.central.sidebar.width()
    assert width > usual
    ui.close(window)

    again = open_window(workspace=None)
    assert again.workspaces.current == workspace
    assert again.central.agent.name == "T002 Writer @b"
    ui.until(lambda: again.central.sidebar.width() == width, again.central.sidebar.width)
    assert not again.central.timeline_holder.isVisible()
    assert not again.central.plan_holder.isVisible()
    ui.close(again)

    (home / "window.json").write_text('{"panes": {"sidebar_width": -')
    assert open_window().central.plan_holder.isVisible()


def test_the_limit_is_changed_while_agents_run(model, window, workspace, home, gate):
    model.script = {"a": [say("At work", gate=gate)]}
    ui.run_plan(window, workspace, "# Wide\n\n" + "".join(f"- [ ] T00{n} [P] Step @a\n" for n in range(1, 9)))
    bar = window.statusBar()
    ui.sees(bar, "Slots 4 / 4")
    for _ in range(2):
        ui.press(bar, "Run one more at once")
    ui.until(lambda: model.open == 6)
    ui.sees(bar, "Pending 2")

    ui.press(bar, "Slots 6 / 6")
    field = ui.find(ui.dialog(window), QSpinBox)
    QTest.keyClicks(field, "1")
    QTest.keyClick(field, Qt.Key.Key_Return)
    ui.sees(bar, "Slots 6 / 1")
    assert tomllib.loads((home / "config.toml").read_text()) == {"limit": 1}
    gate.set()
    ui.row_says(window, "Wide", "8/8")


def test_a_limit_from_a_variable_says_why_it_cannot_be_changed(open_window, monkeypatch):
    monkeypatch.setenv("RETINUE_LIMIT", "2")
    window = open_window()
    ui.press(window.statusBar(), "Run one more at once")
    ui.sees(window.banners, "RETINUE_LIMIT sets the limit.")


def test_a_second_command_opens_its_plan_in_the_first_window(model, window, workspace):
    (workspace / "täsk s.md").write_text(ui.ONE_STEP)
    with SingleInstance() as instance:
        assert not instance.hand_over(OpenRequest.of([], None, load_settings()))
        HandoffWatcher(instance, window)
        with subprocess.Popen(own_command("täsk s.md", "--limit", "9"), cwd=workspace) as second:
            try:
                ui.until(lambda: second.poll() is not None)
            finally:
                second.kill()
    assert second.returncode == 0
    ui.row_says(window, "Small job", "needs you")
    ui.sees(window.banners, "keeps its own limit.")
