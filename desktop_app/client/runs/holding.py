"""Holding a run before a step, and releasing it."""

from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.steps import holds


@transaction
def hold(agent_id: str) -> None:
    """Keep a subagent from starting until it is released. Those that wait for it go on waiting."""
    agent = reading.require(agent_id)
    if agent.parent_id is None or agent.judges:
        raise RetinueError(f"{agent.name} is not a step. Name the step to hold the run before.")
    if not holds.hold(agent):
        raise RetinueError(f"{agent.name} is no longer waiting to start, so it cannot be held.")


@transaction
def release(session: Session, agent_id: str) -> None:
    """Release a held subagent, or for a root every hold of its run."""
    agent = reading.require(agent_id)
    for each in holds.held(agent.id) if agent.parent_id is None else [agent]:
        holds.release(each)
    launch = launches.of_plan(agent.id)
    if launch and launch.holds:
        holds.set_ahead(launch, ())
    session.follow(agent.run_id)


@transaction
def set_held(session: Session, run_id: str, step_id: str, held: bool) -> None:
    """Hold or release a step by its ID in the plan, which also works before the run has its agents."""
    launch = launches.of_plan(run_id)
    if launch is None or launch.state not in holds.BEFORE_AGENTS:
        agent_id = find_step(run_id, step_id)
        hold(agent_id) if held else release(session, agent_id)
        return
    from desktop_app.store.steps import children  # the plan reader is slow to load

    known = children.outline(launch.plan_id or "", version=launch.plan_version).steps
    if step_id not in {step.id for step in known}:
        raise RetinueError(f"The plan has no step {step_id}.")
    holds.set_ahead(launch, {*launch.holds, step_id} if held else {*launch.holds} - {step_id})


@snapshot
def find_step(run_id: str, step_id: str) -> str:
    """Find the ID of the agent that has a step in a run."""
    found = [step for step in queries.steps_of(run_id) if step.step_id == step_id and not step.removed]
    if not found:
        raise RetinueError(f"The run {run_id} has no agent for a step {step_id}.")
    return found[0].id


def is_at_rest(run_id: str) -> bool:
    """Tell whether a run can go no further until a step is released."""
    return holds.are_all_that_is_left(run_id)
