"""The inbox: approvals and questions that agents are blocked on."""

from collections.abc import Sequence

from desktop_app.store import events, sql, transitions
from desktop_app.store.database import now, snapshot, transaction
from desktop_app.store.events import Kind
from desktop_app.store.records import AskKind, AskState, Rights, Status, new_id
from desktop_app.store.tables import Agent, Ask, Run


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
) -> None:
    transitions.block(agent)
    Ask.insert(
        id=new_id(),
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
        created_at=now(),
    ).execute()
    events.emit(Kind.ASK, agent.run_id, agent.id)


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
        events.emit(Kind.ASK, ask.run_id, ask.agent_id)
        transitions.wake(Agent.get_by_id(ask.agent_id), Status.BLOCKED)


@transaction
def allow_prefix(run_id: str, rights: str, prefix: str) -> None:
    """Allow such commands for the rest of the run, those that already wait included."""
    run = Run.get_by_id(run_id)
    Run.update(allowed_prefixes=[*run.allowed_prefixes, [rights, prefix]]).where(Run.id == run_id).execute()
    for ask in open_asks(run_id):
        if ask.prefix == prefix and ask.rights and rights in _covering(Rights(ask.rights)):
            close(ask, AskState.ALLOWED)


def is_allowed(run: Run, rights: Rights, prefix: str) -> bool:
    """Whether the run's standing grants cover such a command."""
    if run.grants_all or (rights == Rights.NETWORK and run.allows_network):
        return True
    return any([granted, prefix] in run.allowed_prefixes for granted in _covering(rights))


def _covering(rights: Rights) -> tuple[Rights, ...]:
    return (rights, Rights.UNSANDBOXED) if rights == Rights.NETWORK else (rights,)
