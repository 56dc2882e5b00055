"""What a run's sandboxes reached and were refused, and allowing more: hosts, hidden paths and index logins."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.hosts import checked_host
from desktop_app.domain.asks import INDEX_LOGINS, AccessKind, AccessState, AskState, Holder, Scope
from desktop_app.domain.messages import EntryKind
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import asks, queries, transitions
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Access, Run
from desktop_app.store.runs import access, runs

__all__ = ["AccessKind", "AccessState", "Scope"]

_OUTCOMES = {
    AccessState.REACHED: "reached",
    AccessState.UNREACHABLE: "unreachable",
    AccessState.REFUSED: "refused",
    AccessState.DISMISSED: "refused",
    AccessState.ALLOWED: "refused, then allowed",
    AccessState.WITHHELD: "hidden",
}


@dataclass(frozen=True, slots=True)
class AccessView:
    """One host or path in a run's record, with all who met it in the same way."""

    run_id: str
    kind: AccessKind
    subject: str  # what allowing it would open
    state: AccessState
    detail: str  # the host or path that was asked for, the indexes that have logins, or why a host was not reached
    local: bool
    program: str | None
    by: tuple[str, ...]
    at: float

    @property
    def outcome(self) -> str:
        return _OUTCOMES[self.state]


@dataclass(frozen=True, slots=True)
class GrantView:
    scope: Scope
    holder: str  # a run's ID, a workspace's path or a program's name
    kind: AccessKind
    subject: str
    learned: bool

    @property
    def origin(self) -> str:
        whose = self.holder if self.scope == Scope.PROGRAM else f"this {self.scope}"
        if not self.learned:
            return f"allowed for {whose}"
        return f"learned for {whose}" if self.scope == Scope.PROGRAM else "learned from the first setup"


@snapshot
def record(run_id: str) -> list[AccessView]:
    return _views(access.of_run(run_id))


@snapshot
def refusals(run_ids: Collection[str]) -> list[AccessView]:
    """List what awaits a person's word, oldest first, but for what an open approval already asks."""
    rows = access.open_refusals(run_ids)
    asking = {ask.id for ask in asks.open_asks()} if rows else set()
    asked = {(row.run_id, row.subject) for row in rows if row.ask_id in asking}
    return _views([row for row in rows if (row.run_id, row.subject) not in asked])


@snapshot
def asked_for(ask_id: str) -> list[AccessView]:
    return _views(access.asked_for(ask_id))


@snapshot
def grants(run_id: str) -> list[GrantView]:
    """List what is allowed for a run, for its workspace, and for the programs that it used."""
    programs = dict.fromkeys(row.program for row in access.of_run(run_id) if row.program)
    holders = [*access.holders(runs.get(run_id)), *(Holder(Scope.PROGRAM, name) for name in programs)]
    return [
        GrantView(Scope(grant.scope), grant.holder, AccessKind(grant.kind), grant.subject, grant.learned)
        for grant in access.grants(holders)
    ]


@snapshot
def newest_run_in(folder: Path) -> str:
    found = [run for run, _ in queries.runs_with_roots() if folder.resolve().is_relative_to(run.workspace)]
    if not found:
        raise RetinueError("No run has worked in this folder. Name one by its ID.")
    return max(found, key=lambda run: run.created_at).id


def read_subject(typed: str) -> tuple[AccessKind, str]:
    """Tell a host from a path, as a person typed it."""
    text = typed.strip()
    if text == INDEX_LOGINS:
        return AccessKind.LOGINS, text
    if text in (".", "..") or text.startswith(("/", "~", "./", "../")):
        return AccessKind.PATH, os.path.realpath(os.path.expanduser(text))  # noqa: PTH111 (Path's fails on an unknown user)
    try:
        return AccessKind.HOST, checked_host(text)
    except ValueError as error:
        raise RetinueError(f"That cannot be allowed: {error}. A path starts with /, ~ or ./.") from None


@transaction
def allow(session: Session, run_id: str, kind: AccessKind, subject: str, *, always: bool = False) -> list[GrantView]:
    """Allow it for the run, or `always`: for the program that was refused it, and otherwise for the workspace.

    Agents that were refused it are told, and one that waits for nothing else goes on.
    """
    holders = _lasting_holders(runs.get(run_id), subject) if always else [Holder(Scope.RUN, run_id)]
    for holder in holders:
        answered = access.refusals_under(holder, kind, subject)
        access.grant(holder, kind, subject)
        for row in {row.agent_id: row for row in sorted(answered, key=lambda row: bool(row.ask_id))}.values():
            _pass_on(session, row)
    return [GrantView(holder.scope, holder.name, kind, subject, learned=False) for holder in holders]


@transaction
def allow_asked(session: Session, ask_id: str, *, always: bool) -> None:
    if asks.find_open(ask_id):
        for row in access.asked_for(ask_id):
            allow(session, row.run_id, AccessKind(row.kind), row.subject, always=always)
        steering.allow(session, ask_id)


@transaction
def deny_asked(session: Session, ask_id: str, reason: str = "") -> None:
    if asks.find_open(ask_id):
        for row in access.asked_for(ask_id):
            access.dismiss(row.run_id, AccessKind(row.kind), row.subject)
        steering.deny(session, ask_id, reason)


def dismiss(run_id: str, kind: AccessKind, subject: str) -> None:
    access.dismiss(run_id, kind, subject)


def revoke(grant: GrantView) -> None:
    access.revoke(Holder(grant.scope, grant.holder), grant.kind, grant.subject)


@snapshot
def needs_a_person(ask_id: str) -> bool:
    """Tell whether an approval is one that `--yes` does not give."""
    ask = asks.find_open(ask_id)
    return ask is not None and ask.needs_person


def _lasting_holders(run: Run, subject: str) -> list[Holder]:
    refused = (AccessState.REFUSED, AccessState.DISMISSED, AccessState.ALLOWED)
    programs = [row.program for row in access.of_run(run.id) if row.subject == subject and row.state in refused]
    workspace = Holder(Scope.WORKSPACE, run.workspace)
    return list(dict.fromkeys(Holder(Scope.PROGRAM, name) if name else workspace for name in programs or [None]))


def _pass_on(session: Session, row: Access) -> None:
    if row.ask_id and (ask := asks.find_open(row.ask_id)):
        if all(other.state == AccessState.ALLOWED for other in access.asked_for(ask.id)):
            asks.close(ask, AskState.ALLOWED)
            session.follow(ask.run_id)
        return
    agent = queries.agent(row.agent_id)
    # A plan's root runs `setup` and `check` with no model, and a message would start one.
    if agent and not Status(agent.status).settled and (agent.parent_id or row.source not in ("setup", "check")):
        what = "the index logins, with `network` set to true" if row.kind == AccessKind.LOGINS else row.subject
        transitions.queue_message(agent, EntryKind.NOTICE, f"A person has allowed {what}. Try again if you need it.")


def _views(rows: Sequence[Access]) -> list[AccessView]:
    agents = queries.agents({row.agent_id for row in rows}) if rows else {}
    alike: dict[tuple[object, ...], list[Access]] = {}
    for row in rows:
        alike.setdefault((row.run_id, row.kind, row.subject, row.state, row.program), []).append(row)
    return [
        AccessView(
            run_id=first.run_id,
            kind=AccessKind(first.kind),
            subject=first.subject,
            state=AccessState(first.state),
            detail=first.detail,
            local=first.local,
            program=first.program,
            by=tuple(
                dict.fromkeys(
                    agents[row.agent_id].name if row.source == "command" else row.source for row in (first, *others)
                )
            ),
            at=first.at,
        )
        for first, *others in alike.values()
    ]
