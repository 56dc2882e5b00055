"""The buttons along the top of the window."""

import functools

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QMenu

from desktop_app.client import preparation
from desktop_app.ui import formatting
from desktop_app.ui.frame.actions import Actions, on
from desktop_app.ui.refresher import Refresher
from desktop_app.ui.services import Services
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.widgets import Button, restyle, row

_PATH_LENGTH = 26
_BRANCH_LENGTH = 18


class Toolbar(QFrame):
    def __init__(self, actions: Actions, services: Services, workspaces: Workspaces) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._actions, self._runs, self._workspaces = actions, services.runs, workspaces
        self._backend, self._branch_finder = services.backend, Refresher(services.backend, self._find_branch)
        new = Button("New conversation", actions.new_conversation.trigger, icon="plus")
        opening, self._workspace = _menu_button("Open plan", "file"), _menu_button("", "folder")
        opening.menu().addActions(actions.opening)
        self._workspace.menu().aboutToShow.connect(self._list_workspaces)
        self._needs_you = Button("", actions.next_ask.trigger, "warning")
        self._stop_all = Button("Stop all", actions.stop_all.trigger, "danger")
        drive = Button("Browse Drive", actions.browse_drive.trigger, "quiet", icon="drive")
        model = Button("Model", actions.model_settings.trigger, "quiet", icon="sliders")
        model.setAccessibleName("Model settings")
        parts = new, opening, self._workspace, None, self._needs_you, self._stop_all, row(drive, model, spacing=0)
        row(*parts, margins=(14, 6, 8, 9), on=self)
        model.setVisible(actions.model_settings.isVisible())
        services.runs.updated.connect(self._show_runs)
        workspaces.changed.connect(self._show_workspace)
        self._show_runs()
        self._show_workspace()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # a person may have switched branch elsewhere
            self._branch_finder.request()
        return super().event(event)

    def _show_runs(self) -> None:
        asks, unfinished = len(self._runs.asks), bool(self._runs.unfinished())
        self._needs_you.setText(f"{asks:,} {'needs' if asks == 1 else 'need'} you")
        self._needs_you.setVisible(asks > 0)
        self._stop_all.setVisible(unfinished)
        self._actions.next_ask.setEnabled(asks > 0)
        self._actions.stop_all.setEnabled(unfinished)

    def _show_workspace(self) -> None:
        self._name_workspace(None)
        self._branch_finder.request()

    async def _find_branch(self) -> None:
        if folder := self._workspaces.current:
            branch = await self._backend.run_git(preparation.checked_out, folder)
            if folder == self._workspaces.current:
                self._name_workspace(branch)

    def _name_workspace(self, branch: str | None) -> None:
        folder = self._workspaces.current
        name = formatting.short_path(folder) if folder else "Choose a workspace"
        if folder and len(name) > _PATH_LENGTH:
            name = f"…/{formatting.shortened(folder.name, _PATH_LENGTH - 2)}"
        self._workspace.setText(formatting.dotted(name, formatting.shortened(branch or "", _BRANCH_LENGTH)))
        self._workspace.setAccessibleName("Workspace")
        self._workspace.setToolTip(formatting.tooltip(f"New runs work in {folder or 'the folder chosen here'}"))

    def _list_workspaces(self) -> None:
        menu = self._workspace.menu()
        menu.clear()
        for folder in self._workspaces.recent():
            action = menu.addAction(formatting.menu_text(formatting.short_path(folder), 120))
            on(action, functools.partial(self._workspaces.choose, folder))
        menu.addSeparator()
        menu.addAction(self._actions.choose_workspace)


def _menu_button(text: str, icon: str) -> Button:
    button = Button(text, icon=icon)
    button.setMenu(QMenu(button))
    restyle(button, opens=True)
    return button
