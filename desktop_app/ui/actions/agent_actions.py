"""The actions on an agent, and when each is offered. The tree's menu, the header and the results all read this."""

from desktop_app.client.views import AgentView, VerificationState
from desktop_app.domain.statuses import Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.undo import choices as undo
from desktop_app.ui.widgets import Choice, copying

ACCEPT = "Accept"
SEND_BACK = "Send back…"
SKIP = "Skip and go on"
MARK_DONE = "Mark done"
RETRY = "Retry"
REDO = "Do it with its new words"
HOLD = "Hold before this"
RELEASE = "Release"
CONTINUE = "Continue…"
MESSAGE = "Send a message…"
STOP = "Stop"
PAUSE = "Pause the run"
RESUME = "Resume the run"
EXPORT = "Export…"


def can_stop(agent: AgentView) -> bool:
    """Tell whether the agent, or any agent below it, has yet to settle."""
    return not agent.status.settled or any(map(can_stop, agent.children))


def is_rejected(agent: AgentView) -> bool:
    return (
        agent.parent_id is not None and agent.status.settled and agent.verification.state == VerificationState.REJECTED
    )


def deciding(services: Services, agent: AgentView) -> list[Choice]:
    """List what a person can decide about a subagent's work that is in doubt."""
    commands = services.commands
    verification = agent.verification
    if agent.parent_id is None or agent.is_hidden or agent.has_left or not agent.status.settled:
        return []
    if verification.is_undone:
        return undo.for_agent(services, agent)
    has_failed = agent.status in (Status.FAILED, Status.CANCELLED)
    choices: list[Choice] = []
    if is_rejected(agent):
        choices.append((ACCEPT, lambda: commands.accept(agent.id)))
    if agent.status == Status.FAILED or is_rejected(agent) or verification.note or verification.signals:
        choices.append((SEND_BACK, lambda: services.backend.start(commands.send_back(agent))))
    if has_failed:
        choices.append((SKIP, lambda: commands.skip(agent.id)))
    return choices


def steering(services: Services, agent: AgentView) -> list[Choice]:
    commands = services.commands
    if agent.is_hidden:  # its verdict is its own; a person decides on the step
        return [(STOP, lambda: commands.cancel(agent.id))] if can_stop(agent) else []
    can_retry = agent.parent_id is not None and agent.status.settled and not agent.has_left
    can_retry = can_retry and agent.status != Status.COMPLETED  # that one is redone
    choices = [*deciding(services, agent), *_ordering(services, agent)]
    if agent.is_reworded:
        choices.append((REDO, undo.redoing(services, agent)))
    choices += [choice for choice in undo.for_agent(services, agent) if choice[0] not in dict(choices)]
    if can_retry and not is_rejected(agent):
        choices.append((MARK_DONE, lambda: commands.mark_done(agent.id)))
    if can_retry:
        choices.append((RETRY, lambda: commands.retry(agent.id)))
        choices.append(
            ("Retry on another model…", lambda: services.backend.start(commands.retry_on_another_model(agent.id)))
        )
    choices.append((CONTINUE if agent.status.settled else MESSAGE, lambda: services.go_to.composer.emit(agent.id)))
    if can_stop(agent):
        choices.append((STOP, lambda: commands.cancel(agent.id)))
    return choices


def _ordering(services: Services, agent: AgentView) -> list[Choice]:
    """List the ways to hold a step back, or to go on without one that has not had its outcome."""
    commands = services.commands
    if agent.step_id is None or agent.has_left:
        return []
    choices: list[Choice] = []
    if agent.is_held:
        choices.append((RELEASE, lambda: commands.release(agent.id)))
    elif agent.status in (Status.PENDING, Status.SKIPPED) and agent.started_at is None:
        choices.append((HOLD, lambda: commands.hold(agent.id)))
    if not agent.status.settled or agent.status == Status.SKIPPED:
        choices.append((SKIP, lambda: commands.skip(agent.id)))
    return choices


def pausing(services: Services, agent: AgentView) -> list[Choice]:
    commands = services.commands
    if commands.can_pause(agent.run_id):
        return [(PAUSE, lambda: commands.pause(agent.run_id))]
    run = services.runs.by_id.get(agent.run_id)
    return [(RESUME, lambda: commands.resume(agent.run_id))] if run and run.pause else []


def sharing(services: Services, agent: AgentView) -> list[Choice]:
    return [(EXPORT, lambda: services.commands.export(agent.id)), copying("Copy ID", agent.id)]
