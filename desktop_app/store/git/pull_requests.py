"""The ordinary branches that were made of a run's, with their commits and pull requests."""

from collections.abc import Iterable
from typing import NamedTuple

from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import PullRequest
from desktop_app.store.git import branches


class Made(NamedTuple):
    """A commit that was made for an ordinary branch."""

    commit: str
    key: str  # a digest of its parent, its change and its message, by which it is found and not made again
    base: str  # the user's commit that the branch starts from
    draft: str  # the same work before any hook or person changed it
    sources: list[str]  # the commits of the run's branch that it stands for


@snapshot
def of_branch(branch_id: str) -> list[PullRequest]:
    """List those of every run that shares this branch, newest first."""
    query = PullRequest.select().where(PullRequest.run_id.in_(branches.run_ids(branch_id)))
    return list(query.order_by(PullRequest.id.desc()))


def find(branch_id: str, name: str) -> PullRequest | None:
    return next((row for row in of_branch(branch_id) if row.branch == name), None)


def get(branch_id: str, name: str) -> PullRequest:
    row = find(branch_id, name)
    assert row is not None
    return row


def made_for(row: PullRequest | None) -> list[Made]:
    return [Made(*each) for each in row.made] if row else []


@transaction
def note_commit(branch_id: str, run_id: str, name: str, made: Made) -> None:
    """Record a commit as Retinue's, before the branch moves to it."""
    row = find(branch_id, name)
    if row is None:
        PullRequest.insert(run_id=run_id, branch=name, commit=made.commit, made=[made]).execute()
    else:
        PullRequest.update(commit=made.commit, made=[*row.made, made]).where(PullRequest.id == row.id).execute()


@transaction
def note_push(row: PullRequest, tip: str | None) -> None:
    """Record a push before it begins. From then on the branch is only added to."""
    PullRequest.update(pushed=tip).where(PullRequest.id == row.id).execute()


@transaction
def note_address(branch_id: str, name: str, url: str) -> None:
    PullRequest.update(url=url).where(PullRequest.id == get(branch_id, name).id).execute()
    branches.announce(branch_id)


@transaction
def note_answered(row: PullRequest, keys: Iterable[str]) -> None:
    PullRequest.update(answered=sorted({*row.answered, *keys})).where(PullRequest.id == row.id).execute()
