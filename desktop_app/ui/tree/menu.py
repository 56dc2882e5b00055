"""The context menu of a row."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.client.views import AgentView, RunView
from desktop_app.ui.actions import agent_actions, run_actions
from desktop_app.ui.core.services import Services
from desktop_app.ui.forks import actions as fork_actions
from desktop_app.ui.shipping import actions as shipping
from desktop_app.ui.widgets import Choice

_KEYS = {  # only shown: the window and the tree bind them
    agent_actions.CONTINUE: "Enter",
    agent_actions.MESSAGE: "Enter",
    agent_actions.STOP: "Ctrl+.",
    agent_actions.RESUME: "Ctrl+R",
    agent_actions.EXPORT: "Ctrl+E",
}


class AgentMenu(QMenu):
    def __init__(self, services: Services, agent: AgentView, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        run = services.runs.by_id[agent.run_id]
        self._add_group(agent_actions.steering(services, agent))
        self._add_group(agent_actions.pausing(services, agent))
        self._add_group(shipping.choices(services, run.id) if agent.id == run.id else [])
        self._add_group(fork_actions.choices(services, agent, parent))
        self._add_group(agent_actions.sharing(services, agent))
        if agent.id == run.id:
            self._add_run_actions(services, run, parent.window())

    def _add_run_actions(self, services: Services, run: RunView, window: QWidget) -> None:
        start = services.backend.start
        archiving = "Unarchive" if run.archived else "Archive"
        self._add("Rename…", lambda: start(run_actions.rename(services, window, run.id)), "F2")
        archive = self._add(archiving, lambda: start(run_actions.toggle_archived(services, run.id)), "Ctrl+Shift+E")
        archive.setEnabled(run.finished)
        self.addSeparator()
        delete = self._add("Delete…", lambda: start(run_actions.delete(services, window, run.id)), "Del")
        delete.setEnabled(run_actions.can_delete(services, run))

    def _add_group(self, choices: list[Choice]) -> None:
        for name, act in choices:
            self._add(name, act, _KEYS.get(name, ""))
        self.addSeparator()

    def _add(self, name: str, act: Callable[[], object], keys: str = "") -> QAction:
        hint = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
        return self.addAction(f"{name}\t{hint}" if hint else name, act)
