"""Every change of an agent's status. Each is a guarded update, with its event, in one transaction.

    pending -> running -> completed, failed
       ^          |            ^
       |          +------> merging
       |          |            |
       +----------+------------+-- waiting, blocked, paused

Any unsettled agent can be cancelled, a pending one skipped, and a settled one reopened for a new turn.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from peewee import chunked

from desktop_app.domain.agents import Lease
from desktop_app.domain.asks import AskState
from desktop_app.domain.messages import Entry, EntryKind, Image, ResultStatus
from desktop_app.domain.statuses import UNSETTLED, LaunchKind, LaunchState, MergeState, Status, as_reported
from desktop_app.domain.verification import VerificationState
from desktop_app.store import feed
from desktop_app.store.agents import dependencies, entries, leases, turns, waits
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, now, transaction
from desktop_app.store.db.errors import StaleLeaseError
from desktop_app.store.db.tables import Agent, Ask, Launch, MergeRequest, Message, Tree, Verification, tuples
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind

MAX_DEATHS = 5
OPEN_MERGE = "state IN ('in_review', 'verifying', 'queued', 'landing')"
OPEN_LAUNCH = (LaunchState.APPROVAL, LaunchState.PUBLISHING, LaunchState.RUNNING)
_BATCH = 500
_NOTICE_EXCERPT = 4000
_SHORTEST_EXCERPT = 200
_EXCERPTS_OF_A_LAUNCH = 40_000
_MAIL = (EntryKind.MESSAGE, EntryKind.AGENT_MESSAGE)


@transaction
def start(agent: Agent, node: str) -> Agent:
    """Move an agent that this transaction has found ready to running, and return it with its new lease."""
    started = {
        "status": Status.RUNNING,
        "epoch": agent.epoch + 1,
        "node": node,
        "started_at": agent.started_at or now(),
        "home": here(),
        "ticket": None,
    }
    sql.update(Agent, started, "id = ? AND status = 'pending'", agent.id)
    feed.emit(Kind.CLAIMED, agent.run_id, agent.id)
    return sql.changed(agent, **started)


@transaction
def park(lease: Lease, status: Status) -> None:
    """Give up the slot, to wait as `status` or, as pending, for another runner. This leaves the merge queue too."""
    leases.update(lease, {"status": status})
    sql.run("DELETE FROM live WHERE agent_id = ?", lease.agent_id)
    if status == Status.MERGING:
        feed.emit(Kind.MERGE, lease.run_id, lease.agent_id)
        return
    feed.emit(Kind.PARKED, lease.run_id, lease.agent_id, status=status)
    if lease.status == Status.MERGING:
        _close_merge_requests([lease.agent_id], MergeState.WITHDRAWN)
        launch_id = sql.get(Agent, lease.agent_id).launch_id
        if sql.exists(Launch, "id = ? AND state = ?", launch_id, LaunchState.CANCELLED):  # while it was landing
            cancel([lease.agent_id], "Its launch was cancelled.")


@transaction
def block_new_root(root: Agent) -> None:
    """Have a root wait for a person before it first runs."""
    if sql.update(Agent, {"status": Status.BLOCKED}, "id = ? AND status = 'pending'", root.id):
        feed.emit(Kind.PARKED, root.run_id, root.id, status=Status.BLOCKED)


@transaction
def wake(agent: Agent, *parked_as: Status) -> None:
    if Agent.update(status=Status.PENDING).where(Agent.id == agent.id, Agent.status.in_(parked_as)).execute():
        waits.clear(agent.run_id, agent.id)
        feed.emit(Kind.QUEUED, agent.run_id, agent.id)


@transaction
def review_waits(run_id: str) -> None:
    """Wake the waiters that a change of dependencies has put in a cycle, or left with nobody to wait for."""
    _end_waits(run_id)
    while agent_id := waits.waiter_in_a_cycle(run_id):
        waits.clear(run_id, agent_id)
        wake(sql.get(Agent, agent_id), Status.WAITING)


def _end_waits(run_id: str) -> None:
    for agent_id in waits.drop_ended(run_id):
        if waiter := sql.first(Agent, "id = ?", agent_id):
            wake(waiter, Status.WAITING)


@transaction
def release(lease: Lease) -> None:
    """Hand an agent back for another runner. One that is merging keeps its place in the queue."""
    if lease.status == Status.RUNNING:
        park(lease, Status.PENDING)
        return
    leases.update(lease, {"epoch": lease.epoch + 1, "home": None})
    sql.update(MergeRequest, {"taken": False}, "agent_id = ?", lease.agent_id)
    sql.run("DELETE FROM live WHERE agent_id = ?", lease.agent_id)
    feed.emit(Kind.QUEUED, lease.run_id, lease.agent_id)


@grouped_transaction
def requeue_merge(lease: Lease, state: MergeState) -> None:
    """Move a merging agent's request on to its next stage, for another runner to take."""
    leases.update(lease, {"epoch": lease.epoch + 1})
    sql.update(MergeRequest, {"state": state, "taken": False}, f"agent_id = ? AND {OPEN_MERGE}", lease.agent_id)
    sql.run("DELETE FROM live WHERE agent_id = ?", lease.agent_id)
    feed.emit(Kind.MERGE_STAGE, lease.run_id, lease.agent_id)


@transaction
def recover(lease: Lease, cause: str) -> None:
    """Release an agent whose runner died, or fail it if it keeps dying in the same place."""
    deaths = sql.get(Agent, lease.agent_id).deaths + 1
    leases.update(lease, {"deaths": deaths})
    if deaths < MAX_DEATHS:
        release(lease)
    else:
        fail(lease, f"It did not advance in {MAX_DEATHS} tries: {cause}.")


@grouped_transaction
def complete(lease: Lease, result: str, running_seconds: float = 0) -> None:
    """Settle an agent as completed. If a message came first, queue it to take that instead."""
    leases.update(lease, {"running_seconds": running_seconds})
    if has_mail(lease.agent_id):
        park(lease, Status.PENDING)
    else:
        _settle(sql.get(Agent, lease.agent_id), Status.COMPLETED, result=result)


@transaction
def complete_merged(lease: Lease, result: str, state: MergeState) -> None:
    """Settle an agent whose work is through the queue. A message that came meanwhile opens a new turn."""
    leases.update(lease, {"branch": None, "origin": None, "conflicts": []})
    _close_merge_requests([lease.agent_id], state)
    agent = sql.get(Agent, lease.agent_id)
    _settle(agent, Status.COMPLETED, result=result)
    if has_mail(agent.id, agent.turn):
        reopen(sql.get(Agent, agent.id))


@transaction
def fail(lease: Lease, error: str, running_seconds: float | None = None) -> None:
    """Settle an agent as failed, and cancel its children."""
    agent = sql.get(Agent, lease.agent_id)
    leases.update(lease, {"running_seconds": running_seconds or agent.running_seconds})
    _end(_unsettled_below(_children_of_open_launches(agent)), Status.CANCELLED, error="Its parent failed.")
    if has_mail(agent.id, agent.turn):  # as if the message had come a moment later
        _end([agent], Status.FAILED, error=error)
        reopen(sql.get(Agent, agent.id))
    else:
        _settle(agent, Status.FAILED, error=error)


@transaction
def resume_paused(run_id: str) -> None:
    for agent in sql.select(Agent, "run_id = ? AND status = 'paused'", run_id):
        wake(agent, Status.PAUSED)


@transaction
def cancel(agent_ids: Sequence[str], reason: str) -> int:
    """Cancel these agents and their subtrees. Return how many had not settled."""
    ended = _unsettled_below(agent_ids)
    _end(ended, Status.CANCELLED, error=reason)
    tops = set(agent_ids)
    _pass_on([agent for agent in ended if agent.id in tops], Status.CANCELLED, reason)
    return len(ended)


@transaction
def withdraw(agent_ids: Sequence[str], reason: str) -> None:
    """Cancel these agents and their subtrees, but leave their dependants and their parent to the caller."""
    _end(_unsettled_below(agent_ids), Status.CANCELLED, error=reason)


@transaction
def skip(agents: Sequence[Agent], cause: str) -> None:
    """Settle pending agents that cannot start, since the one with this name did not complete."""
    _end(agents, Status.SKIPPED, error=f"Skipped because {cause} did not complete.")


@transaction
def reopen(agent: Agent, status: Status = Status.PENDING) -> None:
    """Open a new turn for a settled agent."""
    fresh = {"result": None, "error": None, "started_at": None, "settled_at": None, "running_seconds": 0, "deaths": 0}
    fresh |= {"unmet": 0, "lost": False}
    if agent.launch_id is not None and not sql.exists(Tree, "holder_id = ?", agent.id):
        fresh["home"] = None
    update = Agent.update(status=status, turn=Agent.turn + 1, epoch=Agent.epoch + 1, left_out=[], **fresh)
    if not update.where(Agent.id == agent.id, Agent.status.not_in(UNSETTLED)).execute():
        return
    feed.emit(Kind.QUEUED, agent.run_id, agent.id, status=status)
    if agent.launch_id is None:
        return
    dependencies.restart(agent)
    review_waits(agent.run_id)
    _keep_plan_open(Launch.get_by_id(agent.launch_id))


@transaction
def review_plan(launch_id: str) -> None:
    """Have a plan's root wait, or sum up, now that steps have joined or left its launch."""
    launch = sql.get(Launch, launch_id)
    dependencies.free_the_started(launch_id)
    review_waits(launch.run_id)
    if unsettled_children(launch_id).exists():
        _keep_plan_open(launch)
    elif launch.state == LaunchState.RUNNING:
        wake(sql.get(Agent, launch.parent_id), Status.WAITING)


def _keep_plan_open(launch: Launch) -> None:
    if launch.kind == LaunchKind.PLAN and launch.state != LaunchState.RUNNING:
        root = Agent.get_by_id(launch.parent_id)
        if Status(root.status).settled:
            _reopen_plan(launch, root, Status.WAITING)
        elif launch.delivered:
            sql.update(Launch, {"outdated": True}, "id = ?", launch.id)


def _reopen_plan(launch: Launch, root: Agent, status: Status) -> None:
    """Keep a plan's run open until its root has summed up the steps as they now are."""
    sql.update(Launch, {"state": LaunchState.RUNNING, "delivered": False, "outdated": False}, "id = ?", launch.id)
    feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)
    reopen(root, status)


@transaction
def mark_done(agent: Agent, result: str) -> None:
    reopen(agent)
    _settle(Agent.get_by_id(agent.id), Status.COMPLETED, result=result)


@transaction
def queue_message(
    agent: Agent, kind: EntryKind, text: str, sender_id: str | None = None, images: Sequence[Image] = ()
) -> None:
    content = {"text": text, "images": [(image.media_type, image.data) for image in images]}
    Message.insert(agent_id=agent.id, turn=agent.turn, kind=kind, sender_id=sender_id, **content).execute()
    feed.emit(Kind.MESSAGE, agent.run_id, agent.id)
    if kind in _MAIL and waits.has_answered(agent.run_id, agent.id):
        wake(agent, Status.WAITING)


def has_mail(agent_id: str, turn: int | None = None) -> bool:
    """Tell whether a message waits. With `turn`, count only a person's from that turn, which can open another."""
    queued = sql.rows("SELECT kind, turn FROM message WHERE agent_id = ?", agent_id)
    return any(kind in _MAIL for kind, _ in queued) if turn is None else (EntryKind.MESSAGE, turn) in queued


def unsettled_children(launch_id: str) -> Any:
    return Agent.select(Agent.id).where(Agent.launch_id == launch_id, Agent.status.in_(UNSETTLED))


def _settle(agent: Agent, status: Status, *, result: str | None = None, error: str | None = None) -> None:
    _end([agent], status, result=result, error=error)
    _pass_on([agent], status, result or error or "")
    if agent.parent_id is None and (launch := sql.first(Launch, "parent_id = ? AND outdated", agent.id)):
        _reopen_plan(launch, agent, Status.PENDING)


def _end(agents: Sequence[Agent], status: Status, *, result: str | None = None, error: str | None = None) -> None:
    """Record the end of these unsettled agents' turns, and close whatever they left open."""
    ending: dict[str, Any] = {"status": status, "result": result, "error": error, "settled_at": now()}
    ending |= {"open_calls": [], "intent": None}
    batches = [agents[start : start + _BATCH] for start in range(0, len(agents), _BATCH)]
    for batch in batches:
        ids = [agent.id for agent in batch]
        if sql.update(Agent, ending, f"{sql.one_of('id', ids)} AND {sql.IS_UNSETTLED}", *ids) != len(ids):
            raise StaleLeaseError(ids)
        sql.run(f"DELETE FROM live WHERE {sql.one_of('agent_id', ids)}", *ids)
        if status != Status.COMPLETED:
            Ask.update(state=AskState.WITHDRAWN).where(Ask.agent_id.in_(ids), Ask.state == AskState.OPEN).execute()
            Launch.update(state=LaunchState.CANCELLED).where(
                Launch.parent_id.in_(ids), Launch.state.in_(OPEN_LAUNCH)
            ).execute()
            _close_merge_requests(ids, MergeState.FAILED if status == Status.FAILED else MergeState.WITHDRAWN)
        if status == Status.FAILED:  # or one would keep a person from accepting the work as it is
            sql.run(f"DELETE FROM message WHERE {sql.one_of('agent_id', ids)} AND kind = 'agent_message'", *ids)
        if verifiers := [agent.id for agent in batch if agent.judges]:
            no_verdict = {
                "state": VerificationState.UNVERIFIED,
                "note": f"Its verifier gave no verdict. {error or ''}".strip(),
            }
            sql.update(
                Verification, no_verdict, f"{sql.one_of('verifier_id', verifiers)} AND state = 'pending'", *verifiers
            )
        for agent in batch:
            feed.emit(Kind.FINISHED, agent.run_id, agent.id, status=status, turn=agent.turn)
    for agent in agents:  # once all have their status, which the result of a launch lists
        for call_id in agent.open_calls:
            entries.insert(agent.id, _unfinished_result(agent, call_id, error or ""))
    for batch in batches:
        turns.record([agent.id for agent in batch])
    if agents:
        _end_waits(agents[0].run_id)


def _close_merge_requests(agent_ids: Sequence[str], state: MergeState) -> None:
    still_open = f"{sql.one_of('agent_id', agent_ids)} AND {OPEN_MERGE}"
    closing: dict[str, object] = {"state": state, "taken": False}
    if state in (MergeState.MERGED, MergeState.PASSED):  # any other's report is added to, if its agent goes on
        closing["result"] = None
    sql.update(MergeRequest, closing, still_open, *agent_ids)


def _unfinished_result(agent: Agent, call_id: str, reason: str) -> Entry:
    if call_id == agent.intent:
        text = f"This call was interrupted, so its outcome is unknown. {reason}"
        return Entry.result(text, call_id=call_id, status=ResultStatus.UNKNOWN)
    launched = Agent.select(Agent.id, Agent.name, Agent.status).join(Launch, on=Launch.id == Agent.launch_id)
    children = launched.where(Launch.parent_id == agent.id, Launch.call_id == call_id).order_by(Agent.number)
    lines = [f"{name} (ID {child_id}): {status}" for child_id, name, status in tuples(children)]
    text = "\n".join([f"This call did not finish. {reason}", *lines])
    return Entry.result(text, call_id=call_id, status=ResultStatus.ERROR)


def _pass_on(siblings: Sequence[Agent], status: Status, outcome: str) -> None:
    """Let the dependants, the other siblings and the parent of agents that have just settled act on it."""
    if not siblings or siblings[0].launch_id is None:
        return
    launch = sql.get(Launch, siblings[0].launch_id)
    if launch.kind in (LaunchKind.VERIFY, LaunchKind.ORDER):
        _resume_verified(launch)
        return
    ended = list(siblings)
    if status == Status.COMPLETED:
        for skipped in dependencies.satisfy(siblings[0]):
            wait_again(skipped) if skipped.unmet else reopen(skipped)
    else:
        for name, doomed in dependencies.doomed_by(siblings).items():
            skip(doomed, name)
            ended += doomed
        dependencies.free_the_started(launch.id)
    if launch.detached and not launch.delivered:
        _tell_working_parent(launch, ended)
        return
    if launch.state != LaunchState.RUNNING:
        parent = Agent.get_by_id(launch.parent_id)
        for agent in siblings:
            ending = as_reported(status, outcome)
            news = f"Since its last report, {agent.name} (ID {agent.id}) had another turn, now {ending}:"
            queue_message(parent, EntryKind.NOTICE, f"{news}\n{outcome[:_NOTICE_EXCERPT]}")
        if launch.delivered:
            return
    elif launch.fail_fast and status == Status.FAILED:
        others = [child.id for child in unsettled_children(launch.id)]
        _end(_unsettled_below(others), Status.CANCELLED, error=f"Cancelled because {siblings[0].name} failed.")
    if not sql.exists(Agent, f"launch_id = ? AND {sql.IS_UNSETTLED}", launch.id):
        wake(Agent.get_by_id(launch.parent_id), Status.WAITING)


def _tell_working_parent(launch: Launch, children: Sequence[Agent]) -> None:
    """Give the parent of a detached launch a notice for each child that has just settled."""
    parent = sql.get(Agent, launch.parent_id)
    ((count,),) = sql.rows("SELECT count(*) FROM agent WHERE launch_id = ?", launch.id)
    length = max(_SHORTEST_EXCERPT, min(_NOTICE_EXCERPT, _EXCERPTS_OF_A_LAUNCH // count))
    for child in [sql.get(Agent, each.id) for each in children]:
        outcome = child.result or child.error or ""
        more = f"\n[read_result(agent_id={child.id}, offset={length}) has the rest]" if len(outcome) > length else ""
        news = f"Your subagent {child.name} (ID {child.id}) has settled as {child.reported_status}:"
        queue_message(parent, EntryKind.NOTICE, f"{news}\n{outcome[:length]}{more}", child.id)


def _resume_verified(launch: Launch) -> None:
    """Let the agent whose verifier or orderer has settled go on."""
    if sql.update(Launch, {"state": LaunchState.SETTLED, "delivered": True}, "id = ? AND state = 'running'", launch.id):
        sql.update(
            MergeRequest, {"state": MergeState.IN_REVIEW}, "agent_id = ? AND state = 'verifying'", launch.parent_id
        )
        feed.emit(Kind.VERIFICATION, launch.run_id, launch.parent_id)
        wake(sql.get(Agent, launch.parent_id), Status.WAITING)


@transaction
def wait_again(skipped: Agent) -> None:
    """Open a new turn for an agent that never started. It starts when the rest of its prerequisites have completed."""
    waiting = {"status": Status.PENDING, "turn": skipped.turn + 1, "error": None, "settled_at": None}
    sql.update(Agent, waiting, "id = ?", skipped.id)
    feed.emit(Kind.QUEUED, skipped.run_id, skipped.id, status=Status.PENDING)


def _children_of_open_launches(agent: Agent) -> list[str]:
    launches = Launch.select(Launch.id).where(Launch.parent_id == agent.id, Launch.state == LaunchState.RUNNING)
    return [child.id for child in Agent.select(Agent.id).where(Agent.launch_id.in_(launches))]


def _unsettled_below(agent_ids: Iterable[str]) -> list[Agent]:
    """Find the unsettled among these agents and their descendants. A child can outlast its parent's turn.

    One whose work is landing is left out: its completion wins.
    """
    columns = Agent.id, Agent.run_id, Agent.launch_id, Agent.name, Agent.status, Agent.turn, Agent.judges
    merged = {agent_id for (agent_id,) in sql.rows("SELECT agent_id FROM merge_request WHERE state = 'landing'")}
    found: list[Agent] = []
    key: Any = Agent.id
    level = list(agent_ids)
    while level:
        rows = Agent.select(*columns, Agent.open_calls, Agent.intent)
        agents = [agent for batch in chunked(level, _BATCH) for agent in rows.where(key.in_(batch))]
        found += [agent for agent in agents if agent.status in UNSETTLED and agent.id not in merged]
        key = Agent.parent_id
        level = [agent.id for agent in agents]
    return found
