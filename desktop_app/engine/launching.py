"""Carries a launch on from wherever it stands: approval, publication, fan-out, report."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any

from desktop_app.domain.messages import Entry, EntryKind, ResultStatus
from desktop_app.domain.statuses import LaunchState, Publication, Status
from desktop_app.engine import launch_rules, limits
from desktop_app.engine.job import Job
from desktop_app.engine.reports import report
from desktop_app.store.agents import journal, launches, transitions
from desktop_app.store.db.database import now, transaction
from desktop_app.store.db.tables import Agent, Launch
from desktop_app.store.runs import plans
from desktop_app.tools.tool import LaunchRequest
from desktop_app.workspace.git import GitError

OWN_CALL = "retinue:"  # starts the ID of a launch that no model asked for
_NAMED_STEPS = 5


class WorkspaceError(GitError):
    """No answer to a call, since the model can do nothing about it."""


def begin(job: Job, call_id: str, request: LaunchRequest) -> Launch:
    job.reload_run()
    plan = plans.find(request.plan_id) if request.plan_id else None
    saved = plan.launch_settings if plan else {}
    children = launch_rules.checked(job, request.children, saved)
    ask = job.agent.parent_id is None and job.run.asks_to_launch and not saved.get("approved")

    @transaction
    def create() -> Launch:
        transitions.hold(job.lease)
        plan_id = plan.id if plan else None
        return launches.create(job.agent, call_id, children, plan_id=plan_id, fail_fast=request.fail_fast, ask=ask)

    return create()


async def carry_on(job: Job, launch: Launch) -> bool:
    """True once the report is stored and the agent has more to do."""
    if launch.state == LaunchState.APPROVAL:
        return False
    if launch.state == LaunchState.PUBLISHING:
        if not limits.may_act(job):
            return False
        if launch.requested:
            await _hand_over_files(job, launch)
            await _publish(job, launch)
        if launches.fan_out(job.lease, launch.id, job.kit, job.model):
            return False
    goes_on, stored = _deliver(job, launch.id)
    if stored is not None:
        job.conversation.add(stored)
    return goes_on


async def _hand_over_files(job: Job, launch: Launch) -> None:
    """Children start from their parent's files as they are now."""
    await job.end_servers()
    if job.branch is None or job.tree is None or not job.agent.writes:
        return
    try:
        with job.excused():
            await job.services.worktrees.save(job.branch, job.agent, job.tree, job.settings.copy_ or (), always=True)
    except GitError as error:
        raise WorkspaceError(str(error)) from error
    if launch.call_id is None:  # the root of a plan's steps has no use for it meanwhile
        job.free_worktree()


async def _publish(job: Job, launch: Launch) -> None:
    """Every plan that the parent owns, side by side. Whatever comes of it, the launch goes on."""
    owned = plans.owned_by(job.agent.id)
    if not owned:
        return
    publisher = job.services.publisher
    started = now()
    notes: dict[str, dict[str, Any]] = {}
    for plan in owned:
        there = plan.on_drive and plan.drive == publisher.address
        outcome = Publication.ALREADY if there else Publication.WAITING
        notes[plan.id] = {"version": plan.version, "outcome": outcome, "at": started, "seconds": None, "error": None}
        plans.request_publication(plan.id, publisher.address)
        if there:
            publisher.hurry(plan.id)
    launches.note_publications(job.lease, launch.id, notes)

    async def wait_for(plan_id: str) -> None:
        error = await publisher.created(plan_id, job.settings.publish_timeout)
        outcome = Publication.FAILED if error else Publication.PUBLISHED
        notes[plan_id] |= {"outcome": outcome, "seconds": now() - started, "error": error}
        notes[plan_id]["version"] = plans.get(plan_id).version
        launches.note_publications(job.lease, launch.id, notes)

    with job.excused():
        await asyncio.gather(*(wait_for(key) for key, note in notes.items() if note["outcome"] == Publication.WAITING))


@transaction
def _deliver(job: Job, launch_id: str) -> tuple[bool, Entry | None]:
    """Returns whether the agent goes on, and the report if one was stored."""
    children = launches.collect(job.lease, launch_id)
    if children is None:
        return False, None
    launch = launches.get(launch_id)
    text = report(children)
    if launch.state == LaunchState.DECLINED:
        text = f"The person declined this launch, so no agent was started. {launch.reason or ''}".strip()
    elif launch.state == LaunchState.CANCELLED:
        text = f"This launch was cancelled{'.' if children else ' before any agent was started.'}\n\n{text}".strip()
    if launch.call_id is not None and launch.call_id.startswith(OWN_CALL):
        return True, None
    if launch.call_id is not None:
        outcome = ResultStatus.OK if launch.state == LaunchState.SETTLED else ResultStatus.ERROR
        return True, journal.append(job.lease, Entry.result(text, call_id=launch.call_id, status=outcome))
    heading = "Retinue ran the plan's steps itself. Do not repeat those that completed.\n\n" if children else ""
    failure = _failure(children)
    detail = {"launch": launch_id} | ({} if failure else {"result": _success(len(children))})
    stored = journal.append(job.lease, Entry.of(EntryKind.NOTICE, heading + text or "No step was open.", detail=detail))
    if failure and not transitions.has_mail(job.agent.id):
        transitions.fail(job.lease, failure)
        return False, None
    return True, stored


def _success(steps: int) -> str:
    few = {0: "The plan has no open steps, so there was nothing to run.", 1: "The step completed."}
    return few.get(steps, f"All {steps} steps completed.")


def _failure(steps: Sequence[Agent]) -> str | None:
    counts = Counter(step.status for step in steps)
    if counts[Status.COMPLETED] == len(steps):
        return None
    causes = [step for step in steps if step.status not in (Status.COMPLETED, Status.SKIPPED)]
    named = [f"{step.step_id} {step.status}" for step in causes[:_NAMED_STEPS]]
    named += [f"{len(causes) - _NAMED_STEPS} more did not complete"] if len(causes) > _NAMED_STEPS else []
    named += [f"{counts[Status.SKIPPED]} skipped"] if counts[Status.SKIPPED] else []
    return f"{counts[Status.COMPLETED]} of {len(steps)} steps completed: {', '.join(named)}."
