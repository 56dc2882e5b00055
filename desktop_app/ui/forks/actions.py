"""What a person can do with forks, and when each is offered. The dialogs load when they are first opened."""

from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import reading
from desktop_app.client.views import AgentView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.widgets import Choice


def can_fork(services: Services, agent: AgentView) -> bool:
    """Tell whether a fork would have files of its own, or need none."""
    run = services.runs.by_id.get(agent.run_id)
    return run is not None and not agent.is_hidden and (run.branch is not None or not agent.writes)


def choices(services: Services, agent: AgentView, parent: QWidget) -> list[Choice]:
    window = parent.window()
    run = services.runs.by_id[agent.run_id]
    found: list[Choice] = []
    if can_fork(services, agent) and agent.started_at is not None:
        if reading.has_replied(agent.id):
            found.append(("Fork…", lambda: fork(services, agent, window)))
        if agent.parent_id is not None and run.branch is not None:
            found.append(("Try on other models…", lambda: _try(services, agent, window)))
    if reading.has_forks(agent.id):
        found.append(("Compare with its forks", lambda: compare(services, agent.id, window)))
    if (origin := run.fork) and agent.parent_id in (None, run.id):
        name = "Compare with the original" if origin.source_name else "Compare with the other forks"
        found.append((name, lambda: compare(services, origin.source_id, window, run.id)))
    return found


def fork(services: Services, agent: AgentView, window: QWidget, entry_id: int | None = None) -> None:
    """Ask what a fork should do after this reply, by default the agent's last."""
    from desktop_app.client.forks import forking
    from desktop_app.ui.forks.forms import ForkForm

    reply = forking.number_of(agent.id, entry_id) if entry_id else None
    services.backend.start(dialogs.open(ForkForm(services, agent, reply, window)))


def compare(services: Services, source_id: str, window: QWidget, fork_id: str | None = None) -> None:
    from desktop_app.ui.forks.comparison import ForksDialog

    services.backend.start(dialogs.open(ForksDialog(services, source_id, fork_id, window)))


def _try(services: Services, step: AgentView, window: QWidget) -> None:
    from desktop_app.ui.forks.forms import TryForm

    services.backend.start(dialogs.open(TryForm(services, step, window)))
