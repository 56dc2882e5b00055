"""Runs' branches, and what a person chose for a workspace."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from desktop_app.domain.agents import Lease
from desktop_app.domain.statuses import UNSETTLED, LaunchKind
from desktop_app.store import feed
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Branch, Launch, Preparation, Run
from desktop_app.store.engines.node import here, on_this_machine
from desktop_app.store.feed import Kind


class BranchFields(TypedDict, total=False):
    start: str
    base: str
    checked: str | None
    discarded: bool
    remote: str
    untracked: Sequence[tuple[str, str | None]]


@snapshot
def get(branch_id: str) -> Branch:
    return sql.get(Branch, branch_id)


def of_run(run: Run) -> Branch | None:
    return get(run.branch_id) if run.branch_id else None


@snapshot
def of_earlier_run(run_id: str) -> Branch | None:
    """Find the branch of the last run of the same plan's steps that had one."""
    steps = Launch.select(Launch.plan_id).where(Launch.run_id == run_id, Launch.kind == LaunchKind.PLAN)
    same_plan = Launch.select(Launch.run_id).where(Launch.plan_id.in_(steps), Launch.kind == LaunchKind.PLAN)
    earlier = Run.select().where(Run.id.in_(same_plan), Run.id != run_id, Run.branch_id.is_null(False))
    run = earlier.order_by(Run.created_at.desc()).first()
    return of_run(run) if run else None


@snapshot
def names() -> set[str]:
    return {branch.name for branch in Branch.select(Branch.name).where(~Branch.discarded)}


@snapshot
def run_ids(branch_id: str) -> list[str]:
    return [run.id for run in Run.select(Run.id).where(Run.branch_id == branch_id)]


@snapshot
def is_in_use(branch_id: str) -> bool:
    return Agent.select().where(Agent.run_id.in_(run_ids(branch_id)), Agent.status.in_(UNSETTLED)).exists()


@transaction
def create(
    lease: Lease,
    repository: Mapping[str, str],
    name: str,
    start: tuple[str, str | None],
    filters: Sequence[str],
    remote: str | None,
) -> None:
    """Give a run a new branch, which has the run's ID. `start` is the user's tracked files, and their untracked."""
    commits = {"start": start[0], "base": start[0], "checked": start[0], "untracked": [start]}
    Branch.insert(
        id=lease.run_id, repository=repository, name=name, node=here(), remote=remote, filters=filters, **commits
    ).execute()
    join(lease, lease.run_id)


@transaction
def join(lease: Lease, branch_id: str) -> None:
    leases.hold(lease)
    Run.update(branch_id=branch_id).where(Run.id == lease.run_id).execute()
    feed.emit(Kind.BRANCH, lease.run_id, lease.agent_id)


@transaction
def change(branch_id: str, **changes: Unpack[BranchFields]) -> None:
    Branch.update(**changes).where(Branch.id == branch_id).execute()
    announce(branch_id)


@transaction
def announce(branch_id: str) -> None:
    """Tell clients that the branch has changed."""
    for run_id in run_ids(branch_id):
        feed.emit(Kind.BRANCH, run_id, run_id)


@snapshot
def remembered(workspace: str) -> dict[str, Any] | None:
    row = Preparation.get_or_none(Preparation.workspace == on_this_machine(workspace))
    return row.settings if row else None


@transaction
def remember(workspace: str, settings: Mapping[str, Any]) -> None:
    workspace = on_this_machine(workspace)
    Preparation.delete().where(Preparation.workspace == workspace).execute()
    Preparation.insert(workspace=workspace, settings=settings).execute()
