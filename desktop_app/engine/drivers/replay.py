"""Puts a step's earlier work back through the merge queue, with no model, after a step before it was redone."""

from collections.abc import Sequence

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import Outcome, Park, Requeue, Submit
from desktop_app.domain.verification import ChangedFile
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import preparation
from desktop_app.store.git import authorship
from desktop_app.store.undo import replays
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.merge import merging, undoing
from desktop_app.workspace.git.plumbing import gc


class ReplayDriver:
    def drives(self, job: Job) -> bool:
        return job.agent.replay is not None

    async def step(self, job: Job) -> Outcome:
        agent = job.agent
        branch = job.branch
        assert branch is not None
        target = locations.target_ref(branch, agent)
        if agent.branch is None:
            job.show("Putting its earlier work back.")
            await preparation.require_files(job)
            onto = await job.services.worktrees.tip(branch, target)
            name = locations.new_branch_name(branch, agent)
            repository = locations.repository(branch)
            made = await uninterrupted_thread(_replay, repository, agent.replay["reverts"], onto, name, agent.name)
            if made is None:
                replays.give_up(job.lease, branch.id)
                return Park(Requeue())
            changes = await uninterrupted_thread(repository.changes, onto, made[-1])
            authorship.note_commits(agent.run_id, made[1:])
            files = [ChangedFile(file.path, file.added, file.removed) for file in changes]
            replays.keep(job.lease, name, onto, made[-1], files)
        return Park(Submit(branch.id, target, agent.replay["result"] or ""))


def _replay(repository: Repository, reverts: Sequence[str], onto: str, name: str, message: str) -> list[str] | None:
    """Make a branch on `onto` with what these commits took out. Return its commits, or None on a conflict."""
    line = [onto]
    with gc.paused(repository):
        for revert in reverts:
            picked = merging.pick(repository, revert, undoing.parent(repository.git, revert), line[-1], message)
            if picked.conflicts:
                return None
            line += [picked.commit] * (picked.commit != line[-1])
        ref = f"refs/heads/{name}"
        repository.move(ref, line[-1], repository.tip(ref))  # a crash may have left one
    return line
