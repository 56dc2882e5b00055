"""Gives an agent files that it can work in. For a root, this first makes the run's branch and tries the project."""

from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread as blocking
from desktop_app.domain.messages import EntryKind
from desktop_app.engine import limits
from desktop_app.engine.calls import discovery
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import branching, project
from desktop_app.store.agents import journal, transitions
from desktop_app.store.engines.node import here
from desktop_app.workspace import locations


async def enter(job: Job) -> bool:
    """False when the agent has been parked or failed instead."""
    first = job.agent.parent_id is None and job.agent.writes and not job.run.prepared
    if job.is_away:
        await blocking(_require_files, job)
    if not limits.may_act(job):
        return False
    found = None
    if job.agent.parent_id is None and (found := await discovery.find(job)) is None:
        return False
    if first:
        project.take_remembered_settings(job)
    if job.agent.writes and not project.commands_approved(job):
        return False
    with job.excused():
        if first:
            await branching.make_branch(job)
        await _take_worktree(job)
        await _record_plain_folder(job)
    job.has_files = True
    if first and not await project.try_out(job):
        return False
    if not first and job.agent.writes and job.tree is not None and (failure := await project.make_usable(job)):
        transitions.queue_message(
            job.agent, EntryKind.NOTICE, f"The project's setup failed in your worktree:\n{failure}"
        )
    if found is not None:
        await discovery.equip(job, found)
    return True


def _require_files(job: Job) -> None:
    branch = job.branch
    there = Path(job.run.workspace).is_dir()
    if branch is not None and branch.remote is None:
        repository = locations.repository(branch)
        there = there and repository.git_dir.is_dir() and repository.tip(branch.ref) is not None
    if not there and not (branch and branch.remote):
        way_on = "Set remote to a git remote that every machine can reach" if branch else "Share that folder with it"
        lacks = f"{here()} has neither the workspace {job.run.workspace} nor a git remote to get its code from"
        raise RetinueError(f"{lacks}. {way_on}, then start the run again.")


async def _record_plain_folder(job: Job) -> None:
    if job.branch is None and job.agent.writes and not job.is_away:
        warning = await job.services.worktrees.recordings.begin(job.run)
        if warning and warning not in job.conversation.warnings:
            job.conversation.add(journal.warn(job.lease, warning))


async def _take_worktree(job: Job) -> None:
    branch = job.branch
    if branch is None:
        return
    job.show("Preparing its worktree." if job.agent.writes else "")
    owner = job.agent
    while not owner.writes and (parent := branching.parent_waiting_for(owner)):  # a reader sees its parent's
        owner = parent
    source = branching.target_ref(branch, owner)
    if owner is not job.agent and (owner.home or "") != here():  # on another machine, so the reader gets a copy
        owner, source = job.agent, locations.ref_of(branch, owner) or source
    job.tree = await job.services.worktrees.open(branch, owner, source, job.settings.copy_ or ())
    job.show()
