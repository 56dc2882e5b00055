"""The context menu of a row."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from desktop_app.client.views import AgentView, RunView
from desktop_app.ui.commands import can_mark_done, can_retry
from desktop_app.ui.services import Services
from desktop_app.ui.tree import keeping


class AgentMenu(QMenu):
    def __init__(self, services: Services, agent: AgentView, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        run = services.runs.by_id[agent.run_id]
        self._add_steering(services, agent, run)
        self.addSeparator()
        self._add_keeping(services, agent, run, parent.window())

    def _add_steering(self, services: Services, agent: AgentView, run: RunView) -> None:
        commands, start = services.commands, services.backend.start
        message = "Continue…" if agent.status.settled else "Send a message…"
        self.addAction(_with_keys(message, "Enter"), lambda: services.go_to.composer.emit(agent.id))
        if can_retry(agent):
            self.addAction("Retry", lambda: commands.retry(agent.id))
            self.addAction("Retry on another model…", lambda: start(commands.retry_on_another_model(agent.id)))
        if can_mark_done(agent):
            self.addAction("Mark done", lambda: commands.mark_done(agent.id))
        self.addSeparator()
        if commands.can_pause(run.id):
            self.addAction("Pause the run", lambda: commands.pause(run.id))
        if run.pause:
            self.addAction(_with_keys("Resume the run", "Ctrl+R"), lambda: commands.resume(run.id))
        if any(not each.status.settled for each in agent.everyone()):
            self.addAction(_with_keys("Cancel", "Ctrl+."), lambda: commands.cancel(agent.id))

    def _add_keeping(self, services: Services, agent: AgentView, run: RunView, window: QWidget) -> None:
        start = services.backend.start
        self.addAction(_with_keys("Export…", "Ctrl+E"), lambda: start(keeping.export(services, window, agent.id)))
        self.addAction("Copy the ID", lambda: QApplication.clipboard().setText(agent.id))
        if agent.id == run.id:
            self.addAction(_with_keys("Rename…", "F2"), lambda: start(keeping.rename(services, window, run.id)))
            archiving = _with_keys("Unarchive" if run.archived else "Archive", "Ctrl+Shift+E")
            self.addAction(archiving, lambda: start(keeping.toggle_archived(services, run.id))).setEnabled(run.finished)
            self.addSeparator()
            delete = self.addAction(
                _with_keys("Delete…", "Del"), lambda: start(keeping.delete(services, window, run.id))
            )
            delete.setEnabled(keeping.can_delete(services, run))


def _with_keys(text: str, keys: str) -> str:
    """Only shown: the window and the tree bind the keys."""
    return f"{text}\t{QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)}"
