"""What is on offer for an agent, the same in the tree, its header and the results."""

from desktop_app.client.views import AgentView
from desktop_app.ui.actions.commands import can_mark_done, can_retry, can_stop
from desktop_app.ui.core.services import Services
from desktop_app.ui.widgets import Choice, copying

MARK_DONE = "Mark done"
RETRY = "Retry"
CONTINUE = "Continue…"
MESSAGE = "Send a message…"
STOP = "Stop"
EXPORT = "Export…"


def steering(services: Services, agent: AgentView) -> list[Choice]:
    commands = services.commands
    choices: list[Choice] = []
    if can_mark_done(agent):
        choices.append((MARK_DONE, lambda: commands.mark_done(agent.id)))
    if can_retry(agent):
        choices.append((RETRY, lambda: commands.retry(agent.id)))
        choices.append(
            ("Retry on another model…", lambda: services.backend.start(commands.retry_on_another_model(agent.id)))
        )
    choices.append((CONTINUE if agent.status.settled else MESSAGE, lambda: services.go_to.composer.emit(agent.id)))
    if can_stop(agent):
        choices.append((STOP, lambda: commands.cancel(agent.id)))
    return choices


def sharing(services: Services, agent: AgentView) -> list[Choice]:
    return [(EXPORT, lambda: services.commands.export(agent.id)), copying("Copy ID", agent.id)]
