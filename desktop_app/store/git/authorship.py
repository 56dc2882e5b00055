"""Which commits are a run's own, and which of its applies can be taken back."""

from collections.abc import Collection, Iterable
from typing import Unpack

from desktop_app.store.db.database import grouped_transaction, snapshot, transaction
from desktop_app.store.db.tables import Application, Branch, MergeRequest, RunCommit
from desktop_app.store.git import branches


@grouped_transaction
def note_commits(run_id: str, commits: Iterable[str]) -> None:
    """Record commits as a run's, before a branch moves to them. Any other is a person's, and is never discarded."""
    for commit in commits:
        RunCommit.insert(run_id=run_id, commit=commit).execute()


@snapshot
def commits_of(run_ids: Collection[str]) -> set[str]:
    merged = MergeRequest.select(MergeRequest.new).where(
        MergeRequest.run_id.in_(list(run_ids)), MergeRequest.new != MergeRequest.old
    )
    noted = RunCommit.select(RunCommit.commit).where(RunCommit.run_id.in_(list(run_ids)))
    return {merge.new for merge in merged} | {row.commit for row in noted}


@snapshot
def has_noted(run_id: str) -> bool:
    return RunCommit.select().where(RunCommit.run_id == run_id).exists()


@transaction
def note_application(branch: Branch, tip: str, before: str, after: str) -> None:
    """Make the applied tip the base of the next apply."""
    if not Application.select().where(Application.branch_id == branch.id, Application.after == after).exists():
        Application.insert(branch_id=branch.id, base=branch.base, before=before, after=after).execute()
    branches.change(branch.id, base=tip)


@snapshot
def applications(branch_id: str) -> list[Application]:
    """List a branch's applies that stand, oldest first."""
    return list(Application.select().where(Application.branch_id == branch_id).order_by(Application.id))


@transaction
def drop_application(application: Application, **branch_changes: Unpack[branches.BranchFields]) -> None:
    Application.delete().where(Application.id == application.id).execute()
    branches.change(application.branch_id, **branch_changes)
