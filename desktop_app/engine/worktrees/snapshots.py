"""Commits an agent's files as they are at each reply, on no branch, so that work can start again from there."""

import logging
from collections.abc import Sequence

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.engine.job import Job, Snapshot
from desktop_app.workspace.git import GitError, Worktree
from desktop_app.workspace.git.plumbing import commits, gc
from desktop_app.workspace.git.plumbing.program import exclusively, explaining

log = logging.getLogger(__name__)

_PIN = "snapshots"


async def of_files(job: Job) -> str | None:
    """Return a commit of the agent's files, if it has a worktree. One is made only after a side effect."""
    tree = job.tree
    worktree = job.worktree
    if tree is None or tree.commit is None or worktree is None:
        return None
    if job.snapshot is not None:
        return job.snapshot.commit if job.snapshot.base == tree.commit else tree.commit
    commit = tree.commit
    if job.agent.writes and job.conversation.call_ids:
        try:
            async with job.services.worktrees.lock(job.agent.id):
                commit = await uninterrupted_thread(_commit, worktree, tree.commit, job.agent.name, job.copied)
        except GitError as error:  # saving its files meets the same error, and acts on it
            log.warning("Could not take a snapshot of the files of agent %s: %s", job.agent.id, error)
            return None
    job.snapshot = Snapshot(tree.commit, commit)
    return commit


def _commit(worktree: Worktree, base: str, message: str, copied: Sequence[str]) -> str:
    """Commit the files, and add that to the chain by which one ref holds all of a branch's snapshots."""
    repository = worktree.repository
    with gc.paused(repository):
        commit = worktree.commit(base, message, copied, move_head=False)
        if commit != base:
            with explaining("keep a commit"), exclusively(repository.private_dir / "locks" / _PIN):
                earlier = repository.tip(repository.pin_prefix + _PIN)
                parents = list(dict.fromkeys(filter(None, [earlier, commit])))
                repository.pin({_PIN: commits.commit_tree(repository.git, f"{commit}^{{tree}}", parents, "Snapshots")})
    return commit
