"""A launch's way from approval, through publication and fan-out, to its delivered results."""

import dataclasses
import graphlib
from collections.abc import Mapping, Sequence
from typing import Any

from desktop_app.domain.agents import Child, Lease, new_id
from desktop_app.domain.asks import AskKind, AskState
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.store import feed
from desktop_app.store.agents import asks, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import CHAIN_RANGE, Agent, Ask, Dependency, Launch, Run
from desktop_app.store.feed import Kind
from desktop_app.store.runs.toolsets import Kit


@transaction
def create(
    parent: Agent, call_id: str | None, children: Sequence[Child], *, plan_id: str | None, fail_fast: bool, ask: bool
) -> Launch:
    if call_id is not None:  # a plan's own steps do not count
        Run.update(agents_counted=Run.agents_counted + len(children)).where(Run.id == parent.run_id).execute()
    launch = Launch.create(
        id=new_id(),
        run_id=parent.run_id,
        parent_id=parent.id,
        call_id=call_id,
        plan_id=plan_id,
        state=LaunchState.APPROVAL if ask else LaunchState.PUBLISHING,
        requested=[dataclasses.asdict(child) for child in children],
        fail_fast=fail_fast,
        created_at=now(),
    )
    feed.emit(Kind.LAUNCH, parent.run_id, parent.id)
    if ask:
        what = f"{len(children)} agent{'' if len(children) == 1 else 's'}"
        asks.block(parent, call_id, AskKind.LAUNCH, f"Launch {what}?", launch_id=launch.id)
    return launch


@snapshot
def get(launch_id: str) -> Launch:
    return Launch.get_by_id(launch_id)


@snapshot
def of_call(parent_id: str, call_id: str | None) -> Launch | None:
    return Launch.get_or_none(Launch.parent_id == parent_id, Launch.call_id == call_id)


@transaction
def approve(launch_id: str, children: Sequence[Child]) -> None:
    requested = [dataclasses.asdict(child) for child in children]
    if _move(launch_id, LaunchState.APPROVAL, state=LaunchState.PUBLISHING, requested=requested):
        asks.close(Ask.get(Ask.launch_id == launch_id), AskState.ALLOWED)


@transaction
def decline(launch_id: str, reason: str) -> None:
    if _move(launch_id, LaunchState.APPROVAL, state=LaunchState.DECLINED, reason=reason):
        asks.close(Ask.get(Ask.launch_id == launch_id), AskState.DENIED, reason)
        _call_off(get(launch_id), f"The launch was declined. {reason}".strip())


@transaction
def cancel(launch_id: str, reason: str) -> int:
    """Remove a launch that has no children yet, or cancel those it has. Returns how many agents it stopped."""
    launch = get(launch_id)
    if launch.state in (LaunchState.APPROVAL, LaunchState.PUBLISHING):
        _move(launch_id, LaunchState(launch.state), state=LaunchState.CANCELLED)
        for ask in Ask.select().where(Ask.launch_id == launch_id):
            asks.close(ask, AskState.WITHDRAWN)
        _call_off(launch, reason)
        return 0
    stopped = transitions.cancel([child.id for child in transitions.unsettled_children(launch_id)], reason)
    if _move(launch_id, LaunchState.RUNNING, state=LaunchState.CANCELLED) and launch.call_id is None:
        transitions.cancel([launch.parent_id], reason)
    return stopped


def _call_off(launch: Launch, reason: str) -> None:
    if launch.call_id is None:
        transitions.cancel([launch.parent_id], reason)
        return
    Run.update(agents_counted=Run.agents_counted - len(launch.requested)).where(Run.id == launch.run_id).execute()
    # A parent that is waiting for the Drive loses its runner, and the next one finds the launch gone.
    transitions.wake(Agent.get_by_id(launch.parent_id), Status.RUNNING)


@transaction
def note_publications(lease: Lease, launch_id: str, publications: Mapping[str, Any]) -> None:
    transitions.hold(lease)
    _move(launch_id, LaunchState.PUBLISHING, publications=publications)


@transaction
def fan_out(lease: Lease, launch_id: str, kit: Kit, parents_model: str) -> bool:
    """Create the children and park the parent, if the launch still stands."""
    transitions.hold(lease, deaths=0)
    children = get(launch_id).children
    if not _move(launch_id, LaunchState.PUBLISHING, state=LaunchState.RUNNING, requested=None) or not children:
        return False
    parent = Agent.get_by_id(lease.agent_id)
    run = Run.get_by_id(lease.run_id)
    created_at = now()
    ids = {child.name: new_id() for child in children}
    chains = _chain_lengths(children)
    role_of = {name: kit.role(name) for name in {child.role for child in children}}
    tools_of = {name: [tool for tool in kit.tools_of(role) if tool in parent.tools] for name, role in role_of.items()}
    rows = (
        {
            "id": ids[child.name],
            "run_id": run.id,
            "number": run.agents_created + position,
            "parent_id": parent.id,
            "launch_id": launch_id,
            "depth": parent.depth + 1,
            "name": child.name,
            "role": child.role,
            "tools": tools_of[child.role],
            "model": child.model or role_of[child.role].model_beside(parents_model) or parent.model,
            "prompt": child.prompt,
            "step_id": child.step_id,
            "step_digest": child.step_digest,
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
    Run.update(agents_created=run.agents_created + len(children)).where(Run.id == run.id).execute()
    transitions.park(lease, Status.WAITING)
    return True


@transaction
def collect(lease: Lease, launch_id: str) -> list[Agent] | None:
    """Close a launch and return its children, in the transaction that stores their report.

    If one of them has been reopened meanwhile, the parent is parked again and gets None.
    """
    transitions.hold(lease)
    if get(launch_id).state == LaunchState.RUNNING and transitions.unsettled_children(launch_id).exists():
        transitions.park(lease, Status.WAITING)
        return None
    _move(launch_id, LaunchState.RUNNING, state=LaunchState.SETTLED)
    Launch.update(delivered=True).where(Launch.id == launch_id).execute()
    return sql.select(Agent, "launch_id = ? ORDER BY number", launch_id, without=("prompt", "tools"))


def _move(launch_id: str, origin: LaunchState, **changes: Any) -> bool:
    if not Launch.update(**changes).where(Launch.id == launch_id, Launch.state == origin).execute():
        return False
    launch = Launch.select(Launch.run_id, Launch.parent_id).where(Launch.id == launch_id).get()
    feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)
    return True


def _chain_lengths(children: Sequence[Child]) -> dict[str, int]:
    after = {child.name: child.after for child in children}
    lengths = dict.fromkeys(after, 0)
    for name in reversed(list(graphlib.TopologicalSorter(after).static_order())):
        for earlier in after[name]:
            lengths[earlier] = max(lengths[earlier], lengths[name] + 1)
    return lengths
