"""Records each judgement of an agent's work. Only the engine writes here, and a verifier only its own verdict."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from desktop_app.domain.agents import Lease
from desktop_app.domain.outcomes import AwaitVerifier
from desktop_app.domain.statuses import SKIPPED_BY_PERSON, MergeState, Status
from desktop_app.domain.verification import ChangedFile, Signal, SignalKind, Submission, VerificationState
from desktop_app.store import feed
from desktop_app.store.agents import entries, launches, leases, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction, now, transaction
from desktop_app.store.db.tables import Agent, MergeRequest, Verification
from desktop_app.store.feed import Kind

ACCEPTED = "A person accepted it."
SKIPPED = SKIPPED_BY_PERSON
UNDONE = "A person undid it, so its work is not on the branch."
MARKED = "A person marked it as done, which merges none of its work."
REMOVED = "A person took its work off the branch with git."
EDITED = "A person changed its lines after it was judged."
EMPTIED = "A person dropped all of its work."
BY_HAND = (REMOVED, EDITED, EMPTIED)  # found by reading the branch, and true only while it stays so
TAKEN_OFF = (UNDONE, REMOVED, EMPTIED)


@grouped_transaction
def record(lease: Lease, work: Submission, state: VerificationState, note: str | None = None) -> None:
    """Record work that gets no verifier of its own."""
    leases.hold(lease)
    _insert(sql.get(Agent, lease.agent_id), work, state, note, None)


@transaction
def start(lease: Lease, order: AwaitVerifier) -> None:
    """Create a verifier, and have the agent wait for it: in the merge queue, or for a root as for any child."""
    if lease.status == Status.MERGING:
        transitions.requeue_merge(lease, MergeState.VERIFYING)
    else:
        transitions.park(lease, Status.WAITING)
    agent = sql.get(Agent, lease.agent_id)
    verifier_id = launches.start_verifier(agent, order.verifier, order.tools)
    _insert(agent, order.work, VerificationState.PENDING, order.note, verifier_id)


@transaction
def give_verdict(verifier_id: str, accepted: bool, findings: Sequence[str]) -> bool:
    """Store a verifier's verdict. Return False if its judgement is closed already."""
    state = VerificationState.VERIFIED if accepted else VerificationState.REJECTED
    verdict: dict[str, object] = {"state": state, "findings": list(findings)}
    if not accepted:
        verdict["note"] = None
    if not sql.update(Verification, verdict, "verifier_id = ? AND state = 'pending'", verifier_id):
        return False
    verifier = sql.get(Agent, verifier_id)
    feed.emit(Kind.VERIFICATION, verifier.run_id, verifier.judges)
    return True


@transaction
def repeat(lease: Lease, judgement: Verification, reply_id: int) -> None:
    """Record that an earlier judgement still holds, since the work is the same."""
    leases.hold(lease)
    _insert_like(sql.get(Agent, lease.agent_id), judgement, reply_id=reply_id)


@transaction
def carry_over(lease: Lease, base: str, commit: str, files: Sequence[ChangedFile]) -> None:
    """Record that an agent's latest judgement holds for the same changes, made again on another commit."""
    agent = sql.get(Agent, lease.agent_id)
    earlier = latest(agent.id)
    reply_id = entries.last_reply_id(agent.id)
    if earlier is None:
        _insert(
            agent, Submission(reply_id, "", base, commit, tuple(files), ()), VerificationState.UNVERIFIED, None, None
        )
    else:
        _insert_like(agent, earlier, reply_id=reply_id, base=base, commit=commit, files=list(map(asdict, files)))


def undone_in(run_id: str) -> set[str]:
    """Find the agents of a run whose work a person has undone or wholly dropped, and that have had no turn since."""
    current = "FROM verification JOIN agent ON agent.id = agent_id AND agent.turn = verification.turn"
    query = f"SELECT agent_id {current} WHERE verification.run_id = ? AND note IN (?, ?)"
    return {agent_id for (agent_id,) in sql.rows(query, run_id, UNDONE, EMPTIED)}


def left_open(run_ids: Collection[str] | None) -> dict[str, int]:
    """Count, in each of these runs or in all, the root's completed children that a person has skipped or undone."""
    current = "FROM verification JOIN agent ON agent.id = agent_id AND agent.turn = verification.turn"
    notes = (SKIPPED, *TAKEN_OFF)
    where = f"{sql.one_of('note', notes)} AND depth = 1 AND status = 'completed'"
    if run_ids is not None:
        where += f" AND {sql.one_of('verification.run_id', run_ids)}"
    query = f"SELECT verification.run_id, count(DISTINCT agent_id) {current} WHERE {where} GROUP BY 1"
    return dict(sql.rows(query, *notes, *run_ids or ()))


@transaction
def overrule(agent: Agent, note: str) -> None:
    """Record a person's decision on the agent's latest work, in the turn that the decision has opened."""
    earlier = latest(agent.id)
    if earlier is None:
        _insert(agent, Submission(0, "", None, None, (), ()), VerificationState.UNVERIFIED, note, None)
    else:
        reply_id = entries.last_reply_id(agent.id)
        _insert_like(agent, earlier, state=VerificationState.UNVERIFIED, findings=[], note=note, reply_id=reply_id)


@transaction
def accept(agent: Agent, branch_id: str | None, ref: str) -> None:
    """Put rejected work back in the merge queue, as unverified."""
    transitions.reopen(agent, Status.MERGING)
    reopened = sql.get(Agent, agent.id)
    overrule(reopened, ACCEPTED)
    rejected = latest(agent.id)
    assert rejected is not None
    request = {"run_id": agent.run_id, "agent_id": agent.id, "turn": reopened.turn, "branch_id": branch_id, "ref": ref}
    sql.insert_many(MergeRequest, [request | {"state": MergeState.IN_REVIEW, "result": rejected.claim}])


def state_of(agent: Agent, judgement: Verification | None) -> VerificationState:
    """Say how an agent's work stands, given its latest judgement. Only work that has landed counts as verified."""
    if judgement is None or judgement.turn != agent.turn:
        return VerificationState.UNVERIFIED
    if judgement.state == VerificationState.REJECTED:
        return VerificationState.REJECTED
    if judgement.state == VerificationState.VERIFIED and judgement.note is None and agent.status == Status.COMPLETED:
        return VerificationState.VERIFIED
    return VerificationState.UNVERIFIED


def signals_of(judgement: Verification) -> tuple[Signal, ...]:
    return tuple(Signal(**signal | {"kind": SignalKind(signal["kind"])}) for signal in judgement.signals)


def latest(agent_id: str) -> Verification | None:
    return sql.first(Verification, "agent_id = ? ORDER BY id DESC", agent_id)


def of_agent(agent_id: str) -> list[Verification]:
    return sql.select(Verification, "agent_id = ? ORDER BY id", agent_id)


def of_verifier(verifier: Agent) -> Verification:
    found = sql.first(Verification, "agent_id = ? AND verifier_id = ?", verifier.judges, verifier.id)
    assert found is not None
    return found


def latest_in_run(run_id: str, only: Sequence[str] | None = None) -> dict[str, Verification]:
    """Find the latest judgement of each agent in a run, or of `only` these, without its claim and its files."""
    where, values = ("run_id = ?", [run_id]) if only is None else (sql.one_of("agent_id", only), only)
    rows = sql.select(Verification, f"{where} ORDER BY id", *values, without=("claim", "files"))
    return {row.agent_id: row for row in rows}


def steps_with_changes(run_id: str) -> int:
    changed = "SELECT count(DISTINCT agent_id) FROM verification WHERE run_id = ? AND files != '[]'"
    return int(sql.rows(f"{changed} AND agent_id IN (SELECT id FROM agent WHERE step_id IS NOT NULL)", run_id)[0][0])


def _insert(
    agent: Agent, work: Submission, state: VerificationState, note: str | None, verifier_id: str | None
) -> None:
    _add(agent, asdict(work) | {"state": state, "findings": [], "note": note, "verifier_id": verifier_id})


def _insert_like(agent: Agent, earlier: Verification, **changes: object) -> None:
    row = {column: value for column, value in earlier.__data__.items() if column != "id"}
    _add(agent, row | {"verifier_id": None} | changes)


def _add(agent: Agent, row: dict[str, object]) -> None:
    sql.insert(Verification, **row | {"run_id": agent.run_id, "agent_id": agent.id, "turn": agent.turn, "at": now()})
    feed.emit(Kind.VERIFICATION, agent.run_id, agent.id)
