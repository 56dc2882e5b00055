"""Gives an agent files that it can work in. For a root, this first makes the run's branch and tries the project."""

import sys
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import (
    Park,
    Stop,
)
from desktop_app.domain.statuses import LaunchState
from desktop_app.engine import limits
from desktop_app.engine.calls import discovery
from desktop_app.engine.job import Job
from desktop_app.engine.verification import verifier
from desktop_app.engine.worktrees import branching, forked, project, widening
from desktop_app.store.agents import journal, launches
from desktop_app.store.engines.node import here
from desktop_app.workspace import locations


async def prepare(job: Job) -> Stop | None:
    """Give an agent its files and tools. Return what stops it instead, if anything does."""
    await forked.begin(job)
    is_root = job.agent.parent_id is None
    is_first = is_root and job.agent.writes and not job.run.prepared
    await require_files(job)
    if park := limits.before_acting(job):
        return park
    found = await discovery.find(job) if is_root and not job.agent.is_splitter else None
    if isinstance(found, Park):
        return found
    if is_first:
        project.take_remembered_settings(job)
    needs_setup = job.agent.writes or "shell" in job.agent.tools
    if needs_setup and (stop := project.approve_commands(job)):
        return stop
    with job.excused():
        if is_first:
            await branching.make_branch(job)
        if not _only_fans_out(job, found):
            await _take_worktree(job)
            await widening.to_task(job)
        await _record_plain_folder(job)
    job.has_files = True
    if is_first and (stop := await project.try_out(job)):
        return stop
    if not is_first and needs_setup and job.tree_id and (failure := await project.make_usable(job)):
        journal.notify(job.lease, f"The project's setup failed in your worktree:\n{failure}")
    if found is not None:
        await discovery.store_tools(job, found)
    return None


def _only_fans_out(job: Job, found: discovery.Found | None) -> bool:
    """Tell whether this is a plan's root with nothing to try out, which would only keep its steps from a worktree."""
    settings = job.settings
    if found is None or found.wanted or job.run.prepared or settings.setup or settings.check or settings.copy_:
        return False
    launch = launches.of_plan(job.agent.id)
    return launch is not None and launch.state == LaunchState.PUBLISHING and bool(launch.requested)


def place_prompts(job: Job, *, is_confined: bool) -> list[str]:
    """Name the prompts that tell a writer where it works, and what git can do there."""
    if job.branch is None:
        return ["in_place"]
    return ["worktree", "own_git" if is_confined and sys.platform == "linux" else "shared_git"]


async def require_files(job: Job) -> None:
    """Raise if this is another machine than the root's, and it has no way to get the code."""
    if job.is_away:
        await uninterrupted_thread(_require_files, job)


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
        warning = await job.services.recordings.begin(job.run)
        if warning:
            job.warn(warning)


async def _take_worktree(job: Job) -> None:
    branch = job.branch
    if branch is None or (job.agent.is_orderer and not job.run.prepared):  # it began before the run was approved
        return
    job.show("Preparing its worktree." if job.agent.writes else "")
    if job.agent.is_verifier:
        job.tree_id = await verifier.open_worktree(job, branch)
        job.show()
        return
    owner = job.agent
    is_in_use = False
    while not owner.writes and (parent := locations.parent_waiting_for(owner)):  # a reader sees its parent's
        is_in_use = is_in_use or launches.get(owner.launch_id or "").detached
        owner = parent
    source = locations.target_ref(branch, owner)
    if owner is not job.agent and (is_in_use or (owner.home or "") != here()):  # so the reader gets a copy
        owner, source = job.agent, locations.ref_of(branch, owner) or source
    job.tree_id = await job.services.worktrees.open(branch, owner.id, source, job.copied)
    job.snapshot = None
    job.reload_agent()
    job.show()
