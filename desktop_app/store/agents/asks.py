"""The inbox: approvals and questions that agents are blocked on."""

from collections.abc import Sequence

from desktop_app.domain.agents import new_id
from desktop_app.domain.asks import AccessKind, AccessState, AskKind, AskState, Holder, Rights, Scope
from desktop_app.domain.statuses import Status
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Agent, Ask, Run
from desktop_app.store.feed import Kind
from desktop_app.store.runs import access


@transaction
def block(
    agent: Agent,
    call_id: str | None,
    kind: AskKind,
    text: str,
    *,
    options: Sequence[str] = (),
    rights: Rights | None = None,
    prefix: str | None = None,
    launch_id: str | None = None,
    needs_person: bool = False,
) -> str:
    """Block an agent on a person, and return the ask's ID."""
    ask_id = new_id()
    transitions.block(agent)
    Ask.insert(
        id=ask_id,
        run_id=agent.run_id,
        agent_id=agent.id,
        call_id=call_id,
        kind=kind,
        state=AskState.OPEN,
        text=text,
        options=list(options),
        rights=rights,
        prefix=prefix,
        launch_id=launch_id,
        needs_person=needs_person,
        created_at=now(),
    ).execute()
    feed.emit(Kind.ASK, agent.run_id, agent.id)
    return ask_id


@transaction
def block_on_refusals(agent: Agent, call_id: str, command: str) -> bool:
    """Block an agent on the hosts and logins that it was refused, if it has not yet waited for them all."""
    refusals = access.unasked(agent)
    if refusals:
        subjects = list(dict.fromkeys(refusal.subject for refusal in refusals))
        needs_person = any(refusal.local or refusal.kind != AccessKind.HOST for refusal in refusals)
        ask_id = block(
            agent, call_id, AskKind.COMMAND, command, options=subjects, rights=Rights.NETWORK, needs_person=needs_person
        )
        access.attach(refusals, ask_id)
    return bool(refusals)


@snapshot
def about(agent_id: str, call_id: str) -> Ask | None:
    return Ask.get_or_none(Ask.agent_id == agent_id, Ask.call_id == call_id)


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
