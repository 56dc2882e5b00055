"""What a run's sandboxes may reach, the record of what they did, and what an agent is told of a refusal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_app.config.settings import Settings
from desktop_app.domain.asks import INDEX_LOGINS, AccessKind, AccessState, Holder, Scope
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Run
from desktop_app.store.runs import access, runs
from desktop_app.workspace.sandbox.filesystem.hidden_paths import HiddenPath
from desktop_app.workspace.sandbox.proxy.addresses import Host
from desktop_app.workspace.sandbox.proxy.gateway import ConnectionAttempt, Gateway, explain
from desktop_app.workspace.sandbox.proxy.policy import Policy, Refusal
from desktop_app.workspace.sandbox.proxy.user_settings import UserSettings

_MOST_TOLD = 10
_LOGIN_TROUBLE = re.compile(r"\bE?40[134]\b|auth|credential|log ?in|password|forbidden|User for ", re.IGNORECASE)
_HOW_TO_ASK = (
    "The person has been shown this. If the task needs it, run a command with `network` set to true, which waits for "
    "their answer. Do not look for a way round."
)
_SHOWN = "The person has been shown this, and you will be told if they allow it. Do not look for a way round."


@dataclass(slots=True)
class Program:
    """An MCP server or an outside agent, with hosts of its own that no workspace gains."""

    name: str
    hosts: tuple[str, ...] = ()  # as in the setting
    learning: bool = False  # any public host gets through, and is remembered under its name
    refused: dict[str, None] = field(default_factory=dict)

    def take_note(self) -> str:
        """Return what its model should know of the refusals since the last call."""
        sentences = list(self.refused)
        self.refused = {}
        return _note(sentences, _SHOWN)


def has_learned(program: str) -> bool:
    return any(grant.learned for grant in access.grants([Holder(Scope.PROGRAM, program)]))


def granted(run: Run, kind: AccessKind, program: Program | None = None) -> list[str]:
    holders = access.holders(run, program.name if program else None)
    return [grant.subject for grant in access.grants(holders) if grant.kind == kind]


class Observer:
    """Gives one command or program its way out, and records what it reaches and what it is refused."""

    def __init__(
        self, agent: Agent, source: str, user: UserSettings, *, program: Program | None = None, learns: bool = False
    ) -> None:
        self._agent = agent
        self._source = source
        self._user = user
        self._program = program
        self._learns = learns  # for the workspace
        self._seen: set[tuple[Host, AccessState]] = set()
        self._sentences: dict[str, None] = {}
        self._about_paths: list[str] = []
        self.gateway = Gateway(self._policy, self._record, user.proxy)

    def note_hidden(self, paths: Sequence[HiddenPath]) -> None:
        for hidden in paths[:_MOST_TOLD]:
            state = AccessState.REFUSED if hidden.allow else AccessState.WITHHELD
            self._store(AccessKind.PATH, str(hidden.allow or hidden.path), state, detail=str(hidden.path))
            whose = "A person can allow it, and has been shown this." if hidden.allow else "It stays hidden."
            self._about_paths.append(f"[The sandbox hides {hidden.path}. {whose}]")

    def note_failure_without_logins(self, output: str) -> None:
        """Tell of the logins, if the command may have failed for lack of them."""
        indexes = [host for host in self._user.login_hosts if self._has_reached(host)]
        if indexes and _LOGIN_TROUBLE.search(output):
            names = ", ".join(str(host.without_web_port()) for host in indexes)
            self._store(AccessKind.LOGINS, INDEX_LOGINS, AccessState.REFUSED, detail=names)
            self._sentences[f"the user's login for {names} is kept from code that agents can change"] = None

    def note(self, *, can_ask: bool = True) -> str:
        """Return what to add to the command's output. An agent with no shell cannot ask and wait."""
        run = runs.get(self._agent.run_id)
        about_hosts = _note(list(self._sentences), _HOW_TO_ASK if can_ask and not run.grants_all else _SHOWN)
        return "\n".join(filter(None, [about_hosts, *self._about_paths]))

    def refusals(self) -> str:
        """Return what to add to the output of a command that a person asked for."""
        return _note(list(self._sentences), "`retinue allow` lets it through.")

    def _has_reached(self, host: Host) -> bool:
        spellings = [host, Host("localhost", host.port)] if host.addresses else [host]
        return any((spelling, AccessState.REACHED) in self._seen for spelling in spellings)

    def _learner(self, run: Run) -> Holder | None:
        if self._program:
            return Holder(Scope.PROGRAM, self._program.name) if self._program.learning else None
        return Holder(Scope.WORKSPACE, run.workspace) if self._learns else None

    def _policy(self) -> Policy:
        run = runs.find(self._agent.run_id)
        program = self._program
        if run is None:
            return Policy()
        holders = access.holders(run, program.name if program else None)
        grants = [grant for grant in access.grants(holders) if grant.kind == AccessKind.HOST]
        named = [*(Settings.of_run(run.settings).hosts or ()), *(program.hosts if program else ())]
        named += [grant.subject for grant in grants if not grant.learned]
        return Policy(
            named=tuple(map(Host.parse, named)),
            indexes=self._user.indexes,
            learned=tuple(Host.parse(grant.subject) for grant in grants if grant.learned),
            any_public=run.grants_all or run.allows_network or self._learner(run) is not None,
        )

    def _record(self, visit: ConnectionAttempt) -> None:
        target = visit.target
        verdict = visit.verdict
        if isinstance(verdict, Refusal):
            state = AccessState.REFUSED
            (self._program.refused if self._program else self._sentences)[explain(target, verdict)] = None
        else:
            state = AccessState.UNREACHABLE if visit.failure else AccessState.REACHED
        if (target, state) not in self._seen:
            self._store_visit(visit, state)
            self._seen.add((target, state))

    @transaction
    def _store_visit(self, visit: ConnectionAttempt, state: AccessState) -> None:
        target = visit.target
        verdict = visit.verdict
        if isinstance(verdict, Refusal):
            self._store(AccessKind.HOST, str(verdict.needed), state, detail=str(target), local=verdict.local)
            return
        subject = str(target if verdict.local else target.without_web_port())
        self._store(AccessKind.HOST, subject, state, detail=visit.failure, local=verdict.local)
        run = runs.find(self._agent.run_id)
        if run and state == AccessState.REACHED and not verdict.local and (learner := self._learner(run)):
            access.grant(learner, AccessKind.HOST, subject, learned=True)

    def _store(self, kind: AccessKind, subject: str, state: AccessState, *, detail: str, local: bool = False) -> None:
        program = self._program.name if self._program else None
        access.record(self._agent, self._source, kind, subject, state, detail=detail, local=local, program=program)


def _note(sentences: Sequence[str], advice: str) -> str:
    if not sentences:
        return ""
    more = f"; and {len(sentences) - _MOST_TOLD} more" if len(sentences) > _MOST_TOLD else ""
    return f"[Refused by the sandbox: {'; '.join(sentences[:_MOST_TOLD])}{more}. {advice}]"
