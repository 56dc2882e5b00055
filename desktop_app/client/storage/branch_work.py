"""What deleting runs does to the branch that they have, and to its worktrees. These calls run git."""

import contextlib
import time
from collections.abc import Sequence
from enum import Enum, auto

from desktop_app.client.changes import discarding
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Branch, Run, Tree
from desktop_app.store.engines import engine_lock
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import fork_refs, free_worktrees, locations
from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.worktrees import spares
from desktop_app.workspace.shipping import worktrees

_SAVING_SECONDS = 10


class Work(Enum):
    """What runs have left on their branch."""

    GONE = auto()  # it was discarded
    APPLIED = auto()  # the user's files have all of it
    UNAPPLIED = auto()
    SHARED = auto()  # with a run that stays
    CHECKED_OUT = auto()
    UNREADABLE = auto()  # the repository has moved, or git fails in it


def work_on(branch: Branch, going: Sequence[Run]) -> Work:
    if len(branches.run_ids(branch.id)) > len(going):
        return Work.SHARED
    try:
        git = locations.repository(branch)
        git.tip("HEAD")  # which fails if the repository is gone
        free_worktrees.save_all_edits(branch)
        if branch.discarded:
            return Work.GONE
        if any(map(git.is_checked_out, locations.all_refs(branch))):
            return Work.CHECKED_OUT
        tip = git.tip(branch.ref)
        has_more = _held(branch, going) or git.refs(f"{branch.ref}--") or (tip and git.changes(branch.base, tip))
    except (RetinueError, OSError):
        return Work.UNREADABLE
    return Work.UNAPPLIED if has_more else Work.APPLIED


def remove(branch: Branch, going: Sequence[Run], *, discard: bool) -> list[str]:
    """Remove what these runs, given newest first, have in their repository. Return the branches that stay."""
    _wait_for_saving(branch, going)
    work = work_on(branch, going)
    if work == Work.UNREADABLE:
        return [] if branch.discarded else [branch.name]
    if _held(branch, going) and not (discard and work == Work.UNAPPLIED):
        raise RetinueError(
            "Its agents' last changes are not on their branches yet. "
            "They are saved when the window or `retinue worker` next runs: try again then."
        )
    _secure_forks(going)
    if work == Work.SHARED:
        with contextlib.suppress(GitError):  # a repository that cannot be read is left as it is
            for run in going if discard else ():
                discarding.drop_side_branches(run, branch)
        return [] if branch.discarded else [branch.name]
    repository = locations.repository(branch)
    worktrees.reclaim(branch)
    if work == Work.APPLIED or (work == Work.UNAPPLIED and discard):
        for run in going:
            discarding.discard(run.id)
    elif work == Work.GONE:
        with contextlib.suppress(GitError):  # to finish a discard that was cut off; a branch in use just stays
            discarding.discard(going[0].id)
    free_worktrees.remove(branch)
    spares.drop_all(repository)  # which are former worktrees, with the files that agents left in them
    repository.delete_refs(repository.refs(f"refs/retinue/{branch.id}/"))
    discarding.release(branches.get(branch.id), keep_applies=False)
    with contextlib.suppress(OSError):
        locations.worktrees_folder(branch.id).rmdir()
    if work == Work.GONE:  # its name may be another run's by now
        return []
    left = [ref for ref in repository.refs(branch.ref) if ref == branch.ref or ref.startswith(f"{branch.ref}--")]
    return [ref.removeprefix("refs/heads/") for ref in left]


def _held(branch: Branch, going: Sequence[Run]) -> list[Tree]:
    """List the worktrees in which these runs' agents may have changes that no branch has."""
    lent = [tree for tree in trees.of_branch(branch.id) if tree.holder_id]
    holders = queries.agents([tree.holder_id for tree in lent if tree.holder_id])
    theirs = {agent.id for agent in holders.values() if agent.run_id in {run.id for run in going}}
    return [tree for tree in lent if tree.holder_id in theirs]


def _wait_for_saving(branch: Branch, going: Sequence[Run]) -> None:
    """Give an engine a moment to take its worktrees back from a run that has only just ended."""
    deadline = time.monotonic() + _SAVING_SECONDS
    while _held(branch, going) and engine_lock.is_held():
        if time.monotonic() > deadline:
            raise RetinueError("Its agents' last changes are still being saved to their branches: try again shortly.")
        time.sleep(0.05)


def _secure_forks(going: Sequence[Run]) -> None:
    """Make the refs of forks that have yet to start, since until then only their source's refs hold their files."""
    run_ids = {run.id for run in going}
    for fork in forked_runs.of_sources(run_ids):
        run = runs.find(fork.run_id)
        if run and run.branch_id and not run.prepared and not run.discarded and run.id not in run_ids:
            with contextlib.suppress(GitError):  # they are gone already, which the fork says when it starts
                fork_refs.make(fork, branches.get(run.branch_id))
