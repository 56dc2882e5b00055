"""The entries of the review's menus: for the run, a step, a file and a hunk. `review` is what is on screen."""

from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.client.changes.reviewing import Review
from desktop_app.client.views import AgentView
from desktop_app.ui.core.services import Services
from desktop_app.ui.forks import actions as forks
from desktop_app.ui.undo import choices as undo
from desktop_app.ui.widgets import Choice, copying


def for_run(services: Services, review: Review) -> list[list[Choice]]:
    """Give the groups that come first in the run's More menu."""
    return [undo.dropped_from(services, review.run_id, review.run_id)]


def for_step(services: Services, review: Review, step: AgentView) -> list[list[Choice]]:
    """Give the groups of a step's More menu."""
    opening: list[Choice] = [("Open its conversation", lambda: services.go_to.agent.emit(step.id))]
    return [opening, undo.for_agent(services, step), forks.choices(services, step, services.commands.window)]


def for_file(services: Services, review: Review, file: FileDiff) -> list[Choice]:
    copy = [copying("Copy the file's patch", f"{file.header}\n{file.text}")] if file.text else []
    return [*copy, *undo.for_change(services, review, file)]


def for_hunk(services: Services, review: Review, file: FileDiff, hunk: Hunk) -> list[Choice]:
    return [copying("Copy the hunk", "\n".join(hunk.lines)), *undo.for_change(services, review, file, hunk)]
