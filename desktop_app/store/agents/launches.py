"""A launch's way from approval, through publication and fan-out, to its delivered results."""

import dataclasses
import graphlib
from collections.abc import Mapping, Sequence
from typing import Any

from desktop_app.domain.agents import Child, Lease, NewLaunch, new_id
from desktop_app.domain.asks import AskKind, AskState, AskSubject
from desktop_app.domain.outcomes import AskPerson, FanOut
from desktop_app.domain.statuses import LaunchKind, LaunchState, Status
from desktop_app.store import feed
from desktop_app.store.agents import asks, leases, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, transaction
from desktop_app.store.db.tables import CHAIN_RANGE, Agent, Ask, Dependency, Fork, Launch, Run
from desktop_app.store.feed import Kind


@transaction
def create(lease: Lease, new: NewLaunch) -> Launch:
    """Create a launch that needs no approval."""
    leases.hold(lease)
    return _insert(sql.get(Agent, lease.agent_id), new, LaunchState.PUBLISHING)


@transaction
def propose(lease: Lease, new: NewLaunch) -> None:
    """Create a launch, and have its parent wait for a person's approval."""
    transitions.park(lease, Status.BLOCKED)
    _ask_for_approval(_insert(sql.get(Agent, lease.agent_id), new, LaunchState.APPROVAL))


@transaction
def create_for_plan(root: Agent, plan_id: str | None, steps: Sequence[Child], *, ask: bool) -> str:
    """Give a new run the launch of a plan's steps, and return its ID."""
    new = NewLaunch(LaunchKind.PLAN, tuple(steps), plan_id=plan_id)
    launch = _insert(root, new, LaunchState.APPROVAL if ask else LaunchState.PUBLISHING)
    if ask:
        transitions.block_new_root(root)
        _ask_for_approval(launch)
    return launch.id


@transaction
def start_verifier(parent: Agent, verifier: Child, tools: Sequence[str]) -> str:
    """Create a verifier beneath an agent that this transaction has parked, and return its ID."""
    launch = _insert(parent, NewLaunch(LaunchKind.VERIFY, ()), LaunchState.RUNNING)
    order = FanOut(launch.id, {verifier.role: tuple(tools)}, {verifier.role: None})
    return create_children(parent, [verifier], order, judges=parent.id)[0]


@transaction
def start_orderer(root: Agent, orderer: Child, tools: Sequence[str], asked: Mapping[str, Any]) -> None:
    """Create an orderer. It runs on its root's machine, since the run may have no branch yet."""
    launch = _insert(root, NewLaunch(LaunchKind.ORDER, ()), LaunchState.RUNNING)
    sql.update(Launch, {"ordering": asked}, "id = ?", launch.id)
    order = FanOut(launch.id, {orderer.role: tuple(tools)}, {orderer.role: None})
    (orderer_id,) = create_children(root, [orderer], order, judges=root.id)
    sql.update(Agent, {"home": root.home}, "id = ?", orderer_id)


def _insert(parent: Agent, new: NewLaunch, state: LaunchState) -> Launch:
    if new.kind not in (LaunchKind.PLAN, LaunchKind.VERIFY, LaunchKind.ORDER):  # which do not count toward max_agents
        sql.run("UPDATE run SET agents_counted = agents_counted + ? WHERE id = ?", len(new.children), parent.run_id)
    launch_id = new_id()
    Launch.insert(
        id=launch_id,
        run_id=parent.run_id,
        parent_id=parent.id,
        kind=new.kind,
        turn=parent.turn,
        call_id=new.call_id,
        plan_id=new.plan_id,
        state=state,
        requested=[dataclasses.asdict(child) for child in new.children],
        fail_fast=new.fail_fast,
        detached=new.detached,
        created_at=now(),
    ).execute()
    feed.emit(Kind.LAUNCH, parent.run_id, parent.id)
    return get(launch_id)


def _ask_for_approval(launch: Launch) -> None:
    count = len(launch.requested)
    text = f"Launch {count} agent{'' if count == 1 else 's'}?"
    asks.add(launch.run_id, launch.parent_id, AskPerson(AskSubject.LAUNCH, launch.id, AskKind.LAUNCH, text))


def get(launch_id: str) -> Launch:
    return sql.get(Launch, launch_id)


def of_call(parent_id: str, call_id: str) -> Launch | None:
    return sql.first(Launch, "parent_id = ? AND call_id = ?", parent_id, call_id)


def of_plan(root_id: str) -> Launch | None:
    return sql.first(Launch, "parent_id = ? AND kind = ?", root_id, LaunchKind.PLAN)


def of_turn(parent: Agent, kind: LaunchKind) -> list[Launch]:
    """List the launches of one kind in an agent's current turn, oldest first."""
    return sql.select(
        Launch, "parent_id = ? AND kind = ? AND turn = ? ORDER BY created_at", parent.id, kind, parent.turn
    )


@transaction
def approve(launch_id: str, children: Sequence[Child]) -> None:
    requested = [dataclasses.asdict(child) for child in children]
    if _move(launch_id, LaunchState.APPROVAL, LaunchState.PUBLISHING):
        sql.update(Launch, {"requested": requested}, "id = ?", launch_id)
        asks.close(Ask.get(Ask.launch_id == launch_id), AskState.ALLOWED)


@transaction
def decline(launch_id: str, reason: str) -> None:
    if _move(launch_id, LaunchState.APPROVAL, LaunchState.DECLINED):
        sql.update(Launch, {"reason": reason}, "id = ?", launch_id)
        asks.close(Ask.get(Ask.launch_id == launch_id), AskState.DENIED, reason)
        _call_off(get(launch_id), f"The launch was declined. {reason}".strip())


@transaction
def cancel(launch_id: str, reason: str) -> int:
    """Remove a launch that has no children yet, or cancel those it has. Return how many agents it stopped."""
    launch = get(launch_id)
    if launch.state in (LaunchState.APPROVAL, LaunchState.PUBLISHING):
        _move(launch_id, LaunchState(launch.state), LaunchState.CANCELLED)
        for ask in Ask.select().where(Ask.launch_id == launch_id):
            asks.close(ask, AskState.WITHDRAWN)
        _call_off(launch, reason)
        return 0
    stopped = transitions.cancel([child.id for child in transitions.unsettled_children(launch_id)], reason)
    if _move(launch_id, LaunchState.RUNNING, LaunchState.CANCELLED) and launch.kind == LaunchKind.PLAN:
        transitions.cancel([launch.parent_id], reason)
    return stopped


def _call_off(launch: Launch, reason: str) -> None:
    if launch.kind == LaunchKind.PLAN:
        transitions.cancel([launch.parent_id], reason)
        return
    Run.update(agents_counted=Run.agents_counted - len(launch.requested)).where(Run.id == launch.run_id).execute()
    # A parent that is waiting for the Drive loses its runner, and the next one finds the launch gone.
    transitions.wake(Agent.get_by_id(launch.parent_id), Status.RUNNING)


@transaction
def note_publications(lease: Lease, launch_id: str, publications: Mapping[str, Any]) -> None:
    leases.hold(lease)
    if _move(launch_id, LaunchState.PUBLISHING, LaunchState.PUBLISHING):
        sql.update(Launch, {"publications": publications}, "id = ?", launch_id)


@transaction
def fan_out(lease: Lease, order: FanOut) -> None:
    """Create the children and park the parent. If the launch no longer stands, queue the parent again."""
    transitions.park(lease, Status.WAITING if start(lease, order) else Status.PENDING)


@transaction
def start(lease: Lease, order: FanOut) -> list[str]:
    """Create a launch's children, and return their IDs. There are none if the launch no longer stands."""
    leases.update(lease, {"deaths": 0})
    launch = get(order.launch_id)
    children = launch.children  # none, if an edit has taken every step out of its plan
    if not children or not _move(launch.id, LaunchState.PUBLISHING, LaunchState.RUNNING):
        return []
    model = launch.model or order.models[children[0].role]
    sql.update(Launch, {"requested": None, "holds": [], "model": model}, "id = ?", launch.id)
    child_ids = create_children(sql.get(Agent, lease.agent_id), children, order)
    if launch.kind == LaunchKind.PLAN:  # what earlier runs offered to do again is now this one's
        of_plan = "launch_id IN (SELECT id FROM launch WHERE plan_id = ?) AND reworded"
        for earlier in sql.select(Agent, of_plan, launch.plan_id):
            sql.update(Agent, {"reworded": False}, "id = ?", earlier.id)
            feed.emit(Kind.LAUNCH, earlier.run_id, earlier.id)
    for step_id in launch.holds:
        sql.update(Agent, {"held": True}, "launch_id = ? AND step_id = ?", launch.id, step_id)
    return child_ids


def has_detached(parent: Agent) -> bool:
    """Tell whether children may be merging into an agent's branch while it works."""
    return sql.exists(Launch, "parent_id = ? AND detached AND state = ?", parent.id, LaunchState.RUNNING)


def undelivered_detached(parent_id: str) -> list[Launch]:
    return sql.select(Launch, "parent_id = ? AND detached AND NOT delivered", parent_id)


@transaction
def close_detached(lease: Lease) -> list[str]:
    """Close the launches that an agent did not wait for. While they have unsettled children, return those instead."""
    open_launches = undelivered_detached(lease.agent_id)
    unsettled = [child.id for launch in open_launches for child in transitions.unsettled_children(launch.id)]
    for launch in [] if unsettled else open_launches:
        collect(lease, launch.id)
    return unsettled


def create_children(parent: Agent, children: Sequence[Child], order: FanOut, judges: str | None = None) -> list[str]:
    run = sql.get(Run, parent.run_id)
    created_at = now()
    ids = {child.name: new_id() for child in children}
    chains = _chain_lengths(children)
    rows = (
        {
            "id": ids[child.name],
            "run_id": run.id,
            "number": run.agents_created + position,
            "parent_id": parent.id,
            "launch_id": order.launch_id,
            "depth": parent.depth + 1,
            "name": child.name,
            "role": child.role,
            "tools": order.tools[child.role],
            "model": child.model or order.models[child.role],
            "effort": child.effort,
            "prompt": child.prompt,
            "step_id": child.step_id,
            "step_digest": child.step_digest,
            "step_text": child.step_text,
            "judges": judges,
            "status": Status.PENDING,
            "unmet": len(set(child.after)),
            # Deeper agents go first, so that begun work ends; then those with the longest chain behind them.
            "urgency": -(parent.depth * CHAIN_RANGE + chains[child.name]),
            "created_at": created_at,
        }
        for position, child in enumerate(children)
    )
    sql.insert_many(Agent, list(rows))
    links = ((ids[child.name], ids[name]) for child in children for name in dict.fromkeys(child.after))
    sql.insert_many(Dependency, [{"agent_id": later, "prerequisite_id": earlier} for later, earlier in links])
    forks = [
        {"agent_id": ids[child.name], "run_id": run.id, "source_id": ids[child.continues], "entry_id": 0}
        for child in children
        if child.continues is not None and child.continues in ids
    ]
    sql.insert_many(Fork, forks)
    Run.update(agents_created=run.agents_created + len(children)).where(Run.id == run.id).execute()
    return list(ids.values())


@transaction
def await_children(lease: Lease, launch_id: str) -> None:
    """Have a parent wait for a launch again, unless its children have all settled meanwhile."""
    transitions.park(lease, Status.WAITING if _is_under_way(launch_id) else Status.PENDING)


@transaction
def collect(lease: Lease, launch_id: str) -> list[Agent] | None:
    """Close a launch and return its children, in the transaction that stores their report.

    Return None if one of them has been reopened meanwhile.
    """
    leases.hold(lease)
    if _is_under_way(launch_id):
        return None
    for state in (LaunchState.PUBLISHING, LaunchState.RUNNING):  # the first, for a plan with no open step
        _move(launch_id, state, LaunchState.SETTLED)
    sql.update(Launch, {"delivered": True}, "id = ?", launch_id)
    return sql.select(Agent, "launch_id = ? ORDER BY number", launch_id, without=("prompt", "tools"))


def _is_under_way(launch_id: str) -> bool:
    return get(launch_id).state == LaunchState.RUNNING and transitions.unsettled_children(launch_id).exists()


def _move(launch_id: str, old: LaunchState, new: LaunchState) -> bool:
    if not sql.update(Launch, {"state": new}, "id = ? AND state = ?", launch_id, old):
        return False
    ((run_id, parent_id),) = sql.rows("SELECT run_id, parent_id FROM launch WHERE id = ?", launch_id)
    feed.emit(Kind.LAUNCH, run_id, parent_id)
    return True


def _chain_lengths(children: Sequence[Child]) -> dict[str, int]:
    after = {child.name: child.after for child in children}
    lengths = dict.fromkeys(after, 0)
    for name in reversed(list(graphlib.TopologicalSorter(after).static_order())):
        for earlier in after[name]:
            lengths[earlier] = max(lengths[earlier], lengths[name] + 1)
    return lengths
