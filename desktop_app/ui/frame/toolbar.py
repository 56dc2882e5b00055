"""The buttons along the top of the window."""

import functools

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from desktop_app.ui.actions.menu_bar import MenuBar, hint_for, keys_of, name_of, on
from desktop_app.ui.core import theme
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, IconButton, restyle, row

_PATH_LENGTH = 22
_BRANCH_LENGTH = 14


class Toolbar(QFrame):
    def __init__(self, actions: MenuBar, services: Services, workspaces: Workspaces) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._actions = actions
        self._runs = services.runs
        self._workspaces = workspaces
        self._backend = services.backend
        self._branch_finder = Refresher(services.backend, self._find_branch)
        self._follows_branch = False
        new = Button("New conversation", actions.new_conversation.trigger, icon="plus")
        opening = _menu_button("Open plan", "file")
        self._workspace = _menu_button("", "folder")
        opening.menu().addActions(actions.opening)
        self._workspace.menu().aboutToShow.connect(self._list_workspaces)
        self._inbox = Button("", actions.inbox.trigger, icon="inbox")
        self._inbox.setToolTip(hint_for(actions.inbox))
        self._stop_all = Button("Stop all", actions.stop_all.trigger, "danger")
        places = [_place_button("drive", actions.browse_drive), _place_button("sliders", actions.settings)]
        search = _SearchButton(actions.search)
        parts = new, opening, self._workspace, None, search, None, self._inbox, self._stop_all, row(*places, spacing=2)
        row(*parts, margins=(12, 5, 10, 8), on=self).setStretchFactor(search, 100)
        services.runs.updated.connect(self._show_runs)
        workspaces.changed.connect(self._show_workspace)
        self._show_runs()
        self._show_workspace()

    def follow_branch(self) -> None:
        self._follows_branch = True
        self._branch_finder.request()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # a person may have switched branch elsewhere
            self._branch_finder.request()
        return super().event(event)

    def _show_runs(self) -> None:
        needs = self._runs.needs()
        self._inbox.setText(f"{needs:,} {'needs' if needs == 1 else 'need'} you" if needs else "Inbox")
        restyle(self._inbox, kind="warning" if needs else "quiet")
        self._stop_all.setVisible(bool(self._runs.own()))

    def _show_workspace(self) -> None:
        self._name_workspace(None)
        self._branch_finder.request()

    async def _find_branch(self) -> None:
        if self._follows_branch and (folder := self._workspaces.current):
            from desktop_app.client.setup import preparation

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


class _SearchButton(Button):
    """A button that looks like a search field, with as much of its hint as fits."""

    def __init__(self, action: QAction) -> None:
        super().__init__("", action.trigger)
        self._keys = keys_of(action)
        self.setObjectName("searchButton")
        self.setAccessibleName("Search")
        self.setToolTip(hint_for(action))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaximumWidth(400)

    def minimumSizeHint(self) -> QSize:
        return QSize(34, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = self.rect().adjusted(31, 0, -10, 0)
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            theme.paint_icon(painter, QRect(10, self.height() // 2 - 7, 14, 14), "search", Tone.MUTED)
            painter.setPen(theme.colour(Tone.MUTED))
            for text, keys in (
                ("Search conversations, plans and commands", self._keys),
                ("Search", self._keys),
                ("Search", ""),
            ):
                if painter.fontMetrics().horizontalAdvance(f"{text}   {keys}".strip()) <= line.width():
                    painter.drawText(line, middle, text)
                    painter.setFont(theme.font(11))
                    painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, keys)
                    break


def _place_button(icon: str, action: QAction) -> IconButton:
    button = IconButton(icon, name_of(action).removesuffix("…"), action.trigger)
    button.setToolTip(hint_for(action))
    button.setIconSize(QSize(16, 16))
    return button


def _menu_button(text: str, icon: str) -> Button:
    button = Button(text, icon=icon)
    button.setMenu(QMenu(button))
    restyle(button, opens=True)
    return button
