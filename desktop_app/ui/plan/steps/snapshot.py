"""Everything that the Steps tab shows of a plan, read in one go. Reading parses the plan, so it can be slow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from desktop_app.client.plans import plan_views, steps
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.setup import roles
from desktop_app.client.views import (
    LaunchState,
    PlanView,
    Status,
    StepsView,
    StepView,
)
from desktop_app.common.errors import RetinueError


@dataclass(frozen=True, slots=True)
class Snapshot:
    plan_id: str
    version: int
    view: StepsView
    digests: Mapping[str, str]  # of each step's words, by its ID
    roles: tuple[str, ...]

    @property
    def is_done(self) -> bool:
        return bool(self.view.steps) and not any(step.chosen for step in self.view.steps)

    @property
    def running(self) -> bool:
        """A plan is running while agents have its steps, and there is then nothing to choose."""
        unsettled = any(step.status and not step.status.settled for step in self.view.steps)
        return unsettled and self.view.launch_id is None


def read_snapshot(session: Session, plan_id: str, parallel: bool) -> Snapshot:
    while True:
        plan = plan_views.plan(plan_id)
        view = steps.view(plan_id, parallel=parallel)
        digests = {} if view.error else _digests(plan_id, parallel)
        if plan_views.plan(plan_id).version == plan.version:  # else the two reads may have seen different texts
            break
    view = replace(view, steps=_with_live_status(session, plan, view.steps))
    return Snapshot(plan_id, plan.version, view, digests, roles.names(plan.workspace))


def _digests(plan_id: str, parallel: bool) -> dict[str, str]:
    try:
        return {step.id: steps.digest(step) for step in steps.outline(plan_id, parallel=parallel).steps}
    except RetinueError:  # a version with no readable steps has just arrived
        return {}


def _with_live_status(session: Session, plan: PlanView, stored: tuple[StepView, ...]) -> tuple[StepView, ...]:
    """Correct the stored statuses of steps.

    An approved step has no agent until publication ends, and one whose engine has gone is stored as running.
    """
    if plan.run_id is None:
        return stored
    launches = [launch for launch in reading.launches(plan.run_id) if launch.plan_id == plan.id]
    publishing = (launch for launch in launches if launch.state == LaunchState.PUBLISHING)
    approved = {child.step_id for launch in publishing for child in launch.requested}
    halted = any(run.pause and not run.busy for run in reading.conversations(session, plan.run_id))

    def corrected(step: StepView) -> StepView:
        if step.id in approved:
            return replace(step, status=Status.PENDING)
        return replace(step, status=Status.PAUSED) if halted and step.status == Status.RUNNING else step

    return tuple(map(corrected, stored))
