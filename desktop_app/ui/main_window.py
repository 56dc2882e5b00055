"""The main window: puts the parts together, takes drops, and closes."""

import asyncio
import functools
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from desktop_app.client.input import attachments
from desktop_app.client.views import Changes
from desktop_app.common.errors import RetinueError
from desktop_app.ui.actions.commands import Commands
from desktop_app.ui.actions.menu_bar import MenuBar, on
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.run_cache import RunCache
from desktop_app.ui.core.services import Navigation, Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.core.window_state import WindowState
from desktop_app.ui.frame import closing, drops, tab_order
from desktop_app.ui.frame.central_widget import CentralWidget
from desktop_app.ui.frame.notices import Banners, Toast
from desktop_app.ui.frame.status_bar import StatusBar
from desktop_app.ui.frame.toolbar import Toolbar
from desktop_app.ui.inbox.notifier import Notifier
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import column

if TYPE_CHECKING:
    from desktop_app.ui.conversation.composer import Composer
    from desktop_app.ui.search.palette import Palette
    from desktop_app.ui.start.plan_opener import PlanOpener


class MainWindow(QMainWindow):
    """The application's window. It opens with only its frame and tree, and `finish_setup` adds the rest."""

    closed = Signal()

    def __init__(self, backend: Backend, *, workspace: Path | None = None, demo: bool = False) -> None:
        super().__init__()
        self.backend = backend
        self._demo = demo
        self._state = WindowState.load()
        self._asking_to_close = self._closing = False
        self.painted = asyncio.Event()
        self.runs = RunCache(backend, self)
        go_to = Navigation(self)
        self.services = Services(
            backend,
            self.runs,
            Commands(backend, self.runs, self, go_to.notice.emit),
            go_to,
            lambda plan_id: self.central.pane.launch_choice(plan_id),
            self._confirm_edits,
        )
        self.workspaces = Workspaces(self._state, workspace, self)
        self.menus = MenuBar(self)
        self.menus.model_settings.setVisible(not demo)
        self.menus.demo.setVisible(not demo)
        self.menus.workers.setVisible(self.runs.overview.cluster is not None)
        self.toolbar = Toolbar(self.menus, self.services, self.workspaces)
        self.banners = Banners(demo=demo)
        self.central: CentralWidget = CentralWidget(self.services, self.menus, self.workspaces, self._state)
        content = QWidget()
        column(self.toolbar, self.banners, self.central, spacing=0, on=content).setStretchFactor(self.central, 1)
        self.setCentralWidget(content)
        self.setMenuBar(self.menus)
        self.setStatusBar(StatusBar(self.services, self.menus))
        self.setAcceptDrops(True)
        self._overlay = drops.DropOverlay(self)
        self._toast = Toast(self)
        Notifier(self.services, self).clicked.connect(self._bring_to_front_with)
        self._connect_parts()
        if not self.restoreGeometry(QByteArray.fromBase64(self._state.geometry.encode())):
            room = self.screen().availableGeometry().adjusted(0, 0, -16, -48)  # for the title bar and frame
            self.resize(room.size().boundedTo(QRect(0, 0, 1440, 900).size()))
        self._show_title()
        self.central.setFocus()  # or the first button would wear the focus ring
        self.toolbar.installEventFilter(self)

    @functools.cached_property
    def search(self) -> "Palette":
        from desktop_app.ui.search.palette import Palette

        return Palette(self.services, self.menus.searchable, self)

    @functools.cached_property
    def opener(self) -> "PlanOpener":
        from desktop_app.ui.start.plan_opener import PlanOpener

        opener = PlanOpener(self.services, self.workspaces, self)
        opener.began.connect(self.banners.dismiss_all)
        opener.started.connect(self.central.open_agent)
        opener.needs_prompt.connect(self.central.open_new_conversation)
        return opener

    def finish_setup(self) -> None:
        """Connect the menus, and show what was open last unless something has been opened meanwhile."""
        from desktop_app.ui.actions.menu_handlers import MenuHandlers

        MenuHandlers(self.menus, self.central, self.services, self.opener, self.workspaces, self)
        newest = next((run for run in self.runs.by_id.values() if not run.archived), None)
        if newest and self.workspaces.current is None and newest.workspace.is_dir():
            self.workspaces.propose(newest.workspace)
        self.toolbar.follow_branch()
        for agent_id in (self._state.agent_id, newest and newest.id):
            if agent_id and self.central.is_blank:
                self.central.open_agent(agent_id)
        if self.central.is_blank:
            self.central.open_welcome()

    def bring_to_front(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def close_now(self) -> None:
        """Close without asking. Runs go on."""
        self._closing = True
        self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self.painted.set)
        return False

    def focusNextPrevChild(self, next: bool) -> bool:
        parts = [part for part in (self.centralWidget(), self.statusBar()) if part is not None]
        return tab_order.move_focus(parts, self.focusWidget(), forward=next)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow() and self.isVisible():
            self._remember()  # the session may end with no chance to close
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing:
            event.ignore()
            if not self._asking_to_close:
                self._asking_to_close = True
                self.backend.start(self._ask_to_close())
            return
        self._remember()
        self.runs.stop()
        self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is not None or not drops.is_droppable(event.mimeData()):
            return
        for field in self.findChildren(QWidget):  # or an editor would take a plan's path as text
            field.setAcceptDrops(False)
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        has_images = drops.has_images(event.mimeData())
        composer = self.central.composer if has_images else self._composer_at(event.position().toPoint())
        target = composer or self.central
        area = QRect(target.mapTo(self, QPoint()), target.size())
        if composer:
            self._overlay.cover(area, "Attach to the message")
        else:
            purpose = "start a conversation with it" if has_images else "open the plan"
            self._overlay.cover(area.adjusted(8, 8, -8, -8), f"Drop to {purpose}")
        _accept_as_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._overlay.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._overlay.hide()
        _accept_as_copy(event)
        if images := drops.images_in(event.mimeData()):
            if self.central.composer is None:
                self.central.open_new_conversation([])
            if composer := self.central.composer:
                composer.add_images(images)
                composer.setFocus()
            return
        try:
            source = drops.dropped(event.mimeData())
        except RetinueError as error:
            self.banners.say(str(error))
            return
        composer = self._composer_at(event.position().toPoint())
        self.backend.start(self._attach(source, composer) if composer else self.opener.open(source))

    def _composer_at(self, point: QPoint) -> "Composer | None":
        composer = self.central.composer
        return composer if composer and composer.rect().contains(composer.mapFrom(self, point)) else None

    async def _attach(self, source: list[Path] | str, composer: "Composer") -> None:
        agent = self.central.agent
        if isinstance(source, list):
            composer.add_images([path for path in source if attachments.is_image(path)])
            source = [path for path in source if not attachments.is_image(path)]
        composer.attach(await self.opener.store(source, self.runs.by_id[agent.run_id].workspace if agent else None))
        composer.setFocus()

    def _connect_parts(self) -> None:
        central = self.central
        go_to = self.services.go_to
        self.backend.failed.connect(self.banners.say)
        self.backend.away.connect(self._show_away)
        self.backend.changed.connect(self._show_warnings)
        for signal in (central.run_requested, go_to.launch):
            signal.connect(lambda plan_id: self.backend.start(self.opener.run_again(plan_id)))
        go_to.model_form.connect(self.menus.model_settings.trigger)
        go_to.notice.connect(self._toast.say)
        go_to.warning.connect(lambda sentence: self.banners.say(sentence, Tone.WARNING))
        on(self.menus.search, lambda: self.search.toggle())
        self.workspaces.chosen.connect(self._move_unstarted_run)
        self.runs.updated.connect(self._show_title)
        central.shown.connect(self._show_title)

    def _remember(self) -> None:
        if self.central.has("conversation"):
            self.central.conversation.keep_draft()
        if not self.central.is_blank:
            self._state.agent_id = self.central.agent.id if self.central.agent else None
        self._state.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self._state.save()

    def _show_title(self) -> None:
        run = self.central.run
        needs = self.runs.needs()
        # Qt takes [*] in a title for the place of a mark, and shows a doubled one as it is.
        name = formatting.one_line(run.name, 80).replace("[*]", "[*][*]") if run else "Inbox" * self.central.in_inbox
        self.setWindowTitle(f"({needs:,}) " * (needs > 0) + (f"{name} — Retinue" if name else "Retinue"))

    def _bring_to_front_with(self, agent_id: str) -> None:
        self.central.open_agent(agent_id)
        self.bring_to_front()

    async def _confirm_edits(self) -> bool:
        return not self.central.has("pane") or await self.central.pane.confirm_leaving()

    def _show_away(self, sentence: str, reason: str) -> None:
        """Disable the window while the database is away. Afterwards rebuild the page, which may be half built."""
        self.banners.say_while(sentence, reason)
        for part in (self.toolbar, self.central):
            part.setEnabled(not reason)
        if not reason:
            self.central.reopen_agent()

    def _show_warnings(self, changes: Changes) -> None:
        for _, sentence in changes.warnings:
            self.banners.say(sentence, Tone.WARNING)

    def _move_unstarted_run(self, folder: Path) -> None:
        agent = self.central.agent
        if agent and self.runs.is_unstarted(agent.id) and self.runs.by_id[agent.id].workspace != folder:
            self.backend.start(self.opener.relocate(agent.id, folder))

    async def _ask_to_close(self) -> None:
        try:
            unasked = self._demo or not self.central.isEnabled()  # a database that is away could record no choice
            if await self.services.confirm_edits() and (unasked or await closing.confirm_close(self.services, self)):
                if self.central.has("review"):
                    self.central.review.keep_comments()
                    await asyncio.sleep(0)  # so that they reach the queue, which closing waits for
                self.close_now()
        finally:
            self._asking_to_close = False


def _accept_as_copy(event: QDropEvent) -> None:
    """Accept a drop as a copy. A file manager may propose a move, after which it would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
