"""What each of the menus' commands does, and when it is on offer."""

import functools
from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView
from desktop_app.common import paths
from desktop_app.common.installation import version
from desktop_app.ui.actions import limit, run_actions
from desktop_app.ui.actions.agent_actions import can_stop
from desktop_app.ui.actions.menu_bar import MenuBar, on
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.frame.central_widget import CentralWidget
from desktop_app.ui.shipping import actions as shipping
from desktop_app.ui.start.plan_opener import PlanOpener
from desktop_app.ui.start.workspaces import Workspaces


class MenuHandlers(QObject):
    def __init__(
        self,
        menus: MenuBar,
        central: CentralWidget,
        services: Services,
        opener: PlanOpener,
        workspaces: Workspaces,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._menus = menus
        self._central = central
        self._services = services
        self._window = window
        self._workspaces = workspaces
        self._backend = services.backend
        self._connect_files(opener)
        self._connect_views()
        self._connect_runs()
        services.runs.updated.connect(self._offer)
        central.shown.connect(self._offer)
        self._offer()

    def _awaited(self, action: QAction, task: Callable[[], Coroutine[Any, Any, Any]]) -> None:
        on(action, lambda: self._backend.start(task()))

    def _connect_files(self, opener: PlanOpener) -> None:
        menus = self._menus
        on(menus.new_conversation, lambda: self._central.open_new_conversation([]))
        self._awaited(menus.open_files, opener.pick_files)
        self._awaited(menus.open_folder, opener.pick_folder)
        self._awaited(menus.paste_plan, opener.paste)
        menus.recent_plan_chosen.connect(lambda plan_id: self._backend.start(opener.reopen(plan_id)))
        self._awaited(menus.choose_workspace, self._workspaces.pick)
        self._awaited(menus.browse_drive, self._browse_drive)
        self._awaited(menus.storage, self._show_storage)
        self._central.sidebar.plan_deletion_requested.connect(
            lambda plan_id: self._backend.start(self._delete_plan(plan_id))
        )
        self._awaited(menus.model_settings, self._set_model)
        self._awaited(menus.roles, self._edit_roles)
        self._awaited(menus.settings, self._edit_settings)
        on(menus.close_window, self._window.close)
        on(menus.demo, _open_demo)
        self._awaited(menus.about, self._tell_about)

    def _connect_views(self) -> None:
        menus = self._menus
        central = self._central
        window = self._window
        on(menus.copy_conversation, lambda: central.conversation.copy_conversation())
        on(menus.filter, lambda: self._focus_in_sidebar(central.sidebar.filter))
        on(menus.inbox, central.toggle_inbox)
        on(menus.next_ask, central.open_next_ask)
        self._awaited(menus.workers, self._show_workers)
        on(menus.back, central.go_back)
        on(menus.show_tree, lambda: self._focus_in_sidebar(central.sidebar.tree))
        for action in (menus.show_conversation, menus.show_evidence, menus.write_message):
            on(action, central.leave_review)
        on(menus.show_conversation, lambda: central.conversation.tabs.show_conversation())
        on(menus.show_evidence, lambda: central.conversation.tabs.show_evidence())
        on(menus.show_results, self._services.go_to.results.emit)
        on(menus.show_changes, lambda: central.conversation.tabs.show_changes())
        on(menus.write_message, lambda: central.conversation.focus_composer())
        on(menus.next_pane, central.focus_next_pane)
        on(menus.full_screen, lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen))
        for name in menus.panes:
            on(menus.panes[name], functools.partial(self._toggle, name))

    def _connect_runs(self) -> None:
        menus = self._menus
        services = self._services
        window = self._window
        commands = services.commands
        start = self._backend.start

        def on_agent(action: QAction, do: Callable[[AgentView], object]) -> None:
            on(action, lambda: do(agent) if (agent := self._central.agent) else None)

        on_agent(menus.pause, lambda agent: commands.pause(agent.run_id))
        on_agent(menus.resume, lambda agent: commands.resume(agent.run_id))
        on_agent(menus.stop, lambda agent: commands.cancel(agent.id))
        self._awaited(menus.stop_all, commands.stop_all)
        self._awaited(menus.set_limit, lambda: limit.ask(services, window))
        on_agent(menus.try_result, lambda agent: shipping.open_try(services, agent.run_id))
        on_agent(menus.commit, lambda agent: shipping.open_commit(services, agent.run_id))
        on_agent(menus.pull_request, lambda agent: shipping.open_pull_request(services, agent.run_id))
        on_agent(menus.export, lambda agent: commands.export(agent.id))
        on_agent(menus.rename, lambda agent: start(run_actions.rename(services, window, agent.run_id)))
        on_agent(menus.archive, lambda agent: start(run_actions.toggle_archived(services, agent.run_id)))
        self._central.sidebar.tree.deletion_requested.connect(self._delete)
        on(menus.delete, self._delete)

    def _offer(self) -> None:
        menus = self._menus
        central = self._central
        runs = self._services.runs
        agent = central.agent
        run = central.run
        of_page = menus.show_conversation, menus.show_results, menus.write_message, menus.copy_conversation
        for action in (*of_page, menus.show_evidence, menus.export, menus.rename, menus.panes["timeline"]):
            action.setEnabled(run is not None)
        menus.next_ask.setEnabled(runs.needs() > 0)
        menus.back.setEnabled(bool(central.history) or central.in_review)
        menus.stop_all.setEnabled(bool(runs.own()))
        menus.show_changes.setEnabled(run is not None)
        for action in (menus.try_result, menus.commit, menus.pull_request):
            action.setEnabled(run is not None and run.branch is not None)
        menus.pause.setEnabled(run is not None and self._services.commands.can_pause(run.id))
        menus.resume.setEnabled(run is not None and run.pause is not None)
        latest = runs.agents(run.id).get(agent.id) if run and agent else None  # its page hears of a change after this
        menus.stop.setEnabled(latest is not None and can_stop(latest))
        menus.archive.setEnabled(run is not None and run.finished)
        menus.archive.setText("Unarc&hive" if run and run.archived else "Arc&hive")
        menus.delete.setEnabled(run is not None and run_actions.can_delete(self._services, run))
        menus.panes["plan"].setEnabled(central.plan_id is not None)
        for name, pane in (
            ("sidebar", central.sidebar),
            ("plan", central.plan_holder),
            ("timeline", central.timeline_holder),
        ):
            menus.panes[name].setChecked(not pane.isHidden())

    def _delete(self) -> None:
        if run := self._central.run:
            self._backend.start(run_actions.delete(self._services, self._window, run.id))

    def _toggle(self, name: str) -> None:
        self._central.show_pane(name, self._menus.panes[name].isChecked())

    def _focus_in_sidebar(self, widget: QWidget) -> None:
        self._central.show_pane("sidebar", True)
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    async def _browse_drive(self) -> None:
        from desktop_app.ui.plan import DriveBrowser

        browser = DriveBrowser(self._backend, self._window)
        browser.plan_opened.connect(self._central.open_plan)
        await dialogs.open(browser)

    async def _show_storage(self) -> None:
        from desktop_app.ui.storage.dialog import StorageDialog

        await dialogs.open(StorageDialog(self._services, self._window))

    async def _delete_plan(self, plan_id: str) -> None:
        from desktop_app.ui.storage import question

        await question.delete(self._services, self._window, [], [plan_id])

    async def _show_workers(self) -> None:
        from desktop_app.ui.frame.workers_dialog import WorkersDialog

        await dialogs.open(WorkersDialog(self._services, self._window))

    async def _set_model(self) -> None:
        from desktop_app.ui.settings.model_form import ModelDialog

        await dialogs.open(ModelDialog(self._backend, self._window))
        self._show_settings()

    async def _edit_settings(self) -> None:
        from desktop_app.ui.settings.dialog import SettingsDialog

        await dialogs.open(SettingsDialog(self._services, self._window, self._workspaces.current))
        self._show_settings()

    async def _edit_roles(self) -> None:
        from desktop_app.ui.roles.dialog import RolesDialog

        run = self._central.run
        await dialogs.open(
            RolesDialog(self._services, run.workspace if run else self._workspaces.current, self._window)
        )

    def _show_settings(self) -> None:
        if self._central.has("welcome"):
            self._central.welcome.show_model()
        self._central.refresh_conversation()

    async def _tell_about(self) -> None:
        places = f"Data: {paths.data_folder()}\nSettings: {paths.config_file()}\nThe engine's log: {paths.log_file()}"
        await dialogs.tell(self._window, f"Retinue {version()}", places)


def _open_demo() -> None:
    from desktop_app.client.setup.demo import open_in_new_window

    open_in_new_window()
