"""Forecasts a launch that awaits approval, as a person has set it up."""

from desktop_app.client.plans import order_views
from desktop_app.client.queries import forecasts
from desktop_app.client.queries.forecasts import Forecast, Step
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.session import Session
from desktop_app.domain.statuses import LaunchKind
from desktop_app.instructions import roles
from desktop_app.plans import PlanError
from desktop_app.store.agents import launches
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Launch


@snapshot
def of_choice(session: Session, launch_id: str, choice: LaunchChoice) -> Forecast | None:
    """Return None if nothing would run, or the launch has gone."""
    try:
        launch = launches.get(launch_id)
        if launch.kind == LaunchKind.PLAN and launch.plan_id:
            return _of_plan(session, launch, launch.plan_id, choice)
    except (PlanError, Launch.DoesNotExist):
        return None
    asked = {
        child.name: Step(child.after, choice.role or child.role, choice.model or child.model)
        for child in launch.children
    }
    return forecasts.of_steps(session, launch, asked)


def _of_plan(session: Session, launch: Launch, plan_id: str, choice: LaunchChoice) -> Forecast | None:
    order = order_views.of_choice(session, plan_id, choice.chosen, choice.parallel, choice.order)
    after = order.shown.arrangement.after
    role = choice.role or roles.WORKER
    graph = {step: Step(earlier, role, choice.models.get(step, choice.model)) for step, earlier in after.items()}
    return forecasts.of_steps(session, launch, graph, awaits_order=order.is_proposed and order.proposed is None)
