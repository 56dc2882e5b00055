"""The merge queue, and the record of every attempt to merge.

    in review -> queued -> landing -> merged
      ^  |  |
      |  v  +-> passed, with nothing to merge
    verifying

An open one can also be sent back, fail or be withdrawn. A runner takes a request and leads it through the gates.
Reviews go on side by side, but each ref has one queued or landing request taken at a time, on any machine.
Mended work goes first. Several requests land together: their leader moves the ref, and then each settles in its turn.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from desktop_app.domain.agents import Lease
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import SendBack, Submit
from desktop_app.domain.statuses import MergeState, Status
from desktop_app.store import feed
from desktop_app.store.agents import journal, leases, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, snapshot, transaction
from desktop_app.store.db.tables import Agent, MergeRequest
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind
from desktop_app.store.git import branches

_IS_OPEN = transitions.OPEN_MERGE
_ORDER = "mends IS NULL, mends"
_LANDED = "state = 'merged' ORDER BY place, id"
_WAITS = "state = 'queued' AND NOT taken"
_QUEUE = f"""
    SELECT request.id, request.run_id, agent_id, request.branch_id, ref, state, taken, home, {engines.ADVANCES_RUN}
    FROM merge_request request JOIN agent ON agent.id = agent_id JOIN run ON run.id = request.run_id
    WHERE state IN ('in_review', 'queued', 'landing') ORDER BY state = 'landing' DESC, place, {_ORDER}, request.id
"""


class Landing(NamedTuple):
    """One request's commit in a batch."""

    request_id: int
    source: str
    old: str
    new: str


class _Queued(NamedTuple):
    id: int
    run_id: str
    agent_id: str
    branch_id: str
    ref: str
    state: str
    taken: bool
    home: str | None
    is_advanced: bool  # its run, by the engine that asks


@grouped_transaction
def submit(lease: Lease, work: Submit) -> None:
    """Put work in the queue. While a step before it is being redone, it waits for that, and is then submitted again."""
    agent = sql.get(Agent, lease.agent_id)
    if agent.unmet:
        transitions.park(lease, Status.PENDING)
        return
    if agent.replay is not None:
        leases.update(lease, {"replay": None})
    transitions.park(lease, Status.MERGING)
    _insert(agent, work.branch_id, work.ref, MergeState.IN_REVIEW, work.result)


def take(life: str, *, homeless: bool = True) -> list[Agent]:
    """Take the requests that are in review and the next of each idle ref, and return their agents.

    A request belongs to the machine that submitted it. With `homeless`, those whose machine has left are taken too.
    """
    return _take(life, homeless) if _ready(life, homeless) else []


@grouped_transaction
def _take(life: str, homeless: bool) -> list[Agent]:
    taken = []
    for request in _ready(life, homeless):
        sql.update(MergeRequest, {"taken": True}, "id = ?", request.id)
        sql.run("UPDATE agent SET epoch = epoch + 1, home = ? WHERE id = ?", here(), request.agent_id)
        if request.home is None:
            feed.emit(Kind.MERGE, request.run_id, request.agent_id)
        taken.append(sql.get(Agent, request.agent_id))
    return taken


def _ready(life: str, homeless: bool) -> list[_Queued]:
    queue = [_Queued(*row) for row in sql.rows(_QUEUE, life)]
    busy = {
        (request.branch_id, request.ref) for request in queue if request.taken and request.state != MergeState.IN_REVIEW
    }
    seen = set()  # each run keeps its own order, so one that nobody advances holds up no other
    ready = []
    for request in queue:
        is_ours = request.home == here() or (request.home is None and homeless)
        if request.state == MergeState.IN_REVIEW:
            ready += [request] if is_ours and request.is_advanced and not request.taken else []
            continue
        target = request.branch_id, request.ref
        is_first = (request.run_id, target) not in seen
        seen.add((request.run_id, target))
        is_landing = request.state == MergeState.LANDING  # which is finished whether or not its run is resumed
        can_start = is_first and is_ours and (request.is_advanced or is_landing)
        if can_start and target not in busy:
            ready.append(request)
        if can_start or is_landing:
            busy.add(target)
    return ready


def open_of(agent_id: str) -> MergeRequest | None:
    return sql.first(MergeRequest, f"agent_id = ? AND {_IS_OPEN}", agent_id)


def latest(agent_id: str) -> MergeRequest | None:
    return sql.first(MergeRequest, "agent_id = ? ORDER BY id DESC", agent_id)


def is_recalled(agent_id: str) -> bool:
    """Tell whether a message waits that the agent must take before its work lands."""
    return transitions.has_mail(agent_id)


def in_review(run_id: str) -> set[str]:
    """List a run's agents whose work has yet to pass its review."""
    query = "SELECT agent_id FROM merge_request WHERE run_id = ? AND state IN ('in_review', 'verifying')"
    return {agent_id for (agent_id,) in sql.rows(query, run_id)}


def is_merged(request_id: int) -> bool:
    return sql.exists(MergeRequest, "id = ? AND state IN ('merged', 'undone')", request_id)


@snapshot
def behind(leader: MergeRequest, most: int) -> list[MergeRequest]:
    """List the requests that could land together with this one, in their order. Another run has its own check."""
    where = f"run_id = ? AND branch_id = ? AND ref = ? AND {_WAITS} ORDER BY {_ORDER}, id LIMIT ?"
    waiting = sql.select(MergeRequest, where, leader.run_id, leader.branch_id, leader.ref, most)
    return [request for request in waiting if not transitions.has_mail(request.agent_id)]


def are_waiting(request_ids: Collection[int]) -> bool:
    """Tell whether all of these requests can still follow a leader. A cancel or a message ends that."""
    query = f"SELECT agent_id FROM merge_request WHERE {sql.one_of('id', request_ids)} AND {_WAITS}"
    waiting = sql.rows(query, *request_ids) if request_ids else []
    return len(waiting) == len(request_ids) and not any(transitions.has_mail(agent_id) for (agent_id,) in waiting)


@transaction
def record_landing(lease: Lease, batch: Sequence[Landing], *, checked: bool = False) -> bool:
    """Record the commits that the ref is about to gain, the lease's own first.

    Record nothing and return False if a cancel or a message came first for any of them.
    """
    leases.update(lease, {"deaths": 0})
    leader, *followers = batch
    if transitions.has_mail(lease.agent_id) or not are_waiting([each.request_id for each in followers]):
        return False
    ((last,),) = sql.rows(
        "SELECT max(place) FROM merge_request WHERE branch_id = (SELECT branch_id FROM merge_request WHERE id = ?)",
        leader.request_id,
    )
    for place, each in enumerate(batch, (last or 0) + 1):
        landing: dict[str, object] = {"state": MergeState.LANDING, "place": place, "checked": checked}
        landing |= {"source": each.source, "old": each.old, "new": each.new, "tip": batch[-1].new}
        landing["leader_id"] = None if each is leader else leader.request_id
        sql.update(MergeRequest, landing, "id = ?", each.request_id)
    return True


@grouped_transaction
def complete(lease: Lease, result: str) -> None:
    """Close a request whose ref has moved, or that has nothing to merge, and settle its agent."""
    request = open_of(lease.agent_id)
    if request is None or request.branch_id is None or request.state != MergeState.LANDING:
        if transitions.has_mail(lease.agent_id):
            transitions.park(lease, Status.PENDING)
        else:
            transitions.complete_merged(lease, result, MergeState.PASSED)
        return
    transitions.complete_merged(lease, result, MergeState.MERGED)
    if request.checked and request.leader_id is None and request.ref == branches.get(request.branch_id).ref:
        branches.change(request.branch_id, checked=request.tip)
    feed.emit(Kind.BRANCH, lease.run_id, lease.agent_id)


@transaction
def send_back(lease: Lease, returned: SendBack) -> None:
    """Return work to its agent with a notice. Work that never reached the queue is put on its record too."""
    journal.append(lease, Entry.of(EntryKind.NOTICE, returned.notice))
    if rebased := returned.rebased:
        leases.update(lease, {"incoming": rebased.commit, "origin": rebased.onto, "conflicts": rebased.conflicts})
    if returned.model is not None:
        leases.update(lease, {"model": returned.model})
    if lease.status == Status.RUNNING:
        _insert(sql.get(Agent, lease.agent_id), None, "", MergeState.QUEUED, returned.result)
    closing: dict[str, object] = {"state": MergeState.SENT_BACK, "gate": returned.gate, "taken": False}
    closing |= {"notice": returned.notice, "source": rebased.commit if rebased else ""}
    sql.update(MergeRequest, closing, f"agent_id = ? AND {_IS_OPEN}", lease.agent_id)
    transitions.park(lease, Status.PENDING)


def sent_back(agent_id: str, turn: int | None = None) -> list[MergeRequest]:
    """List the times that an agent's work came back, in one turn or in all, oldest first."""
    requests = sql.select(MergeRequest, "agent_id = ? AND state = ? ORDER BY id", agent_id, MergeState.SENT_BACK)
    return [request for request in requests if turn in (None, request.turn)]


def _insert(agent: Agent, branch_id: str | None, ref: str, state: MergeState, result: str | None) -> None:
    row = {"run_id": agent.run_id, "agent_id": agent.id, "turn": agent.turn, "branch_id": branch_id, "ref": ref}
    came_back = "SELECT min(id) FROM merge_request WHERE agent_id = ? AND turn = ? AND state = 'sent_back'"
    mends = sql.rows(came_back, agent.id, agent.turn)[0][0] if ref else None
    sql.insert_many(MergeRequest, [row | {"state": state, "result": result, "mends": mends}])


@snapshot
def authors(branch_id: str, commits: Sequence[str]) -> dict[str, Agent]:
    """Find the agents whose merges made these commits, in the order in which they landed."""
    wanted = set(commits)
    with_commits = 'branch_id = ? AND "new" != "old" ORDER BY place, id'
    merges = sql.select(MergeRequest, with_commits, branch_id, without=("result",))
    of_branch = MergeRequest.select(MergeRequest.agent_id).where(MergeRequest.branch_id == branch_id)
    agents = {agent.id: agent for agent in Agent.select(Agent.id, Agent.name).where(Agent.id.in_(of_branch))}
    return {merge.new: agents[merge.agent_id] for merge in merges if merge.new in wanted}


def made_by(agent_ids: Collection[str]) -> list[MergeRequest]:
    """List these agents' merges, in the order in which they landed."""
    return sql.select(MergeRequest, f"{sql.one_of('agent_id', agent_ids)} AND {_LANDED}", *agent_ids)


def made_on(branch_id: str, ref: str) -> list[MergeRequest]:
    return sql.select(MergeRequest, f"branch_id = ? AND ref = ? AND {_LANDED}", branch_id, ref)
