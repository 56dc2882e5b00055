"""Everything that the Steps tab shows of a plan, read in one go. Reading parses the plan, so it can be slow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from desktop_app.client import plans, reading, steps
from desktop_app.client.session import Session
from desktop_app.client.views import Status, StepsView
from desktop_app.errors import RetinueError


@dataclass(frozen=True, slots=True)
class Snapshot:
    plan_id: str
    version: int
    view: StepsView
    digests: Mapping[str, str]  # of each step's words, by its ID

    @property
    def running(self) -> bool:
        """Whether agents have these steps now, so that there is nothing to choose."""
        unsettled = any(step.status and not step.status.settled for step in self.view.steps)
        return unsettled and self.view.launch_id is None


def read_snapshot(session: Session, plan_id: str, parallel: bool) -> Snapshot:
    while True:
        plan, view = plans.plan(plan_id), steps.view(plan_id, parallel=parallel)
        digests = {} if view.error else _digests(plan_id, parallel)
        if plans.plan(plan_id).version == plan.version:  # else the two reads may have seen different texts
            break
    if any(step.status == Status.RUNNING for step in view.steps) and not _is_busy(session, plan.run_id):
        halted = (replace(step, status=Status.PAUSED) if step.status == Status.RUNNING else step for step in view.steps)
        view = replace(view, steps=tuple(halted))
    return Snapshot(plan_id, plan.version, view, digests)


def _digests(plan_id: str, parallel: bool) -> dict[str, str]:
    try:
        return {step.id: steps.digest(step) for step in steps.outline(plan_id, parallel=parallel).steps}
    except RetinueError:  # a version with no readable steps has just arrived
        return {}


def _is_busy(session: Session, run_id: str | None) -> bool:
    """A step whose engine has gone is still stored as running."""
    return not any(run.pause and not run.busy for run in reading.conversations(session, run_id)) if run_id else True
