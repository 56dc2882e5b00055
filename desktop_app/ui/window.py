"""The main window: puts the parts together, takes drops, and closes."""

import importlib.metadata
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from desktop_app import paths
from desktop_app.client.demo import open_in_new_window
from desktop_app.client.views import Changes
from desktop_app.errors import RetinueError
from desktop_app.ui import dialogs, formatting
from desktop_app.ui.backend import Backend
from desktop_app.ui.commands import Commands
from desktop_app.ui.conversation.composer import Composer
from desktop_app.ui.frame import closing, drops
from desktop_app.ui.frame.actions import Actions, on
from desktop_app.ui.frame.banners import Banners
from desktop_app.ui.frame.stage import Stage
from desktop_app.ui.frame.status_bar import StatusBar
from desktop_app.ui.frame.toolbar import Toolbar
from desktop_app.ui.memory import Memory
from desktop_app.ui.plan import DriveBrowser, PlanPane
from desktop_app.ui.runs import Runs
from desktop_app.ui.services import Navigation, Services
from desktop_app.ui.settings.model_form import ModelDialog
from desktop_app.ui.start.intake import Intake
from desktop_app.ui.start.new_conversation import NewConversationPage
from desktop_app.ui.start.welcome import WelcomePage
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import column


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, backend: Backend, *, workspace: Path | None = None, demo: bool = False) -> None:
        super().__init__()
        self.backend, self._demo, self._memory = backend, demo, Memory.load()
        self._asking_to_close = self._closing = self._laid_out = False
        self.runs, pane = Runs(backend, self), PlanPane(backend)
        commands = Commands(backend, self.runs, self)
        self.services = Services(
            backend, self.runs, commands, Navigation(self), pane.launch_choice, pane.confirm_leaving
        )
        self.workspaces = Workspaces(self._memory, workspace, self)
        self.intake, self.menus = Intake(self.services, self.workspaces, self), Actions(self)
        self.menus.model_settings.setVisible(not demo)
        self.menus.demo.setVisible(not demo)
        pages = WelcomePage(backend, self.menus), NewConversationPage(self.services, self.workspaces)
        self.stage = Stage(self.services, pane, *pages, self._memory.drafts)
        self.toolbar, self.banners = Toolbar(self.menus, self.services, self.workspaces), Banners(demo=demo)
        content = QWidget()
        column(self.toolbar, self.banners, self.stage, spacing=0, on=content).setStretchFactor(self.stage, 1)
        self.setCentralWidget(content)
        self.setMenuBar(self.menus)
        self.setStatusBar(StatusBar(self.runs))
        self.setAcceptDrops(True)
        self._veil = drops.DropVeil(self)
        self._connect_parts()
        self._connect_menus()
        self._restore()

    def close_now(self) -> None:
        """With no question: runs go on."""
        self._closing = True
        self.close()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._laid_out:
            self._laid_out = True
            self.stage.share_out(self.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closing:
            event.ignore()
            if not self._asking_to_close:
                self._asking_to_close = True
                self.backend.start(self._ask_to_close())
            return
        self.stage.conversation.keep_draft()
        self._memory.agent_id = self.stage.agent.id if self.stage.agent else None
        self._memory.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self._memory.save()
        self.runs.stop()
        self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is not None or not drops.is_droppable(event.mimeData()):
            return
        for field in self.findChildren(QWidget):  # or an editor would take a plan's path as text
            field.setAcceptDrops(False)
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        composer = self._composer_at(event.position().toPoint())
        target = composer or self.stage
        area = QRect(target.mapTo(self, QPoint()), target.size())
        if composer:
            self._veil.cover(area, "Attach to the message")
        else:
            self._veil.cover(area.adjusted(8, 8, -8, -8), "Drop to open the plan")
        _accept_as_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._veil.hide()
        _accept_as_copy(event)
        try:
            source = drops.dropped(event.mimeData())
        except RetinueError as error:
            self.banners.say(str(error))
            return
        composer = self._composer_at(event.position().toPoint())
        self.backend.start(self._attach(source, composer) if composer else self.intake.open(source))

    def _composer_at(self, point: QPoint) -> Composer | None:
        composer = self.stage.composer
        return composer if composer and composer.rect().contains(composer.mapFrom(self, point)) else None

    async def _attach(self, source: list[Path] | str, composer: Composer) -> None:
        agent = self.stage.agent
        composer.attach(await self.intake.bring(source, self.runs.by_id[agent.run_id].workspace if agent else None))
        composer.setFocus()

    def _connect_parts(self) -> None:
        stage, start = self.stage, self.backend.start
        self.backend.failed.connect(self.banners.say)
        self.backend.changed.connect(self._show_warnings)
        self.intake.began.connect(self.banners.dismiss_all)
        self.intake.started.connect(stage.open_agent)
        self.intake.needs_prompt.connect(stage.open_new_conversation)
        stage.new_conversation.started.connect(stage.open_agent)
        stage.pane.run_requested.connect(lambda plan_id: start(self.intake.run_again(plan_id)))
        self.menus.recent_plan_chosen.connect(lambda plan_id: start(self.intake.reopen(plan_id)))
        self.services.go_to.model_form.connect(self.menus.model_settings.trigger)
        self.workspaces.chosen.connect(self._move_unstarted_run)
        self.runs.updated.connect(self._follow_selection)
        stage.shown.connect(self._follow_selection)

    def _connect_menus(self) -> None:
        menus, stage, commands = self.menus, self.stage, self.services.commands

        def awaited(action: QAction, task: Callable[[], Coroutine[Any, Any, Any]]) -> None:
            on(action, lambda: self.backend.start(task()))

        on(menus.new_conversation, lambda: stage.open_new_conversation([]))
        awaited(menus.open_files, self.intake.pick_files)
        awaited(menus.open_folder, self.intake.pick_folder)
        awaited(menus.paste_plan, self.intake.paste)
        awaited(menus.choose_workspace, self.workspaces.pick)
        awaited(menus.browse_drive, self._browse_drive)
        awaited(menus.model_settings, self._set_model)
        on(menus.close_window, self.close)
        on(menus.show_tree, stage.sidebar.tree.setFocus)
        on(menus.show_conversation, lambda: stage.conversation.tabs.setCurrentIndex(0))
        on(menus.show_results, self.services.go_to.results.emit)
        on(menus.show_changes, stage.conversation.show_changes)
        on(menus.write_message, stage.conversation.focus_composer)
        on(menus.next_ask, stage.open_next_ask)
        on(menus.pause, lambda: commands.pause(stage.agent.run_id) if stage.agent else None)
        on(menus.resume, lambda: commands.resume(stage.agent.run_id) if stage.agent else None)
        on(menus.stop, lambda: commands.cancel(stage.agent.id) if stage.agent else None)
        awaited(menus.stop_all, commands.stop_all)
        on(menus.demo, open_in_new_window)
        awaited(menus.about, self._tell_about)

    def _restore(self) -> None:
        if not self.restoreGeometry(QByteArray.fromBase64(self._memory.geometry.encode())):
            room = self.screen().availableGeometry().adjusted(0, 0, -16, -48)  # for the title bar and frame
            self.resize(room.size().boundedTo(QRect(0, 0, 1440, 900).size()))
        for agent_id in (self._memory.agent_id, next(iter(self.runs.by_id), None)):
            if agent_id and self.stage.agent is None:
                self.stage.open_agent(agent_id)
        self._follow_selection()
        self.stage.setFocus()  # or the first button would wear the focus ring

    def _follow_selection(self) -> None:
        agent, menus = self.stage.agent, self.menus
        run = self.runs.by_id.get(agent.run_id) if agent else None
        # Qt takes [*] in a title for the place of a mark, and shows a doubled one as it is.
        name = formatting.one_line(run.name, 80).replace("[*]", "[*][*]") if run else ""
        self.setWindowTitle(f"{name} — Retinue" if name else "Retinue")
        for action in (menus.show_conversation, menus.show_results, menus.write_message):
            action.setEnabled(agent is not None)
        menus.show_changes.setEnabled(run is not None and run.branch is not None)
        menus.pause.setEnabled(run is not None and self.services.commands.can_pause(run.id))
        menus.resume.setEnabled(run is not None and run.pause is not None)
        menus.stop.setEnabled(agent is not None and not agent.status.settled)

    def _show_warnings(self, changes: Changes) -> None:
        for _, sentence in changes.warnings:
            self.banners.say(sentence, Tone.WARNING)

    def _move_unstarted_run(self, folder: Path) -> None:
        agent = self.stage.agent
        if agent and self.runs.is_unstarted(agent.id) and self.runs.by_id[agent.id].workspace != folder:
            self.backend.start(self.intake.relocate(agent.id, folder))

    async def _browse_drive(self) -> None:
        browser = DriveBrowser(self.backend, self)
        browser.plan_opened.connect(self.stage.open_plan)
        await dialogs.open(browser)

    async def _set_model(self) -> None:
        if await dialogs.open(ModelDialog(self.backend, self)):
            self.stage.welcome.show_model()
            self.stage.conversation.refresh()

    async def _tell_about(self) -> None:
        places = f"Data: {paths.data_folder()}\nSettings: {paths.config_file()}\nThe engine's log: {paths.log_file()}"
        await dialogs.tell(self, f"Retinue {importlib.metadata.version('retinue')}", places)

    async def _ask_to_close(self) -> None:
        try:
            if await self.services.settle_edits() and (self._demo or await closing.settle_runs(self.services, self)):
                self.close_now()
        finally:
            self._asking_to_close = False


def _accept_as_copy(event: QDropEvent) -> None:
    """A file manager may propose a move, after which it would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
