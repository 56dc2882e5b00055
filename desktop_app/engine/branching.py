"""The branch that a run works on, and the one that each agent's work goes to."""

from pathlib import Path

from desktop_app.engine.job import Job
from desktop_app.store import branches, launches, queries
from desktop_app.store.node import here, in_cluster
from desktop_app.store.records import LaunchState
from desktop_app.store.tables import Agent, Branch
from desktop_app.threads import uninterrupted_thread as blocking
from desktop_app.workspace import places
from desktop_app.workspace.git import Repository, mirror


async def make_branch(job: Job) -> None:
    if job.branch is None:
        repository = await blocking(Repository.open, Path(job.run.workspace))
        if repository is None:
            return
        earlier = branches.of_earlier_run(job.run.id)
        named = job.settings.remote if in_cluster() else None
        remote = await blocking(mirror.remote_url, repository, named) if named else None
        if earlier is not None and await blocking(_has_unapplied_work, earlier, repository):
            if remote and not earlier.remote:
                await _put_on_remote(earlier, remote)
            branches.join(job.lease, earlier.id)
        else:
            start = await blocking(repository.snapshot, "Your uncommitted changes")
            async with job.services.worktrees.lock("naming"):
                taken = await blocking(mirror.branch_names, repository, remote) if remote else []
                name = await blocking(repository.free_branch_name, job.agent.name, {*taken, *branches.names()})
                branches.create(job.lease, repository.to_record(), name, start, remote)
        job.reload_run()
    if (branch := job.branch) and await blocking(places.repository(branch).tip, branch.ref) is None:
        await job.services.worktrees.move(branch, branch.ref, branch.start, None)


def parent_waiting_for(agent: Agent) -> Agent | None:
    if agent.parent_id and agent.launch_id and launches.get(agent.launch_id).state == LaunchState.RUNNING:
        return queries.agent(agent.parent_id)
    return None


def target_ref(branch: Branch, agent: Agent) -> str:
    """Where an agent's work goes: to its parent, or to the run's branch once its parent no longer waits for it."""
    parent = parent_waiting_for(agent)
    return (parent and places.ref_of(branch, parent)) or branch.ref


async def _put_on_remote(branch: Branch, remote: str) -> None:
    tip = await blocking(places.repository(branch).tip, branch.ref)
    branch.remote = remote
    await blocking(places.repository(branch).move, branch.ref, tip or branch.start, None)
    branches.change(branch.id, remote=remote)


def _has_unapplied_work(branch: Branch, repository: Repository) -> bool:
    if branch.discarded or branch.node != here() or Repository.from_record(branch.repository) != repository:
        return False
    if (tip := places.repository(branch).tip(branch.ref)) is None:
        return False
    head = repository.tip("HEAD")
    merged_by_hand = head is not None and repository.merge_base(head, tip) == tip
    return not merged_by_hand and bool(repository.changes(branch.base, tip))
