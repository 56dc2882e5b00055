"""Where a run's branches, worktrees and scratch files are. Calls into git block."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from desktop_app import paths
from desktop_app.store import merges, trees
from desktop_app.store.node import here
from desktop_app.store.tables import Agent, Branch, Tree
from desktop_app.workspace.git import Repository, Worktree, disk
from desktop_app.workspace.git.mirror import Mirror, clone_at
from desktop_app.workspace.git.registration import short_digest


def repository(branch: Branch) -> Repository:
    """The user's, or on another machine of a cluster with a remote, that machine's own clone."""
    users = Repository.from_record(branch.repository)
    if branch.remote is None:
        return users
    location = users if branch.node == here() else clone_at(_clone_folder(branch.remote), users.prefix, branch.start)
    return Mirror(**vars(location), url=branch.remote, branch_ref=branch.ref, branch_id=branch.id)


def _clone_folder(url: str) -> Path:
    return paths.data_folder() / "clones" / short_digest(url)


def worktree(branch: Branch, tree: Tree) -> Worktree:
    return Worktree(repository(branch), paths.data_folder() / "worktrees" / branch.id / tree.id)


def ref_of(branch: Branch, agent: Agent) -> str | None:
    if agent.parent_id is None:
        return branch.ref
    return f"refs/heads/{agent.branch}" if agent.branch else None


def new_branch_name(branch: Branch, agent: Agent) -> str:
    return f"{branch.name}--{agent.id[:8]}" + (f"-{agent.turn}" if agent.turn > 1 else "")


def kept_ref(branch: Branch, agent: Agent) -> str:
    """Keeps a merged agent's own commits, and so its children's, from git's garbage collection."""
    return f"refs/retinue/{branch.id}/{agent.id}-{agent.turn}"


def all_refs(branch: Branch) -> list[str]:
    git = repository(branch)
    return [*git.refs(f"{branch.ref}--"), *git.refs(f"refs/retinue/{branch.id}/"), branch.ref]


def spans(branch: Branch, agent: Agent) -> list[tuple[str, str]]:
    """The pairs of commits between which an agent's work lies. A root's is the whole run's."""
    ref = ref_of(branch, agent)
    tip = agent.incoming or (repository(branch).tip(ref) if ref else None)
    start = branch.start if agent.parent_id is None else agent.origin
    merged = [(merge.old, merge.new) for merge in merges.made_by([agent.id])]
    return merged + ([(start, tip)] if start and tip else [])


def remove_free_trees(branch: Branch, keep: int = 0) -> None:
    spares = trees.condemn_free(branch.id, keep)
    remove_worktrees(branch, spares)
    for tree in spares:
        trees.forget(tree)


def remove_worktrees(branch: Branch, trees: Sequence[Tree]) -> None:
    """Side by side, since deleting is mostly waiting for the disk."""
    with ThreadPoolExecutor() as pool:
        list(pool.map(Worktree.remove, [worktree(branch, tree) for tree in trees]))


def scratch(run_id: str, *parts: str) -> Path:
    return paths.data_folder().joinpath("scratch", run_id, *parts)


def remove_scratch(run_id: str, *parts: str) -> None:
    with suppress(OSError):
        disk.delete(scratch(run_id, *parts))
