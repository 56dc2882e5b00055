"""Keeps agents from editing the steps of a plan that is being run, and so their own tasks and what is judged."""

import dataclasses
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import LaunchState
from desktop_app.plans import Outline, PlanError, Step
from desktop_app.store.agents import queries
from desktop_app.store.runs import plans, runs
from desktop_app.store.steps import children


def check_agents_edit(plan_id: str, agent_id: str, content: str) -> None:
    """Raise if this text changes a step that a run is working on. That run's own root acts for a person, and may."""
    started = [launch for launch in queries.step_launches(plan_id) if launch.state != LaunchState.APPROVAL]
    if all(launch.parent_id == agent_id or runs.is_finished(launch.run_id) for launch in started):
        return
    source = plans.get(plan_id).source
    try:
        before = _steps(children.outline(plan_id))
        is_same = before == _steps(children.parse(content, Path(source).name if source else "", False))
    except PlanError:
        is_same = False
    if not is_same:
        raise RetinueError(
            "This plan is being run, so only a person can change its steps, their introductions or their order. "
            "Say in your result what should change, or call give_up if your step cannot be done as it is written."
        )


def _steps(outline: Outline) -> list[Step]:
    return [dataclasses.replace(step, line=0) for step in outline.steps]
