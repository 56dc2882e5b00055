"""What a model may launch."""

import dataclasses
import graphlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import check_model
from desktop_app.domain.agents import Child
from desktop_app.engine.job import Job
from desktop_app.instructions import roles


def checked(job: Job, children: Sequence[Child], saved: Mapping[str, Any]) -> list[Child]:
    """Check a launch, and return its children with a plan's saved launch settings where the call left them out."""
    settings = job.settings
    if not children:
        raise RetinueError("The list of agents is empty.")
    if job.agent.depth >= settings.max_depth:
        raise RetinueError(
            f"Subagents here would be deeper than max_depth, {settings.max_depth}. Do the work yourself."
        )
    if len(children) > (left := settings.max_agents - job.run.agents_counted):
        raise RetinueError(f"The run's max_agents is {settings.max_agents}, which leaves room for {max(left, 0)} more.")
    _check_order(children)
    return [_completed(job, child, saved) for child in children]


def _check_order(children: Sequence[Child]) -> None:
    names = Counter(child.name for child in children)
    if repeated := [name for name, count in names.items() if count > 1]:
        raise RetinueError(f"Each agent needs its own name, and these are repeated: {', '.join(repeated)}.")
    if unknown := [name for child in children for name in child.after if name not in names]:
        raise RetinueError(f"`after` names agents that are not in this launch: {', '.join(unknown)}.")
    try:
        graphlib.TopologicalSorter({child.name: child.after for child in children}).prepare()
    except graphlib.CycleError as cycle:
        raise RetinueError(f"`after` forms a cycle: {' -> '.join(cycle.args[1])}.") from None


def _completed(job: Job, child: Child, saved: Mapping[str, Any]) -> Child:
    if not child.name or not child.prompt.strip():
        raise RetinueError("Every agent needs a name and a prompt.")
    role = job.kit.role(child.role or saved.get("role") or roles.WORKER).name
    job.rights.check_launch(role)
    try:
        model = check_model(child.model) if child.model else saved.get("model")
    except ValueError:
        raise RetinueError(f"The model {child.model} is not of the form PROVIDER:NAME. Leave it out.") from None
    return dataclasses.replace(child, role=role, model=model)
