"""What a run's sandboxes reached and were refused, and what a person or a first `setup` has allowed."""

from collections.abc import Collection, Sequence

from peewee import Expression

from desktop_app.domain.asks import AccessKind, AccessState, Holder, Scope
from desktop_app.store import feed
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Access, Agent, FirstSetup, Grant, Run
from desktop_app.store.feed import Kind

_UNDECIDED = (AccessState.REFUSED, AccessState.DISMISSED)


def holders(run: Run, program: str | None = None) -> list[Holder]:
    """List those whose grants hold in a run."""
    own = [Holder(Scope.PROGRAM, program)] if program else []
    return [Holder(Scope.RUN, run.id), Holder(Scope.WORKSPACE, run.workspace), *own]


def grants(of: Sequence[Holder]) -> list[Grant]:
    where = " OR ".join(["(scope = ? AND holder = ?)"] * len(of))
    return sql.select(Grant, f"{where} ORDER BY id", *(part for holder in of for part in holder))


@transaction
def grant(holder: Holder, kind: AccessKind, subject: str, *, learned: bool = False) -> None:
    """Store a grant, and close the refusals that it answers. A person's replaces one that was learned."""
    if not learned:
        Grant.delete().where(_is_grant(holder, kind, subject)).execute()
    row = Grant.insert(scope=holder.scope, holder=holder.name, kind=kind, subject=subject, learned=learned)
    row.on_conflict_ignore().execute()
    for refusal in refusals_under(holder, kind, subject):
        _change(refusal, state=AccessState.ALLOWED)
    feed.emit(Kind.ACCESS, holder.name if holder.scope == Scope.RUN else None)


@transaction
def revoke(holder: Holder, kind: AccessKind, subject: str) -> bool:
    removed = Grant.delete().where(_is_grant(holder, kind, subject)).execute()
    feed.emit(Kind.ACCESS, holder.name if holder.scope == Scope.RUN else None)
    return bool(removed)


def _is_grant(holder: Holder, kind: AccessKind, subject: str) -> Expression:
    of_holder = (Grant.scope == holder.scope) & (Grant.holder == holder.name)
    return of_holder & (Grant.kind == kind) & (Grant.subject == subject)


def refusals_under(holder: Holder, kind: AccessKind, subject: str) -> list[Access]:
    """List the refusals that such a grant would answer."""
    under = {
        Scope.RUN: "run_id = ?",
        Scope.WORKSPACE: "run_id IN (SELECT id FROM run WHERE workspace = ?)",
        Scope.PROGRAM: "program = ?",
    }[holder.scope]
    where = f"state IN (?, ?) AND kind = ? AND subject = ? AND {under}"
    return sql.select(Access, where, *_UNDECIDED, kind, subject, holder.name)


def has_first_setup(workspace: str) -> bool:
    return sql.exists(FirstSetup, "workspace = ?", workspace)


@transaction
def note_first_setup(workspace: str, indexes: Sequence[str]) -> None:
    """End a workspace's learning, and add the indexes that its lockfiles name to the hosts that it reached."""
    for index in indexes:
        grant(Holder(Scope.WORKSPACE, workspace), AccessKind.HOST, index, learned=True)
    FirstSetup.insert(workspace=workspace).on_conflict_ignore().execute()


@transaction
def record(
    agent: Agent,
    source: str,
    kind: AccessKind,
    subject: str,
    state: AccessState,
    *,
    detail: str = "",
    local: bool = False,
    program: str | None = None,
) -> None:
    """Add to the record, unless it says this already. What a person dismissed in a run stays dismissed."""
    if not sql.exists(Run, "id = ?", agent.run_id):  # deleted, while a process of its own was ending
        return
    earlier = sql.select(Access, "run_id = ? AND kind = ? AND subject = ?", agent.run_id, kind, subject)
    if state == AccessState.REFUSED and any(row.state == AccessState.DISMISSED for row in earlier):
        state = AccessState.DISMISSED
    if any((row.agent_id, row.source, row.state) == (agent.id, source, state) for row in earlier):
        return
    Access.insert(
        run_id=agent.run_id,
        agent_id=agent.id,
        source=source,
        program=program,
        kind=kind,
        subject=subject,
        state=state,
        detail=detail,
        local=local,
        at=now(),
    ).execute()
    feed.emit(Kind.ACCESS, agent.run_id, agent.id)


def of_run(run_id: str) -> list[Access]:
    return sql.select(Access, "run_id = ? ORDER BY id", run_id)


@snapshot
def open_refusals(run_ids: Collection[str]) -> list[Access]:
    return [row for row in sql.select(Access, "state = ? ORDER BY id", AccessState.REFUSED) if row.run_id in run_ids]


def unasked(agent: Agent) -> list[Access]:
    """List the hosts and logins that an agent was refused, and has not yet waited for."""
    where = "run_id = ? AND agent_id = ? AND state = ? AND kind != ? AND ask_id IS NULL ORDER BY id"
    return sql.select(Access, where, agent.run_id, agent.id, AccessState.REFUSED, AccessKind.PATH)


def asked_for(ask_id: str) -> list[Access]:
    return sql.select(Access, "ask_id = ? ORDER BY id", ask_id)


@transaction
def attach(refusal_ids: Sequence[int], ask_id: str) -> None:
    """Record the ask in which an agent waits for these refusals to be lifted."""
    for refusal in sql.select(Access, sql.one_of("id", refusal_ids), *refusal_ids):
        _change(refusal, ask_id=ask_id)


@transaction
def dismiss(run_id: str, kind: AccessKind, subject: str) -> None:
    for refusal in refusals_under(Holder(Scope.RUN, run_id), kind, subject):
        _change(refusal, state=AccessState.DISMISSED)


def _change(row: Access, **changes: str) -> None:
    Access.update(**changes).where(Access.id == row.id).execute()
    feed.emit(Kind.ACCESS, row.run_id, row.agent_id)
