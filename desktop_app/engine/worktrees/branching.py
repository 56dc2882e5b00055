"""The branch that a run works on, and the one that each agent's work goes to."""

from dataclasses import replace
from pathlib import Path

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.engine.job import Job
from desktop_app.store.db import sql
from desktop_app.store.db.database import then_closing
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import branches
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git import GitError, Repository, mirror
from desktop_app.workspace.git.filters import Filters


async def make_branch(job: Job) -> None:
    if job.branch is None:
        repository = await uninterrupted_thread(Repository.open, Path(job.run.workspace))
        if repository is None:
            return
        named = job.settings.remote if job.services.uses_remote else None
        remote = await uninterrupted_thread(mirror.remote_url, repository, named) if named else None
        earlier = branches.of_earlier_run(job.run.id)
        if earlier is not None and await uninterrupted_thread(then_closing, _is_to_be_continued, earlier, repository):
            await _continue(job, earlier, remote)
        else:
            await _create(job, replace(repository, branch_id=job.run.id), remote)
        job.reload_run()
    branch = job.branch
    is_new = branch is not None and branches.run_ids(branch.id) == [job.run.id]
    if branch and is_new and await uninterrupted_thread(locations.repository(branch).tip, branch.ref) is None:
        await job.services.worktrees.move(branch, branch.ref, branch.start, None)


def _is_to_be_continued(branch: Branch, repository: Repository) -> bool:
    if not branch.discarded and Repository.from_record(branch.repository) == repository:
        free_worktrees.save_all_edits(branch)
    return run_branch.has_unapplied_work(branch, repository)


async def _continue(job: Job, branch: Branch, remote: str | None) -> None:
    if job.run.included:
        taken = await uninterrupted_thread(then_closing, run_branch.take_in, branch, job.run.included, job.copied)
        if taken.conflicts:
            raise GitError(
                f"The files that you included could not join {branch.name}, since your changes conflict with its "
                f"work in {', '.join(taken.conflicts)}. Apply the earlier run first, then resume."
            )
    if remote and not branch.remote:
        await _put_on_remote(branch, remote)
    branches.join(job.lease, branch.id)


async def _create(job: Job, repository: Repository, remote: str | None) -> None:
    start = await uninterrupted_thread(run_branch.start, repository, job.run.included, job.copied)
    filters = (await uninterrupted_thread(Filters, repository)).names
    async with job.services.worktrees.lock("naming"):
        taken = await uninterrupted_thread(mirror.branch_names, repository, remote) if remote else []
        name = await uninterrupted_thread(repository.free_branch_name, job.agent.name, {*taken, *branches.names()})
        branches.create(job.lease, repository.to_record(), name, start, filters, remote)


async def _put_on_remote(branch: Branch, remote: str) -> None:
    tip = await uninterrupted_thread(locations.repository(branch).tip, branch.ref)
    shared = locations.repository(sql.changed(branch, remote=remote))
    await uninterrupted_thread(shared.move, branch.ref, tip or branch.start, None)
    branches.change(branch.id, remote=remote)
