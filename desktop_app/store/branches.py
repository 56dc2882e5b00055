"""Runs' branches, who holds which worktree, and the record of merges."""

from collections.abc import Mapping, Sequence
from typing import Any

from peewee import fn

from desktop_app.store import events, journal, sql, transitions
from desktop_app.store.database import now, snapshot, transaction
from desktop_app.store.events import Kind
from desktop_app.store.node import here, on_this_machine
from desktop_app.store.records import UNSETTLED, Entry, EntryKind, LaunchState, Lease, Status, new_id
from desktop_app.store.tables import Agent, Branch, Launch, Merge, Message, Preparation, Run, Tree

REMOVAL = "removal"  # the holder of a worktree that is being deleted


@snapshot
def get(branch_id: str) -> Branch:
    return sql.get(Branch, branch_id)


def of_run(run: Run) -> Branch | None:
    return get(run.branch_id) if run.branch_id else None


@snapshot
def of_earlier_run(run_id: str) -> Branch | None:
    """The branch of the last run of the same plan's steps that had one."""
    steps = Launch.select(Launch.plan_id).where(Launch.run_id == run_id, Launch.call_id.is_null())
    same_plan = Launch.select(Launch.run_id).where(Launch.plan_id.in_(steps), Launch.call_id.is_null())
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
def create(lease: Lease, repository: Mapping[str, str], name: str, start: str, remote: str | None) -> None:
    branch_id, commits = new_id(), {"start": start, "base": start, "checked": start}
    Branch.insert(id=branch_id, repository=repository, name=name, node=here(), remote=remote, **commits).execute()
    join(lease, branch_id)


@transaction
def join(lease: Lease, branch_id: str) -> None:
    transitions.hold(lease)
    Run.update(branch_id=branch_id).where(Run.id == lease.run_id).execute()
    events.emit(Kind.BRANCH, lease.run_id, lease.agent_id)


@transaction
def change(branch_id: str, **changes: Any) -> None:
    Branch.update(**changes).where(Branch.id == branch_id).execute()
    for run_id in run_ids(branch_id):
        events.emit(Kind.BRANCH, run_id, run_id)


@transaction
def change_agent(agent: Agent, **changes: Any) -> None:
    """For the facts about an agent's files, which are also recorded after it has settled."""
    Agent.update(**changes).where(Agent.id == agent.id).execute()
    events.emit(Kind.BRANCH, agent.run_id, agent.id)
    for name, value in changes.items():
        setattr(agent, name, value)


@transaction
def notify(agent: Agent, text: str, **changes: Any) -> None:
    """Tell an agent what befell its files: once, even if the step is cut off and begun again."""
    if changes:
        change_agent(agent, **changes)
    if not Message.select().where(Message.agent_id == agent.id, Message.text == text).exists():
        transitions.queue_message(agent, EntryKind.NOTICE, text)


@snapshot
def tree_of(agent_id: str) -> Tree | None:
    return Tree.get_or_none(Tree.holder_id == agent_id, Tree.node == here())


def trees_elsewhere(agent_id: str) -> list[Tree]:
    """What an agent held on a machine that has left the cluster without handing it over."""
    return sql.select(Tree, "holder_id = ? AND node != ?", agent_id, here())


def held_trees() -> list[Tree]:
    return sql.select(Tree, "holder_id IN (SELECT id FROM agent) AND node = ?", here())


@snapshot
def trees(branch_id: str) -> list[Tree]:
    """Those on this machine."""
    return sql.select(Tree, "branch_id = ? AND node = ? ORDER BY freed_at DESC", branch_id, here())


@transaction
def take_tree(branch_id: str, agent_id: str) -> Tree:
    """The one that this agent holds, or else the one freed last, or else a new one."""
    if held := tree_of(agent_id):
        return held
    if (tree := next((tree for tree in trees(branch_id) if tree.holder_id is None), None)) is None:
        return Tree.create(id=new_id(), branch_id=branch_id, holder_id=agent_id, node=here())
    change_tree(tree, holder_id=agent_id, commit=None)
    return tree


@transaction
def change_tree(tree: Tree, **changes: Any) -> None:
    Tree.update(**changes).where(Tree.id == tree.id).execute()
    for name, value in changes.items():
        setattr(tree, name, value)


def free_tree(tree: Tree) -> None:
    change_tree(tree, holder_id=None, freed_at=now())


@transaction
def condemn_free_trees(branch_id: str, keep: int = 0) -> list[Tree]:
    """Take the free worktrees out of use, but for the `keep` freed last. Returns all that await removal."""
    for tree in [tree for tree in trees(branch_id) if tree.holder_id is None][keep:]:
        change_tree(tree, holder_id=REMOVAL)
    return [tree for tree in trees(branch_id) if tree.holder_id == REMOVAL]


@transaction
def forget_tree(tree: Tree) -> None:
    Tree.delete().where(Tree.id == tree.id).execute()


@snapshot
def settled_holders() -> list[str]:
    holding = "id IN (SELECT holder_id FROM tree WHERE node = ?)"
    holders = sql.rows(f"SELECT id FROM agent WHERE {holding} AND NOT {sql.IS_UNSETTLED}", here())
    return [agent_id for (agent_id,) in holders]


@snapshot
def roots_with_spare_trees() -> list[str]:
    """Of the branches that have more free worktrees here than are kept, or one whose removal was begun."""
    ours = Tree.select(Tree.branch_id).where(Tree.node == here())
    free = ours.where(Tree.holder_id.is_null())
    several = free.group_by(Tree.branch_id).having(fn.COUNT(Tree.id) > 1)
    unwanted = free.join(Branch, on=Branch.id == Tree.branch_id).where((Branch.node != here()) | Branch.discarded)
    spare = Run.branch_id.in_(several) | Run.branch_id.in_(unwanted)
    condemned = Run.branch_id.in_(ours.where(Tree.holder_id == REMOVAL))
    return [run.id for run in Run.select(Run.id).where(spare | condemned)]


@transaction
def enter_queue(lease: Lease, ref: str) -> None:
    events.emit(Kind.MERGE, lease.run_id, lease.agent_id)
    transitions.hold(lease, merging=True, merge_into=ref, merge_place=events.latest())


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
def record_merge(lease: Lease, branch_id: str, ref: str, old: str, new: str, result: str) -> Merge | None:
    """None if a person's message came first, which the agent must take instead."""
    if transitions.has_mail(lease.agent_id):
        transitions.park(lease, Status.PENDING)
        return None
    transitions.hold(lease)
    return Merge.create(branch_id=branch_id, agent_id=lease.agent_id, ref=ref, old=old, new=new, result=result)


@transaction
def finish_merge(merge: Merge) -> None:
    if not Merge.update(done=True, result=None).where(Merge.id == merge.id, ~Merge.done).execute():
        return
    agent = Agent.get_by_id(merge.agent_id)
    if agent.check_passed and merge.ref == get(merge.branch_id).ref:
        change(merge.branch_id, checked=merge.new)
    change_agent(agent, branch=None, origin=None, conflicts=[])
    transitions.complete_merged(agent, merge.result or "")


@transaction
def abandon_merge(merge: Merge) -> None:
    """Its ref was moved by someone else first. A cancel that the record had held off takes effect."""
    Merge.delete().where(Merge.id == merge.id).execute()
    agent = Agent.get_by_id(merge.agent_id)
    if agent.launch_id and Launch.get_by_id(agent.launch_id).state == LaunchState.CANCELLED:
        transitions.cancel([agent.id], "Its launch was cancelled.")


@snapshot
def unfinished_merges() -> list[Merge]:
    return list(Merge.select().where(Merge.done.in_([False])).order_by(Merge.id))


@snapshot
def merges_by(agent_id: str) -> list[Merge]:
    return list(Merge.select().where(Merge.agent_id == agent_id, Merge.done).order_by(Merge.id))


@snapshot
def authors(branch_id: str, commits: Sequence[str]) -> dict[str, Agent]:
    """The agents whose merges made these commits."""
    wanted = set(commits)
    merges = [merge for merge in Merge.select().where(Merge.branch_id == branch_id) if merge.new in wanted]
    merged = Merge.select(Merge.agent_id).where(Merge.branch_id == branch_id)
    agents = {agent.id: agent for agent in Agent.select(Agent.id, Agent.name).where(Agent.id.in_(merged))}
    return {merge.new: agents[merge.agent_id] for merge in merges if merge.new != merge.old}


@snapshot
def remembered(workspace: str) -> dict[str, Any] | None:
    row = Preparation.get_or_none(Preparation.workspace == on_this_machine(workspace))
    return row.settings if row else None


@transaction
def remember(workspace: str, settings: Mapping[str, Any]) -> None:
    workspace = on_this_machine(workspace)
    Preparation.delete().where(Preparation.workspace == workspace).execute()
    Preparation.insert(workspace=workspace, settings=settings).execute()
