"""Carries a launch on from wherever it stands: approval, publication, fan-out, report."""

import asyncio
from typing import Any

from desktop_app.domain.agents import NewLaunch
from desktop_app.domain.messages import Entry, EntryKind, ResultStatus
from desktop_app.domain.outcomes import (
    CONTINUE,
    AskToLaunch,
    AwaitChildren,
    FanOut,
    Outcome,
    Park,
)
from desktop_app.domain.statuses import LaunchKind, LaunchState, Publication
from desktop_app.engine import limits
from desktop_app.engine.job import Job
from desktop_app.engine.launches import rules
from desktop_app.engine.launches.reports import report
from desktop_app.instructions import roles
from desktop_app.plans.outline import left_out_in_words
from desktop_app.store.agents import journal, launches
from desktop_app.store.db.database import now, transaction
from desktop_app.store.db.tables import Launch
from desktop_app.store.runs import plans
from desktop_app.store.steps import notes, summary
from desktop_app.store.steps.children import outline
from desktop_app.tools.tool import LaunchRequest
from desktop_app.workspace.git import GitError


class WorkspaceError(GitError):
    """A git failure that pauses the run. It is not given to the model, which can do nothing about it."""


async def answer_call(job: Job, call_id: str, request: LaunchRequest) -> Outcome:
    """Create the launch that a model's call asks for, or find it again, and advance it."""
    if launch := launches.of_call(job.agent.id, call_id):
        return await advance(job, launch)
    job.reload_run()
    plan = plans.find(request.plan_id) if request.plan_id else None
    saved = plan.launch_settings if plan else {}
    children = tuple(rules.checked(job, request.children, saved))
    new = NewLaunch(LaunchKind.CALL, children, call_id, plan.id if plan else None, request.fail_fast, request.detached)
    if job.agent.parent_id is None and job.run.asks_to_launch and not saved.get("approved"):
        return Park(AskToLaunch(new))
    return await advance(job, launches.create(job.lease, new))


async def advance(job: Job, launch: Launch) -> Outcome:
    """Publish and fan out a launch that has not started, or store the report of one that has ended."""
    if launch.state == LaunchState.PUBLISHING and launch.requested:
        if park := limits.before_acting(job):
            return park
        await _hand_over_files(job, launch)
        await _publish(job, launch)
        if not launch.detached:
            return Park(_fan_out(job, launch))
        if started := _start_detached(job, launch, _fan_out(job, launch)):
            job.conversation.add(started)
        return CONTINUE
    is_delivered, stored = _deliver(job, launch.id)
    if stored is not None:
        job.conversation.add(stored)
    return CONTINUE if is_delivered else Park(AwaitChildren(launch.id))


def _fan_out(job: Job, launch: Launch) -> FanOut:
    """Work out each role's tools and model. A child never has a tool that its parent lacks."""
    job.reload_agent()
    roles = {child.role: job.kit.role(child.role) for child in launch.children}
    tools = {
        name: tuple(tool for tool in job.kit.tools_of(role) if tool in job.agent.tools) for name, role in roles.items()
    }
    models = {name: role.model_beside(job.model) or job.agent.model for name, role in roles.items()}
    return FanOut(launch.id, tools, models)


@transaction
def _start_detached(job: Job, launch: Launch, order: FanOut) -> Entry | None:
    """Create the children together with the call's result. Return None if the launch no longer stands."""
    child_ids = launches.start(job.lease, order)
    if not child_ids:
        return None
    lines = [f"- {child.name} (ID {child_id})" for child, child_id in zip(launch.children, child_ids, strict=True)]
    text = roles.prompt("detached", agents="\n".join(lines))
    return journal.append(job.lease, Entry.result(text, call_id=launch.call_id or ""))


async def _hand_over_files(job: Job, launch: Launch) -> None:
    """Save the parent's files, so that its children start from them as they are now."""
    await job.end_servers()
    if job.branch is None or job.tree_id is None or not job.agent.writes:
        return
    try:
        with job.excused():
            await job.services.worktrees.save(job.branch, job.agent.id, job.tree_id, job.copied, always=True)
    except GitError as error:
        raise WorkspaceError(str(error)) from error
    if launch.kind == LaunchKind.PLAN:  # whose root has no use for a worktree meanwhile
        job.free_worktree()


async def _publish(job: Job, launch: Launch) -> None:
    """Publish every plan that the parent owns, side by side. Whatever comes of it, the launch goes on."""
    owned = plans.owned_by(job.agent.id)
    if not owned:
        return
    publisher = job.services.publisher
    started = now()
    states: dict[str, dict[str, Any]] = {}
    for plan in owned:
        there = plan.on_drive and plan.drive == publisher.address
        outcome = Publication.ALREADY if there else Publication.WAITING
        states[plan.id] = {"version": plan.version, "outcome": outcome, "at": started, "seconds": None, "error": None}
        plans.request_publication(plan.id, publisher.address)
        if there:
            publisher.hurry(plan.id)
    launches.note_publications(job.lease, launch.id, states)

    async def wait_for(plan_id: str) -> None:
        error = await publisher.created(plan_id, job.settings.publish_timeout)
        outcome = Publication.FAILED if error else Publication.PUBLISHED
        states[plan_id] |= {"outcome": outcome, "seconds": now() - started, "error": error}
        states[plan_id]["version"] = plans.get(plan_id).version
        launches.note_publications(job.lease, launch.id, states)

    with job.excused():
        await asyncio.gather(*(wait_for(key) for key in states if states[key]["outcome"] == Publication.WAITING))


@transaction
def _deliver(job: Job, launch_id: str) -> tuple[bool, Entry | None]:
    """Close a launch and store its report. Return whether it was closed, and the report if it has one."""
    children = launches.collect(job.lease, launch_id)
    if children is None:
        return False, None
    children = [child for child in children if not child.has_left]
    launch = launches.get(launch_id)
    text = report(children)
    if launch.state == LaunchState.DECLINED:
        text = f"The person declined this launch, so no agent was started. {launch.reason or ''}".strip()
    elif launch.state == LaunchState.CANCELLED:
        text = f"This launch was cancelled{'.' if children else ' before any agent was started.'}\n\n{text}".strip()
    if launch.kind == LaunchKind.REPAIR:
        return True, None
    if launch.call_id is not None:
        status = ResultStatus.OK if launch.state == LaunchState.SETTLED else ResultStatus.ERROR
        return True, journal.append(job.lease, Entry.result(text, call_id=launch.call_id, status=status))
    heading = "Retinue ran the plan's steps itself. Do not repeat those that completed.\n\n" if children else ""
    text += "".join(f"\n\n# A note that the person gave the steps\n{note.text}" for note in notes.of_run(job.run.id))
    left_out = _left_out(launch)
    text += f"\n\n{left_out}" if left_out and text else ""
    ending = {kind: f"{words} {left_out}".rstrip() for kind, words in summary.of_steps(job.run.id, children).items()}
    notice = Entry.of(EntryKind.NOTICE, heading + text or "No step was open.", detail={"launch": launch_id, **ending})
    return True, journal.append(job.lease, notice)


def _left_out(launch: Launch) -> str:
    """Say which text of the plan looks like work and was in no step, so that the result does not pass for the whole."""
    texts = outline(launch.plan_id, version=launch.plan_version).uncovered if launch.plan_id else ()
    return left_out_in_words(texts)
