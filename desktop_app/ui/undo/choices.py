"""The entries for undoing, dropping and redoing, and when each is offered."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from desktop_app.client.queries import taken
from desktop_app.client.queries.taken import TakenView
from desktop_app.client.views import AgentView, Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Choice

if TYPE_CHECKING:
    from desktop_app.client.changes.diffs import FileDiff, Hunk
    from desktop_app.client.changes.reviewing import Review
    from desktop_app.ui.undo.flows import Flows

UNDO = "Undo…"
REDO = "Redo…"
PUT_BACK = "Put back"
DROP_FILE = "Drop this file's changes"
DROP_HUNK = "Drop this hunk"
_MOST_OFFERED = 8


def for_agent(services: Services, agent: AgentView) -> list[Choice]:
    return [*_for_step(services, agent), *dropped_from(services, agent.run_id, agent.id)]


def _for_step(services: Services, step: AgentView) -> list[Choice]:
    if step.parent_id is None or step.is_hidden or not step.status.settled:
        return []
    choices: list[Choice] = []
    is_completed = step.status == Status.COMPLETED
    if is_completed and not step.has_left:
        choices.append((REDO, redoing(services, step)))
    if step.parent_id != step.run_id or not _has_branch(services, step.run_id):
        return choices
    if step.verification.is_undone:
        own = [each for each in taken.of_run(step.run_id) if each.path is None and step.id in each.agent_ids]
        choices += [(PUT_BACK, _putting_back(services, step.run_id, each)) for each in own]
    elif is_completed and not step.verification.is_skipped:
        choices.append((UNDO, lambda: services.backend.start(_flows(services).undo(step))))
    return choices


def redoing(services: Services, step: AgentView) -> Callable[[], object]:
    return lambda: services.backend.start(_flows(services).redo(step))


def dropped_from(services: Services, run_id: str, agent_id: str) -> list[Choice]:
    """List the ways to put back what was dropped from an agent's work, or for a root, anything in its run."""
    if not _has_branch(services, run_id):
        return []
    found = [each for each in taken.of_run(run_id) if agent_id == run_id or (each.path and agent_id in each.agent_ids)]
    return [
        (f"{PUT_BACK} {formatting.menu_text(each.what, 60)}", _putting_back(services, run_id, each))
        for each in found[:_MOST_OFFERED]
    ]


def for_change(services: Services, review: "Review", file: "FileDiff", hunk: "Hunk | None" = None) -> list[Choice]:
    work = review.work
    if work is None or work.in_place or not (review.agent_id == review.run_id or work.merged):
        return []
    name = DROP_HUNK if hunk else DROP_FILE
    return [(name, lambda: services.backend.start(_flows(services).drop(review.agent_id, file, hunk)))]


def _putting_back(services: Services, run_id: str, gone: TakenView) -> Callable[[], object]:
    return lambda: services.backend.start(_flows(services).put_back(run_id, gone))


def _has_branch(services: Services, run_id: str) -> bool:
    run = services.runs.by_id.get(run_id)
    return run is not None and run.branch is not None


def _flows(services: Services) -> "Flows":
    from desktop_app.ui.undo.flows import Flows  # git's part is slow to load

    return Flows(services)
