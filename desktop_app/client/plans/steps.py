"""A plan's steps: which remain, and the prompt that each gets."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.views import StepsView, StepView, UncoveredView, VerificationView
from desktop_app.domain.agents import Child
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.instructions import roles
from desktop_app.plans import PlanError, Step, steps_to_run
from desktop_app.plans.matching import digest
from desktop_app.plans.outline import left_out_in_words
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent
from desktop_app.store.runs import plans
from desktop_app.store.steps import holds
from desktop_app.store.steps.children import names_of, outline, parse, prompt, references_of

__all__ = ["digest", "outline", "parse"]


def latest_agents(plan_id: str, steps: Sequence[Step]) -> dict[str, Agent]:
    """Find the agent that last had each step as it now reads.

    Inserting a step shifts the IDs of others, so steps are matched by their text first.
    """
    latest = {(agent.step_id, agent.step_digest): agent for agent in queries.step_agents(plan_id)}
    digests = {step.id: digest(step) for step in steps} if latest else {}
    found = {step_id: latest.pop(key) for step_id, text in digests.items() if (key := (step_id, text)) in latest}
    moved: dict[str | None, list[Agent]] = {}
    for agent in sorted(latest.values(), key=lambda agent: agent.status == Status.COMPLETED):
        moved.setdefault(agent.step_digest, []).append(agent)
    for step_id, text in digests.items():
        if step_id not in found and moved.get(text):
            found[step_id] = moved[text].pop()
    return found


def completed(plan_id: str, steps: Sequence[Step]) -> set[str]:
    return {step_id for step_id, agent in latest_agents(plan_id, steps).items() if agent.status == Status.COMPLETED}


def remaining(plan_id: str, *, parallel: bool = False) -> list[str]:
    """List the IDs of the steps that run unless a person chooses others."""
    found = outline(plan_id, parallel=parallel).steps
    finished = completed(plan_id, found)
    return [step.id for step in found if not (step.done or step.optional or step.id in finished)]


def left_out(plan_id: str) -> str:
    """Say which text looks like work and is in no step. The sentence is empty if there is none."""
    try:
        return left_out_in_words(outline(plan_id).uncovered)
    except PlanError:
        return ""


def children(
    plan_id: str,
    workspace: Path,
    *,
    parallel: bool,
    chosen: Collection[str] | None = None,
    prompts: Mapping[str, str] | None = None,
    role: str = roles.WORKER,
    model: str | None = None,
) -> list[Child]:
    """Build the subagents for the chosen steps, or by default for those that remain."""
    found = outline(plan_id, parallel=parallel)
    steps = steps_to_run(found, remaining(plan_id, parallel=parallel) if chosen is None else chosen)
    names = names_of(steps)
    references = references_of(plans.get(plan_id), workspace)
    return [
        Child(
            name=names[step.id],
            prompt=(prompts or {}).get(step.id, "").strip() or prompt(step, plan_id, found.title, references),
            role=role,
            model=model,
            after=tuple(names[earlier] for earlier in step.after),
            step_id=step.id,
            step_digest=digest(step),
            step_text=step.text,
        )
        for step in steps
    ]


def role_and_model(plan_id: str) -> tuple[str, str | None]:
    """Return the role and model that were last approved for this plan's steps."""
    saved = plans.get(plan_id).launch_settings
    return saved.get("role") or roles.WORKER, saved.get("model")


@snapshot
def view(plan_id: str, *, parallel: bool = False) -> StepsView:
    plan = plans.get(plan_id)
    launches = queries.step_launches(plan_id)
    awaiting = [launch for launch in launches if launch.state == LaunchState.APPROVAL]
    launch_id = awaiting[-1].id if awaiting else None
    role, model = role_and_model(plan_id)
    try:
        found = outline(plan_id, parallel=parallel)
    except PlanError as error:
        return StepsView("none", (), (), str(error), launch_id, role, model)
    agents = latest_agents(plan_id, found.steps)
    matched = {agent.step_digest for agent in agents.values()}
    earlier = queries.step_agents(plan_id)
    outdated = {
        agent.step_id for agent in earlier if agent.status == Status.COMPLETED and agent.step_digest not in matched
    }
    references = references_of(plan, Path(plan.workspace) if plan.workspace else None)
    latest = next(reversed(launches), None)
    # A run that has followed this version knows its steps by their IDs, those that were skipped or reworded too.
    current = latest if latest and latest.plan_version == plan.version else None
    own = {
        agent.step_id: agent for agent in earlier if current and agent.run_id == current.run_id and not agent.removed
    }
    ahead = current if current and current.state in holds.BEFORE_AGENTS else None
    run_ids = {agent.run_id for agent in (*agents.values(), *own.values())}
    judged = {key: each for run_id in run_ids for key, each in verifications.latest_in_run(run_id).items()}

    def step_view(step: Step) -> StepView:
        agent = agents.get(step.id)
        done = step.done or (agent is not None and agent.status == Status.COMPLETED)
        changed = agent is None and step.id in outdated
        agent = agent or own.get(step.id)
        is_outdated = agent is not None and agent.reworded and not done
        waits_in = ahead.run_id if ahead and not done else None
        if agent and agent.status == Status.PENDING and agent.started_at is None:
            waits_in = agent.run_id
        return StepView(
            id=step.id,
            title=step.title,
            section=step.section,
            line=step.line,
            after=step.after,
            optional=step.optional,
            done=done,
            changed=changed and (agent is None or is_outdated),
            chosen=not done and not step.optional,
            prompt=prompt(step, plan_id, found.title, references),
            status=Status(agent.status).shown if agent and not is_outdated else None,
            agent_id=agent.id if agent else None,
            verification=reading.verification_view(agent, judged.get(agent.id)) if agent else VerificationView(),
            waits_in=waits_in,
            held=step.id in ahead.holds if ahead else bool(waits_in and agent and agent.held),
            last_line=step.last_line,
        )

    steps = tuple(map(step_view, found.steps))
    uncovered = tuple(UncoveredView(text.line, text.last_line, text.title, text.warning) for text in found.uncovered)
    return StepsView(found.format, steps, found.warnings, None, launch_id, role, model, uncovered)
