"""Records each undo, drop and redo, and keeps verdicts and checks true of the branch that it leaves.

One is recorded, the branch moves, and it is finished, in that order.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace

from desktop_app.domain.messages import EntryKind
from desktop_app.domain.statuses import MergeState, Status, UndoKind, UndoState
from desktop_app.domain.verification import VerificationState
from desktop_app.store import feed
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, MergeRequest, Message, Undo, Verification
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind
from desktop_app.store.git import authorship, branches
from desktop_app.store.runs import runs
from desktop_app.store.steps import summary
from desktop_app.store.undo import records, reopening
from desktop_app.store.undo.effects import Effects
from desktop_app.store.undo.records import effects_of

DROPPED = "A person dropped some of its work after it was judged."
CHANGED = "A person has changed the branch since the last one."


@transaction
def record(agent: Agent, kind: UndoKind, path: str | None, old: str, new: str, effects: Effects) -> Undo | None:
    """Record that the branch is about to move. Return None if another client has recorded the very same."""
    if old != new and sql.exists(Undo, 'run_id = ? AND "new" = ?', agent.run_id, new):
        return None
    row = {"run_id": agent.run_id, "agent_id": agent.id, "kind": kind, "path": path, "old": old, "new": new}
    undo_id = sql.insert(Undo, **row, state=UndoState.PENDING, node=here(), effects=asdict(effects))
    return sql.first(Undo, "id = ?", undo_id)


@transaction
def abandon(undo: Undo) -> None:
    sql.run("""DELETE FROM undo WHERE id = ? AND "new" = ? AND state = 'pending'""", undo.id, undo.new)


@transaction
def finish(undo: Undo) -> None:
    """Bring the agents in line with a branch that has moved. Whoever comes first does it."""
    state = UndoState.CLOSED if undo.kind in (UndoKind.REDO, UndoKind.PUT_BACK) else UndoState.STANDING
    if not sql.update(Undo, {"state": state}, """id = ? AND "new" = ? AND state = 'pending'""", undo.id, undo.new):
        return
    branch_id = runs.get(undo.run_id).branch_id or ""
    effects = effects_of(undo)
    with summary.restating(branches.run_ids(branch_id)):
        if undo.kind == UndoKind.PUT_BACK:
            _put_back(branch_id, effects)
            authorship.note_commits(undo.run_id, [undo.new] if effects.is_own_work else [])
        else:
            sql.update(Undo, {"effects": asdict(_take_off(undo, branch_id, effects))}, "id = ?", undo.id)
    if undo.kind == UndoKind.REDO:
        reopening.reopen(effects)
        redone = queries.get(undo.agent_id).name
        news = f"A person had {redone} done again, and your earlier work was then put back on top of it."
        _tell(undo, news, effects.replayed)
    branches.announce(branch_id)


@transaction
def withdraw_audit(audit: Verification) -> None:
    latest = verifications.latest(audit.agent_id)
    if latest and latest.id == audit.id:
        with summary.restating([audit.run_id]):
            _overrule(audit.agent_id, CHANGED)


@transaction
def mark_by_hand(step: Agent, note: str | None) -> None:
    """Record what a person's own commits have done to a step's work. With None, its verdict holds again."""
    with summary.restating([step.run_id]):
        marked = verifications.latest(step.id)
        if marked and marked.note in verifications.BY_HAND and marked.turn == step.turn:
            sql.run("DELETE FROM verification WHERE id = ?", marked.id)
            feed.emit(Kind.VERIFICATION, step.run_id, step.id)
        is_verified = verifications.state_of(step, verifications.latest(step.id)) == VerificationState.VERIFIED
        if note and (is_verified or note in verifications.TAKEN_OFF):
            verifications.overrule(step, note)


@transaction
def withdraw_checks(root_id: str) -> None:
    sql.run("UPDATE check_run SET outdated = outdated + 1 WHERE agent_id = ?", root_id)
    feed.emit(Kind.BRANCH, root_id, root_id)


def _take_off(undo: Undo, branch_id: str, effects: Effects) -> Effects:
    subject = queries.get(undo.agent_id)
    roots = branches.run_ids(branch_id) if undo.old != undo.new else []
    gone = [*effects.undone, *filter(None, [effects.redone]), *effects.replayed]
    sql.update(MergeRequest, {"state": MergeState.UNDONE}, sql.one_of("id", effects.requests), *effects.requests)
    sql.run(f"UPDATE agent SET first_turn = turn + 1 WHERE {sql.one_of('id', gone)}", *gone)
    sql.update(Agent, {"lost": True}, sql.one_of("id", effects.undone), *effects.undone)
    if undo.kind in (UndoKind.FILE, UndoKind.HUNK):
        authorship.note_commits(undo.run_id, [undo.new])  # so that a discard takes it away with the rest
    notes = dict.fromkeys(effects.undone, verifications.UNDONE)
    notes |= {each: DROPPED for each in effects.trimmed if queries.get(each).status == Status.COMPLETED}
    notes |= dict.fromkeys(filter(_has_passed_an_audit, roots), CHANGED)
    judgements = [_overrule(agent_id, note) for agent_id, note in notes.items()]
    checked = [*gone, *effects.trimmed, *roots]
    checks = [
        each for (each,) in sql.rows(f"SELECT id FROM check_run WHERE {sql.one_of('agent_id', checked)}", *checked)
    ]
    _outdate(checks, 1)
    if undo.kind == UndoKind.REDO:
        close_drops(branch_id, subject.id)
    else:
        gone_now = records.what(undo) if undo.path else f"all the work of {subject.name}"
        told = {*effects.undone, *effects.trimmed, undo.run_id}
        _tell(undo, f"A person has taken {gone_now} off the branch.", told)
    return replace(effects, judgements=judgements, checks=checks, turn=subject.turn, first_turn=subject.first_turn)


def _has_passed_an_audit(root_id: str) -> bool:
    audit = verifications.latest(root_id)
    passing = (VerificationState.VERIFIED, VerificationState.PENDING)
    return audit is not None and (audit.state in passing or audit.note == CHANGED)


def _overrule(agent_id: str, note: str) -> int:
    verifications.overrule(queries.get(agent_id), note)
    judgement = verifications.latest(agent_id)
    assert judgement is not None
    return judgement.id


def _outdate(check_ids: list[int], by: int) -> None:
    sql.run(f"UPDATE check_run SET outdated = outdated + ? WHERE {sql.one_of('id', check_ids)}", by, *check_ids)


def _tell(undo: Undo, news: str, agent_ids: Iterable[str]) -> None:
    """Leave agents a notice for their next reply, in which they would otherwise count on work that has gone."""
    text = f"{news} Read a file again before you rely on it."
    for agent in map(queries.get, agent_ids):
        message = {"kind": EntryKind.NOTICE, "text": text, "about": f"undo {undo.id}"}
        sql.insert_many(Message, [{"agent_id": agent.id, "turn": agent.turn, **message}])


@transaction
def close_drops(branch_id: str, agent_id: str) -> None:
    """Close the drops from work that is done afresh, since nothing is left to put them back in."""
    for drop in records.drops(branch_id):
        if drop.state == UndoState.STANDING and agent_id in effects_of(drop).trimmed:
            sql.update(Undo, {"state": UndoState.CLOSED}, "id = ?", drop.id)


def _put_back(branch_id: str, effects: Effects) -> None:
    undo = sql.first(Undo, "id = ? AND state = 'standing'", effects.puts_back)
    if undo is None:
        return
    taken = effects_of(undo)
    sql.update(Undo, {"state": UndoState.CLOSED}, "id = ?", undo.id)
    sql.run(f"DELETE FROM verification WHERE {sql.one_of('id', taken.judgements)}", *taken.judgements)
    sql.run("DELETE FROM message WHERE about = ?", f"undo {undo.id}")
    _outdate(taken.checks, -1)
    ((last,),) = sql.rows("SELECT max(place) FROM merge_request WHERE branch_id = ?", branch_id)
    for place, (original, old, new) in enumerate(effects.remade, (last or 0) + 1):
        authorship.note_commits(undo.run_id, [original, new])
        merged = {"state": MergeState.MERGED, "old": old, "new": new, "tip": new, "place": place}
        sql.update(MergeRequest, merged, """branch_id = ? AND "new" = ? AND state = 'undone'""", branch_id, original)
        sql.update(Undo, {"old": old, "new": new}, '"new" = ? AND path IS NOT NULL', original)
    if undo.kind == UndoKind.STEP:
        sql.update(Agent, {"lost": False, "first_turn": taken.first_turn}, "id = ?", undo.agent_id)
    for agent in map(queries.get, [*taken.undone, *taken.trimmed, undo.run_id]):
        feed.emit(Kind.VERIFICATION, agent.run_id, agent.id)
