"""Diff, Continue, Retry and Mark done, for a settled child."""

from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView, Status
from desktop_app.ui import formatting
from desktop_app.ui.commands import can_mark_done, can_retry
from desktop_app.ui.services import Services
from desktop_app.ui.widgets import Button, row


class ResultActions(QWidget):
    """With `brief`, a result that needs nothing more offers neither Retry nor Mark done."""

    def __init__(self, services: Services, *, brief: bool = False) -> None:
        super().__init__()
        self._runs, self._agent_id, self._brief = services.runs, "", brief
        self._continue = Button("Continue…", lambda: services.go_to.composer.emit(self._agent_id), small=True)
        self._retry = Button("Retry", lambda: services.commands.retry(self._agent_id), small=True)
        self._mark_done = Button("Mark done", lambda: services.commands.mark_done(self._agent_id), small=True)
        self._diff = Button("Diff", lambda: services.go_to.changes.emit(self._agent_id), small=True)
        row(self._diff, self._mark_done, self._retry, self._continue, spacing=6, on=self)

    def show_for(self, agent: AgentView) -> None:
        self._agent_id = agent.id
        needs_nothing = self._brief and agent.status == Status.COMPLETED
        self._continue.setVisible(agent.status.settled)
        self._retry.setVisible(can_retry(agent) and not needs_nothing)
        self._mark_done.setVisible(can_mark_done(agent))
        run = self._runs.by_id.get(agent.run_id)
        merged = agent.status == Status.COMPLETED and agent.writes
        self._diff.setVisible(bool(agent.branch or (merged and run and run.branch)))


def work_facts(agent: AgentView) -> str:
    """What became of a settled agent's changes."""
    if not agent.status.settled:
        return ""
    check = {True: "check passed", False: "check failed", None: ""}[agent.check_passed]
    return formatting.dotted(check, "changes kept on its branch" if agent.branch else "")


def outcome(agent: AgentView) -> str:
    return (agent.result if agent.status == Status.COMPLETED else agent.error) or ""
