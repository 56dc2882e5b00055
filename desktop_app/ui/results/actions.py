"""What a person can do with a child's result, as buttons and as a menu."""

import functools
import textwrap
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from desktop_app.client.changes import results
from desktop_app.client.views import AgentView, Status
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.actions.agent_actions import ACCEPT, CONTINUE, MARK_DONE, RETRY, SEND_BACK, SKIP
from desktop_app.ui.core.services import Services
from desktop_app.ui.results.files import ChangedFiles
from desktop_app.ui.text import formatting
from desktop_app.ui.text.verification import check_result
from desktop_app.ui.widgets import Button, Choice, MoreButton, clear, copying, row


def menu_for(services: Services, files: ChangedFiles, agent: AgentView) -> list[list[Choice]]:
    go_to = services.go_to
    run = services.runs.by_id.get(agent.run_id)
    merged = agent.status == Status.COMPLETED and agent.writes and run is not None and run.branch is not None
    looking: list[Choice] = [("Open", lambda: go_to.agent.emit(agent.id))]
    if (agent.branch or merged) and files.of(agent) != ():
        looking.append(("Diff", lambda: go_to.changes.emit(agent.id)))
    what = "Copy result" if agent.status == Status.COMPLETED else "Copy reason"
    copies = [copying(what, outcome(agent))] if outcome(agent) else []
    return [looking, agent_actions.steering(services, agent), [*copies, *agent_actions.sharing(services, agent)]]


class ResultActions(QWidget):
    """Buttons for the likely next steps, and a menu of them all."""

    def __init__(self, services: Services, files: ChangedFiles) -> None:
        super().__init__()
        self._services = services
        self._files = files
        self._agent: AgentView | None = None
        self._names: list[str] = []
        self._buttons = row(spacing=6)
        row(self._buttons, MoreButton("More actions", self._menu), spacing=4, on=self)

    def show_for(self, agent: AgentView) -> None:
        self._agent = agent
        # One that was skipped runs by itself, once the step that it waited for is mended.
        needs_retry = agent.status in (Status.FAILED, Status.CANCELLED)
        likely: tuple[str, ...] = ("Diff", MARK_DONE, RETRY, CONTINUE) if needs_retry else ("Diff",)
        if agent_actions.is_rejected(agent):
            likely = (ACCEPT, SEND_BACK, SKIP)
        names = [name for group in self._menu() for name, _ in group if name in likely]
        if names != self._names:
            self._names = names
            clear(self._buttons)
            for name in names:
                button = Button(name, functools.partial(self._act, name), small=True)
                self._buttons.addWidget(button)
                button.show()  # at once, so that the size hint counts it

    def _menu(self) -> list[list[Choice]]:
        return menu_for(self._services, self._files, self._agent) if self._agent else []

    def _act(self, name: str) -> None:
        for act in (act for group in self._menu() for each, act in group if each == name):
            act()


class RetryFailed(Button):
    def __init__(self, services: Services) -> None:
        super().__init__("", self._retry, small=True)
        self._services = services
        self._failed: list[str] = []
        self.setToolTip("Start each failed agent afresh. Those that were skipped for them follow.")
        self.hide()

    def show_children(self, children: Sequence[AgentView], least: int = 1) -> None:
        self._failed = [child.id for child in children if child.status == Status.FAILED and not child.has_left]
        if len(self._failed) >= least:
            self.setText(f"Retry {len(self._failed):,} failed")
        self.setVisible(len(self._failed) >= least)

    def _retry(self) -> None:
        self._services.commands.submit(results.retry_failed, self._services.backend.session, self._failed)


def work_facts(agent: AgentView) -> str:
    """Say what became of a settled agent's changes."""
    if not agent.status.settled:
        return ""
    check = check_result(agent, agent.check_passed)
    return formatting.dotted(check, "changes kept on its branch" if agent.branch else "")


def outcome_as_markdown(agent: AgentView) -> str:
    """Format a result or an error as Markdown. A quoted command and its output become a code block."""
    sentence, prompt_sign, printed = outcome(agent).partition("\n$ ")
    if agent.status == Status.COMPLETED or not prompt_sign:
        return outcome(agent)
    return f"{sentence.rstrip()}\n\n{textwrap.indent(f'$ {printed}', '    ')}"


def outcome(agent: AgentView) -> str:
    return (agent.result if agent.status == Status.COMPLETED else agent.error) or ""
