"""Worktrees that no agent holds. A person may edit one, so it is neither reused nor removed until that is saved."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from desktop_app.config.settings import Settings
from desktop_app.store.db.database import then_closing
from desktop_app.store.db.tables import Branch, Tree
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace import locations, stale_results
from desktop_app.workspace.git import RefMovedError, Repository
from desktop_app.workspace.git.merge import merging
from desktop_app.workspace.git.plumbing import commits, gc
from desktop_app.workspace.git.plumbing.program import exclusively, explaining
from desktop_app.workspace.git.worktrees import spares

_MESSAGE = "Your edits"


def save_edits(branch: Branch, tree_id: str, *, closing: bool = False) -> None:
    """Commit what a person has changed in a free worktree to the branch that its files came from.

    With `closing` the worktree is about to be reused or removed, so the edits cannot wait for a better time.
    """
    repository = locations.repository(branch)
    with explaining("save your edits"), exclusively(repository.private_dir / "locks" / f"edits-{tree_id}"):
        tree = trees.find(tree_id)
        if tree is None or tree.idle_commit is None:
            return
        saved = _save(branch, repository, tree, tree.idle_commit, closing)
        if closing or saved != tree.idle_commit:
            trees.note_idle(tree.id, None if closing else saved)


def save_all_edits(branch: Branch) -> None:
    """Save the edits in a branch's free worktrees. While agents are at work, only opened ones are looked at.

    An audit or a check that a person's changes have outdated is withdrawn.
    """
    is_in_use = branches.is_in_use(branch.id)
    for tree in trees.of_branch(branch.id):
        if tree.holder_id is None and (tree.opened or not is_in_use):
            save_edits(branch, tree.id)
    stale_results.withdraw(branch.id)


def remove(branch: Branch, *, keep_one: bool = False) -> None:
    """Remove the free worktrees. With `keep_one`, the one that was freed last stays, and any that a person opened."""
    condemned = trees.condemn_free(branch.id, keep_one)
    if not condemned:
        return
    copied = _copied(branch)
    with ThreadPoolExecutor(spares.MOST) as pool:  # each is mostly waiting for git
        list(pool.map(lambda tree: then_closing(_remove, branch, tree.id, copied), condemned))
    with explaining("remove a worktree"):
        spares.prune()


def _remove(branch: Branch, tree_id: str, copied: Sequence[str]) -> None:
    repository = locations.repository(branch)
    if repository.git_dir.is_dir():
        save_edits(branch, tree_id, closing=True)
    tree = trees.find(tree_id)
    if tree is None:
        return
    locations.worktree(branch, tree_id).remove(copied, rescue=tree.opened)
    if repository.git_dir.is_dir() and tree.opened:
        Repository.delete_refs(repository, [f"{repository.pin_prefix}edits/{tree_id}"])
    trees.forget(tree)


def _save(branch: Branch, repository: Repository, tree: Tree, idle: str, closing: bool) -> str:
    """Return the commit that the files now equal."""
    worktree = locations.worktree(branch, tree.id)
    copied = _copied(branch)
    if not worktree.is_complete():
        if not _holds_anything(worktree.path):
            return idle
        worktree.rebuild(idle)
    if not worktree.has_edits(copied):
        return idle
    trees.note_opened(tree.id)
    with gc.paused(repository):
        target = branch_with(branch, repository, idle)
        if repository.is_checked_out(target) and not closing:
            return idle
        edited = worktree.commit(idle, _MESSAGE, copied, move_head=False)
        if edited != idle:
            if not _add_to(repository, target, idle, edited):
                aside = locations.edits_prefix(branch) + edited[:8]
                repository.move(aside, edited, None)
            repository.pin({f"edits/{tree.id}": edited})
            branches.announce(branch.id)
    return edited


def branch_with(branch: Branch, repository: Repository, commit: str) -> str:
    """Find the branch of a failed agent that has this commit, unless the run's has. Otherwise give the run's."""
    tip = repository.tip(branch.ref)
    if tip and commits.is_ancestor(repository.git, commit, tip):
        return branch.ref
    others = repository.refs(f"{branch.ref}--").items()
    return next((ref for ref, end in others if commits.is_ancestor(repository.git, commit, end)), branch.ref)


def _add_to(repository: Repository, ref: str, old: str, new: str) -> bool:
    """Add a change to a branch. Return False if it conflicts, or the branch is gone or checked out."""
    while (tip := repository.tip(ref)) and not repository.is_checked_out(ref):
        picked = merging.Merged(new) if tip == old else merging.pick(repository, old, new, tip, _MESSAGE)
        if picked.conflicts:
            break
        try:
            repository.move(ref, picked.commit, tip)
        except RefMovedError:
            continue
        return True
    return False


def _copied(branch: Branch) -> Sequence[str]:
    """List the paths that any of the branch's runs has had copied into its worktrees."""
    settings = [Settings.of_run(runs.get(run_id).settings) for run_id in branches.run_ids(branch.id)]
    return sorted({path for each in settings for path in each.copy_ or ()})


def _holds_anything(folder: Path) -> bool:
    return not folder.is_symlink() and folder.is_dir() and any(folder.iterdir())
