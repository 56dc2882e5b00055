"""Renaming, archiving and deleting runs."""

import contextlib
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from desktop_app.client.changes import discarding
from desktop_app.client.queries import reading
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import LaunchKind
from desktop_app.store.agents import queries
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs, search
from desktop_app.workspace import free_worktrees, locations
from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.plumbing import disk

_NAME_LENGTH = 200


class Work(Enum):
    """What a run has left in its repository."""

    NONE = auto()  # it has no branch
    APPLIED = auto()  # the user's files have all of it
    UNAPPLIED = auto()
    IN_USE = auto()  # another run has the same branch, or the user has it checked out
    UNREADABLE = auto()  # the repository has moved, or git fails in it


@dataclass(frozen=True, slots=True)
class Stakes:
    work: Work
    branch: str | None
    ran_steps: bool  # of a plan, whose progress comes from this run's results
    rescued: Path | None = None  # files that no commit could hold, which go with the run


@transaction
def rename(run_id: str, name: str) -> None:
    reading.require(run_id)
    name = " ".join(name.split())[:_NAME_LENGTH]
    if not name:
        raise RetinueError("A conversation needs a name.")
    runs.rename(run_id, name)


@transaction
def archive(run_id: str, archived: bool = True) -> None:
    reading.require(run_id)
    if archived and not runs.is_finished(run_id):
        raise RetinueError("This conversation has not ended: stop it before you archive it.")
    runs.configure(run_id, archived=archived)


def stakes(run_id: str) -> Stakes:
    """Find out what deleting this run would touch. It runs git."""
    _require_deletable(run_id)
    ran_steps = any(launch.kind == LaunchKind.PLAN for launch in queries.launches_of(run_id)) and queries.has_children(
        run_id
    )
    rescued = _own_rescue_folder(run_id)
    branch = _live_branch(run_id)
    if branch is None:
        return Stakes(Work.NONE, None, ran_steps, rescued)
    try:
        return Stakes(_work_on(branch), branch.name, ran_steps, rescued)
    except (RetinueError, OSError):
        return Stakes(Work.UNREADABLE, branch.name, ran_steps, rescued)


def _own_rescue_folder(run_id: str) -> Path | None:
    branch = branches.of_run(runs.get(run_id))
    if branch is None or branches.run_ids(branch.id) != [run_id]:
        return None
    folder = locations.rescue_folder(branch.id)
    return folder if folder.exists() else None


def delete(run_id: str, *, discard: bool = False) -> None:
    """Delete a run. Its git branches go only if the user's files have all their work, or with `discard`."""
    at_stake = stakes(run_id)
    branch = _live_branch(run_id)
    work = at_stake.work
    if branch is not None and work != Work.UNREADABLE:
        holders = queries.agents([tree.holder_id for tree in trees.of_branch(branch.id) if tree.holder_id])
        if any(agent.run_id == run_id for agent in holders.values()):
            raise RetinueError("Its agents' last changes are still being saved to their branches: try again shortly.")
        if work == Work.APPLIED or (work == Work.UNAPPLIED and discard):
            discarding.discard(run_id)
        elif branches.run_ids(branch.id) == [run_id]:
            free_worktrees.remove(branch)
    run = runs.get(run_id)
    with contextlib.suppress(GitError):  # a repository that cannot be read is left as it is
        if run.branch_id is None:
            locations.recording(run).forget()
        elif branches.run_ids(run.branch_id) == [run_id]:
            discarding.release(branches.get(run.branch_id), keep_applies=False)
    _delete_rows(run_id)
    if at_stake.rescued:  # one that was filled only now has not been asked about, so it stays
        disk.delete(at_stake.rescued)
    locations.remove_scratch(run_id)
    locations.remove_outside_home(run_id)
    search.forget_deleted()


@transaction
def _delete_rows(run_id: str) -> None:
    _require_deletable(run_id)
    runs.delete(run_id)


def _require_deletable(run_id: str) -> None:
    reading.require(run_id)
    if not runs.is_finished(run_id) and not runs.is_unstarted(run_id):
        raise RetinueError("This conversation has not ended: stop it before you delete it.")


def _live_branch(run_id: str) -> Branch | None:
    run = runs.get(run_id)
    return None if run.discarded else branches.of_run(run)


def _work_on(branch: Branch) -> Work:
    git = locations.repository(branch)
    free_worktrees.save_all_edits(branch)
    if len(branches.run_ids(branch.id)) > 1 or any(map(git.is_checked_out, locations.all_refs(branch))):
        return Work.IN_USE
    tip = git.tip(branch.ref)
    of_agents = git.refs(f"{branch.ref}--")
    return Work.UNAPPLIED if of_agents or (tip and git.changes(branch.base, tip)) else Work.APPLIED
