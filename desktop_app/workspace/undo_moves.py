"""Moves a run's branch for an undo that is recorded. Any client can finish one that a crash has cut off."""

from contextlib import suppress

from desktop_app.domain.statuses import UndoKind
from desktop_app.store.db.tables import Agent, Branch, Undo
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches
from desktop_app.store.runs import runs
from desktop_app.store.undo import records, undos
from desktop_app.store.undo.effects import Effects
from desktop_app.workspace import locations, stale_results
from desktop_app.workspace.git import GitError, RefMovedError, Repository
from desktop_app.workspace.git.plumbing import commits


def carry_out(
    branch: Branch, agent: Agent, kind: UndoKind, span: tuple[str, str], effects: Effects, path: str | None = None
) -> bool:
    """Move the branch from one commit to the other, with these effects. Return False if another moved it first."""
    old, new = span
    if old != new:
        locations.repository(branch).pin({"undo": new})
    undo = undos.record(agent, kind, path, old, new, effects)
    return undo is not None and _finish(branch, undo)


def finish_pending(branch: Branch) -> None:
    for undo in records.pending(branch.id):
        _finish(branch, undo)


def finish_pending_of(run_id: str) -> None:
    """Finish what a dead client left. If git cannot be reached now, a later client does."""
    with suppress(GitError):
        if branch := branches.of_run(runs.get(run_id)):
            finish_pending(branch)


def _finish(branch: Branch, undo: Undo) -> bool:
    repository = locations.repository(branch)
    if undo.old != undo.new:
        is_ours = undo.node == here()  # no other machine has its commits until the branch has moved
        try:
            if is_ours and not branch.discarded and not repository.is_checked_out(branch.ref):
                repository.move(branch.ref, undo.new, undo.old)
        except GitError as error:
            if not _has_landed(repository, branch, undo):
                undos.abandon(undo)
                if isinstance(error, RefMovedError):
                    return False
                raise
        if not _has_landed(repository, branch, undo):
            if is_ours:
                undos.abandon(undo)
            return False
        repository.pin({"tip": undo.new})
        if commits.has_same_files(repository.git, undo.new, branch.checked):
            branches.change(branch.id, checked=undo.new)
    undos.finish(undo)
    stale_results.withdraw(branch.id)  # what is put back may be missing from a later audit
    return True


def _has_landed(repository: Repository, branch: Branch, undo: Undo) -> bool:
    tip = repository.tip(branch.ref)
    git = repository.git
    return tip is not None and bool(commits.existing(git, [undo.new])) and commits.is_ancestor(git, undo.new, tip)
