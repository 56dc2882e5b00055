"""Views of stored plans. It needs no plan reader, which is slow to load."""

from pathlib import Path

from desktop_app.client.views import LaunchKind, PlanView
from desktop_app.store.agents import queries
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Plan
from desktop_app.store.runs import plans


@snapshot
def every_plan() -> list[PlanView]:
    """List every plan, newest first."""
    return [_view(plan) for plan in reversed(plans.every_plan())]


@snapshot
def owned_by(agent_id: str) -> list[PlanView]:
    return [_view(plan) for plan in plans.owned_by(agent_id)]


@snapshot
def plan(plan_id: str) -> PlanView:
    return _view(plans.get(plan_id))


def exists(plan_id: str) -> bool:
    return plans.find(plan_id) is not None


@snapshot
def run_by(run_id: str) -> PlanView | None:
    """Find the plan whose steps a run carries out."""
    launches = [launch for launch in queries.launches_of(run_id) if launch.kind == LaunchKind.PLAN]
    return next((plan(launch.plan_id) for launch in launches if launch.plan_id), None)


def _view(stored: Plan) -> PlanView:
    owner = queries.agent(stored.owner_id) if stored.owner_id else None
    return PlanView(
        id=stored.id,
        title=stored.title,
        version=stored.version,
        state=plans.state(stored),
        error=stored.error,
        owner_id=stored.owner_id,
        run_id=owner.run_id if owner else None,
        source=Path(stored.source) if stored.source else None,
        workspace=Path(stored.workspace) if stored.workspace else None,
        publishing_since=stored.publishing_since,
        publish_seconds=stored.publish_seconds,
        updated_at=stored.updated_at,
    )
