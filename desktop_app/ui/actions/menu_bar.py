"""The window's commands, with their shortcuts and menus."""

import functools
import sys
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar

from desktop_app.client.plans import plan_views
from desktop_app.ui.text import formatting

_RECENT = 10
_Key = QKeySequence.StandardKey


class MenuBar(QMenuBar):
    recent_plan_chosen = Signal(str)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.searchable: list[QAction] = []
        self._add_file_menu()
        self._add_edit_menu()
        self._add_view_menu()
        self._add_run_menu()
        menu = self._menu("&Help")
        self.demo = self._action(menu, "Open the &demo")
        self.about = self._action(menu, "&About Retinue")
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.searchable.remove(self.search)

    def _add_file_menu(self) -> None:
        menu = self._menu("&File")
        self.new_conversation = self._action(menu, "&New conversation", _Key.New)
        self.open_files = self._action(menu, "&Open plan…", _Key.Open)
        self.open_folder = self._action(menu, "Open a spec &folder…", "Ctrl+Shift+O")
        self.paste_plan = self._action(menu, "&Paste a plan…", "Ctrl+Shift+V")
        self.recent = QMenu("&Recent plans", self)
        self.recent.aboutToShow.connect(self._list_recent)
        self.opening = (self.open_files, self.open_folder, self.paste_plan, menu.addMenu(self.recent))
        menu.addSeparator()
        self.choose_workspace = self._action(menu, "Choose the &workspace…")
        self.browse_drive = self._action(menu, "Browse &Drive…", "Ctrl+D")
        self.storage = self._action(menu, "S&torage…")
        menu.addSeparator()
        self.model_settings = self._action(menu, "Choose the &model…")
        self.roles = self._action(menu, "Ro&les…")
        self.settings = self._action(menu, "&Settings…", "Ctrl+,")
        self.settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        self.close_window = self._action(menu, "&Quit")
        self.close_window.setShortcuts([QKeySequence("Ctrl+Q"), *QKeySequence.keyBindings(_Key.Close)])
        self.close_window.setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit_menu(self) -> None:
        menu = self._menu("&Edit")
        for text, key, method in (
            ("&Undo", _Key.Undo, "undo"),
            ("&Redo", _Key.Redo, "redo"),
            ("Cu&t", _Key.Cut, "cut"),
            ("&Copy", _Key.Copy, "copy"),
            ("&Paste", _Key.Paste, "paste"),
            ("Select &all", _Key.SelectAll, "selectAll"),
        ):
            action = self._action(menu, text, key)
            on(action, functools.partial(_on_focused_widget, method))
            self.searchable.remove(action)
        self.copy_conversation = self._action(menu, "Copy the con&versation")
        menu.addSeparator()
        self.search = self._action(menu, "&Search…", "Ctrl+K")
        self.filter = self._action(menu, "&Filter the tree", _Key.Find)

    def _add_view_menu(self) -> None:
        menu = self._menu("&View")
        self.inbox = self._action(menu, "&Inbox", "Ctrl+I")
        self.next_ask = self._action(menu, "&Next that needs you", "Ctrl+J")
        self.workers = self._action(menu, "&Workers…")
        self.back = self._action(menu, "&Back", _Key.Back)
        menu.addSeparator()
        self.show_tree = self._action(menu, "Go to the tr&ee", "Ctrl+0")
        self.show_conversation = self._action(menu, "&Conversation", "Ctrl+1")
        self.show_results = self._action(menu, "&Results", "Ctrl+2")
        self.show_changes = self._action(menu, "C&hanges", "Ctrl+3")
        self.show_evidence = self._action(menu, "Evidence or rep&ort", "Ctrl+4")
        self.write_message = self._action(menu, "Write a &message", "Ctrl+L")
        self.next_pane = self._action(menu, "Go to the ne&xt pane", "F6")
        menu.addSeparator()
        self.panes = {
            "sidebar": self._action(menu, "Show the &sidebar", "Ctrl+B"),
            "timeline": self._action(menu, "Show the &timeline", "Ctrl+T"),
            "plan": self._action(menu, "Show the &plan", "Ctrl+P"),
        }
        for action in self.panes.values():
            action.setCheckable(True)
        self.full_screen = self._action(menu, "&Full screen", "Ctrl+Meta+F" if sys.platform == "darwin" else "F11")

    def _add_run_menu(self) -> None:
        menu = self._menu("&Run")
        self.pause = self._action(menu, "&Pause the run")
        self.resume = self._action(menu, "&Resume the run", "Ctrl+R")
        self.stop = self._action(menu, "&Stop this agent", "Ctrl+.")
        self.stop_all = self._action(menu, "Stop &all…", "Ctrl+Shift+.")
        self.set_limit = self._action(menu, "Set the &limit of subagents…")
        menu.addSeparator()
        self.try_result = self._action(menu, "&Try the result…")
        self.commit = self._action(menu, "&Commit…")
        self.pull_request = self._action(menu, "Pull re&quest…")
        menu.addSeparator()
        self.export = self._action(menu, "&Export…", "Ctrl+E")
        self.rename = self._action(menu, "Re&name…", "F2")
        self.archive = self._action(menu, "Arc&hive", "Ctrl+Shift+E")
        self.delete = self._action(menu, "&Delete…")

    def _menu(self, title: str) -> QMenu:
        menu = QMenu(title, self)
        self.addMenu(menu)
        return menu

    def _action(self, menu: QMenu, text: str, keys: str | QKeySequence.StandardKey = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would guess one from its text
        menu.addAction(action)
        self.searchable.append(action)
        return action

    def _list_recent(self) -> None:

        self.recent.clear()
        for plan in sorted(plan_views.every_plan(), key=lambda plan: -plan.updated_at)[:_RECENT]:
            name = formatting.dotted(formatting.shortened(plan.title, 48), plan.source.name if plan.source else None)
            on(
                self.recent.addAction(formatting.menu_text(name)),
                functools.partial(self.recent_plan_chosen.emit, plan.id),
            )
        if self.recent.isEmpty():
            self.recent.addAction("No plan has been opened yet").setEnabled(False)


def on(action: QAction, do: Callable[[], object]) -> None:
    action.triggered.connect(lambda: do())


def name_of(action: QAction) -> str:
    return action.text().replace("&", "")


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def hint_for(action: QAction) -> str:
    return formatting.dotted(name_of(action).removesuffix("…"), keys_of(action))


def _on_focused_widget(method: str) -> None:
    edit = getattr(QApplication.focusWidget(), method, None)
    if callable(edit):
        edit()
