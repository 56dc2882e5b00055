"""The merge queue's order, and the record of each merge."""

from collections.abc import Collection, Sequence
from typing import Any

from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import Entry
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.store import feed
from desktop_app.store.agents import journal, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Launch, Merge
from desktop_app.store.feed import Kind
from desktop_app.store.git import branches


@transaction
def enter_queue(lease: Lease, ref: str) -> None:
    feed.emit(Kind.MERGE, lease.run_id, lease.agent_id)
    transitions.hold(lease, merging=True, merge_into=ref, merge_place=feed.latest())


def first_in_queue(ref: str) -> str | None:
    """The ID of the one agent, on any machine, that may merge into this ref now."""
    queued = "status = 'running' AND merging AND merge_into = ? ORDER BY merge_place LIMIT 1"
    return next((agent_id for (agent_id,) in sql.rows(f"SELECT id FROM agent WHERE {queued}", ref)), None)


@transaction
def send_back(lease: Lease, notice: Entry, **changes: Any) -> None:
    """The agent needs a slot again to mend its work."""
    transitions.hold(lease)
    transitions.hold(lease, returns=sql.get(Agent, lease.agent_id).returns + 1, **changes)
    journal.append(lease, notice)
    transitions.park(lease, Status.PENDING)


@transaction
def record(lease: Lease, branch_id: str, ref: str, old: str, new: str, source: str, result: str) -> Merge | None:
    """None if a person's message came first, which the agent must take instead."""
    if transitions.has_mail(lease.agent_id):
        transitions.park(lease, Status.PENDING)
        return None
    transitions.hold(lease)
    return Merge.create(
        branch_id=branch_id, agent_id=lease.agent_id, ref=ref, old=old, new=new, source=source, result=result
    )


@transaction
def finish(merge: Merge) -> None:
    if not Merge.update(done=True, result=None).where(Merge.id == merge.id, ~Merge.done).execute():
        return
    agent = Agent.get_by_id(merge.agent_id)
    if agent.check_passed and merge.ref == branches.get(merge.branch_id).ref:
        branches.change(merge.branch_id, checked=merge.new)
    branches.change_agent(agent, branch=None, origin=None, conflicts=[])
    transitions.complete_merged(agent, merge.result or "")


@transaction
def abandon(merge: Merge) -> None:
    """Its ref was moved by someone else first. A cancel that the record had held off takes effect."""
    Merge.delete().where(Merge.id == merge.id).execute()
    agent = Agent.get_by_id(merge.agent_id)
    if agent.launch_id and Launch.get_by_id(agent.launch_id).state == LaunchState.CANCELLED:
        transitions.cancel([agent.id], "Its launch was cancelled.")


@snapshot
def unfinished() -> list[Merge]:
    return list(Merge.select().where(Merge.done.in_([False])).order_by(Merge.id))


@snapshot
def authors(branch_id: str, commits: Sequence[str]) -> dict[str, Agent]:
    """The agents whose merges made these commits."""
    wanted = set(commits)
    merges = [merge for merge in Merge.select().where(Merge.branch_id == branch_id) if merge.new in wanted]
    merged = Merge.select(Merge.agent_id).where(Merge.branch_id == branch_id)
    agents = {agent.id: agent for agent in Agent.select(Agent.id, Agent.name).where(Agent.id.in_(merged))}
    return {merge.new: agents[merge.agent_id] for merge in merges if merge.new != merge.old}


@snapshot
def made_by(agent_ids: Collection[str]) -> list[Merge]:
    return list(Merge.select().where(Merge.agent_id.in_(list(agent_ids)), Merge.done).order_by(Merge.id))


@snapshot
def made_on(branch_id: str, ref: str) -> list[Merge]:
    return list(Merge.select().where(Merge.branch_id == branch_id, Merge.ref == ref, Merge.done).order_by(Merge.id))
