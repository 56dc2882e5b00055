"""The inbox: approvals and questions that agents are blocked on."""

from desktop_app.domain.agents import Lease, new_id
from desktop_app.domain.asks import AccessKind, AccessState, AskState, AskSubject, Holder, Rights, Scope
from desktop_app.domain.outcomes import AskPerson
from desktop_app.domain.statuses import Status
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Agent, Ask, Run
from desktop_app.store.feed import Kind
from desktop_app.store.runs import access


@transaction
def block(lease: Lease, question: AskPerson) -> None:
    """Put a question in the inbox, and have its agent wait for the answer."""
    transitions.park(lease, Status.BLOCKED)
    add(lease.run_id, lease.agent_id, question)


@transaction
def add(run_id: str, agent_id: str, question: AskPerson) -> None:
    """Put a question in the inbox, for an agent that this transaction has blocked."""
    ask_id = new_id()
    Ask.insert(
        id=ask_id,
        run_id=run_id,
        agent_id=agent_id,
        subject=question.subject,
        key=question.key,
        kind=question.kind,
        state=AskState.OPEN,
        text=question.text,
        options=list(question.options),
        rights=question.rights,
        prefix=question.prefix,
        launch_id=question.key if question.subject == AskSubject.LAUNCH else None,
        needs_person=question.needs_person,
        created_at=now(),
    ).execute()
    access.attach(question.refusal_ids, ask_id)
    feed.emit(Kind.ASK, run_id, agent_id, opened=ask_id)


def about(agent_id: str, subject: AskSubject, key: str) -> Ask | None:
    return sql.first(Ask, 'agent_id = ? AND subject = ? AND "key" = ?', agent_id, subject, key)


@snapshot
def find_open(ask_id: str) -> Ask | None:
    return Ask.get_or_none(Ask.id == ask_id, Ask.state == AskState.OPEN)


def open_asks(run_id: str | None = None) -> list[Ask]:
    asks = sql.select(Ask, "state = ? ORDER BY created_at", AskState.OPEN)
    return [ask for ask in asks if not run_id or ask.run_id == run_id]


@transaction
def close(ask: Ask, state: AskState, answer: str | None = None) -> None:
    if Ask.update(state=state, answer=answer).where(Ask.id == ask.id, Ask.state == AskState.OPEN).execute():
        for refusal in access.asked_for(ask.id) if state == AskState.ALLOWED else ():
            if refusal.state != AccessState.ALLOWED:
                access.grant(Holder(Scope.RUN, ask.run_id), AccessKind(refusal.kind), refusal.subject)
        feed.emit(Kind.ASK, ask.run_id, ask.agent_id)
        transitions.wake(Agent.get_by_id(ask.agent_id), Status.BLOCKED)


@transaction
def allow_prefix(run_id: str, rights: str, prefix: str) -> None:
    """Allow such commands for the rest of the run, those that already wait included."""
    run = Run.get_by_id(run_id)
    Run.update(allowed_prefixes=[*run.allowed_prefixes, [rights, prefix]]).where(Run.id == run_id).execute()
    for ask in open_asks(run_id):
        if (ask.rights, ask.prefix) == (rights, prefix):
            close(ask, AskState.ALLOWED)


def is_allowed(run: Run, rights: Rights, prefix: str) -> bool:
    """Tell whether `--yes` or a person's standing grant covers such a request."""
    return run.grants_all or is_allowed_by_person(run, rights, prefix)


def is_allowed_by_person(run: Run, rights: Rights, prefix: str) -> bool:
    return [rights, prefix] in run.allowed_prefixes
