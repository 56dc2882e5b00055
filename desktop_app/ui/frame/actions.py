"""The window's commands, with their shortcuts and menus."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar

from desktop_app.client import plans
from desktop_app.ui import formatting

_RECENT = 10
_Key = QKeySequence.StandardKey


class Actions(QMenuBar):
    recent_plan_chosen = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.new_conversation = self._action("&New conversation", _Key.New)
        self.open_files = self._action("&Open plan…", _Key.Open)
        self.open_folder = self._action("Open a spec &folder…", "Ctrl+Shift+O")
        self.paste_plan = self._action("&Paste a plan…", "Ctrl+Shift+V")
        self.choose_workspace = self._action("Choose the &workspace…")
        self.browse_drive = self._action("Browse &Drive…", "Ctrl+D")
        self.model_settings = self._action("&Model settings…", "Ctrl+,")
        self.close_window = self._action("&Quit", "Ctrl+Q")
        self.close_window.setShortcuts([QKeySequence("Ctrl+Q"), *QKeySequence.keyBindings(_Key.Close)])
        self.show_tree = self._action("Con&versations", "Ctrl+0")
        self.show_conversation = self._action("&Conversation", "Ctrl+1")
        self.show_results = self._action("&Results", "Ctrl+2")
        self.show_changes = self._action("C&hanges", "Ctrl+3")
        self.write_message = self._action("Write a &message", "Ctrl+L")
        self.next_ask = self._action("&Next that needs you", "Ctrl+J")
        self.pause = self._action("&Pause")
        self.resume = self._action("&Resume", "Ctrl+R")
        self.stop = self._action("&Stop this agent", "Ctrl+.")
        self.stop_all = self._action("Stop &all…", "Ctrl+Shift+.")
        self.demo = self._action("Open the &demo")
        self.about = self._action("&About Retinue")
        self.model_settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.recent = QMenu("&Recent plans", self)
        self.recent.aboutToShow.connect(self._list_recent)
        self.opening = (self.open_files, self.open_folder, self.paste_plan, self.recent.menuAction())
        places = self.choose_workspace, self.browse_drive, self.model_settings
        self._menu("&File", self.new_conversation, *self.opening, None, *places, None, self.close_window)
        self._menu("&Edit", *self._editing())
        tabs = self.show_conversation, self.show_results, self.show_changes
        self._menu("&View", self.show_tree, *tabs, self.write_message)
        self._menu("&Run", self.next_ask, None, self.pause, self.resume, self.stop, self.stop_all)
        self._menu("&Help", self.demo, self.about)

    def _action(self, text: str, keys: str | QKeySequence.StandardKey = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        return action

    def _menu(self, title: str, *actions: QAction | None) -> None:
        menu = QMenu(title, self)
        self.addMenu(menu)
        for action in actions:
            if action is None:
                menu.addSeparator()
            else:
                menu.addAction(action)

    def _editing(self) -> list[QAction]:
        actions = []
        for text, key, method in (
            ("&Undo", _Key.Undo, "undo"),
            ("&Redo", _Key.Redo, "redo"),
            ("Cu&t", _Key.Cut, "cut"),
            ("&Copy", _Key.Copy, "copy"),
            ("&Paste", _Key.Paste, "paste"),
            ("Select &all", _Key.SelectAll, "selectAll"),
        ):
            actions.append(self._action(text, key))
            on(actions[-1], functools.partial(_on_focused_widget, method))
        return actions

    def _list_recent(self) -> None:
        self.recent.clear()
        for plan in sorted(plans.every_plan(), key=lambda plan: -plan.updated_at)[:_RECENT]:
            name = formatting.dotted(formatting.shortened(plan.title, 48), plan.source.name if plan.source else None)
            on(
                self.recent.addAction(formatting.menu_text(name)),
                functools.partial(self.recent_plan_chosen.emit, plan.id),
            )
        if self.recent.isEmpty():
            self.recent.addAction("No plan has been opened yet").setEnabled(False)


def on(action: QAction, do: Callable[[], object]) -> None:
    action.triggered.connect(lambda: do())


def _on_focused_widget(method: str) -> None:
    if callable(edit := getattr(QApplication.focusWidget(), method, None)):
        edit()
