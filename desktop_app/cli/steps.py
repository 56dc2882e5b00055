"""How a command names a step: by its agent's ID, or by its run's ID and its own in the plan."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from desktop_app.client.queries import reading
from desktop_app.client.runs import holding

_Command = TypeVar("_Command", bound=Callable[..., Any])


def step_arguments(command: _Command) -> _Command:
    command = click.argument("step_id", metavar="[STEP]", required=False)(command)
    return click.argument("agent_id", metavar="ID")(command)


def resolve(agent_id: str, step_id: str | None) -> tuple[str, str]:
    """Return the IDs of the run and of the agent that were named."""
    agent_id = reading.resolve(agent_id)
    run_id = reading.run_id_of(agent_id)
    return run_id, agent_id if step_id is None else holding.find_step(run_id, step_id)
