"""Reads a step's record: what the engine saw of its work, which no model can edit."""

from dataclasses import dataclass

from desktop_app.client.queries import reading
from desktop_app.client.views import ChangedFile, Signal, Usage, VerificationState
from desktop_app.store.agents import commands, queries, turns, verifications
from desktop_app.store.db.database import now, snapshot
from desktop_app.store.db.tables import Agent, CommandRun, Verification
from desktop_app.store.git import checks, merge_requests


@dataclass(frozen=True, slots=True)
class Command:
    source: str  # "command", "setup", "check", or "reported" for an outside agent's own
    text: str
    exit_code: int | None  # None if it was ended, or if an outside agent reported only that it failed
    ended_for: str
    output: str
    seconds: float


@dataclass(frozen=True, slots=True)
class Verdict:
    state: VerificationState  # PENDING while its verifier is at work
    findings: tuple[str, ...]
    note: str | None
    claim: str
    verifier_id: str | None
    turn: int


@dataclass(frozen=True, slots=True)
class SendBack:
    gate: str  # "verifier", "rebase", "check", "markers" or "commit"; empty if that was not stored
    notice: str
    turn: int


@dataclass(frozen=True, slots=True)
class Check:
    passed: bool
    flaky: bool  # it passed on files on which it had failed
    shared_with: tuple[str, ...]  # the names of the other agents whose work it checked too
    output: str

    @property
    def outcome(self) -> str:
        return "passed at a second try, so it is flaky" if self.flaky else "passed" if self.passed else "failed"


@dataclass(frozen=True, slots=True)
class Times:
    """In seconds, over all of the agent's turns. Waiting is the rest: for slots, children, verifiers and the queue."""

    model: float
    commands: float
    setup: float
    waiting: float


@dataclass(frozen=True, slots=True)
class Record:
    files: tuple[ChangedFile, ...]
    left_out: tuple[str, ...]  # what tools generated, and no commit holds
    commands: tuple[Command, ...]
    check_passed: bool | None
    check_output: str | None
    checks: tuple[Check, ...]  # every run of it, oldest first
    signals: tuple[Signal, ...]  # in its work as that was last judged
    verdicts: tuple[Verdict, ...]  # oldest first
    send_backs: tuple[SendBack, ...]
    usage: Usage  # its own
    verifier_usage: Usage
    times: Times


@snapshot
def record(agent_id: str) -> Record:
    agent = reading.require(agent_id)
    judgements = verifications.of_agent(agent_id)
    ran = commands.of_agent(agent_id)
    check = checks.latest(agent_id)
    return Record(
        files=_files(agent, judgements),
        left_out=tuple(agent.generated),
        commands=tuple(
            Command(each.source, each.text, each.exit_code, each.ended_for, each.output, each.seconds) for each in ran
        ),
        check_passed=check.passed if check else None,
        check_output=check.output if check else None,
        checks=_checks(agent_id),
        signals=verifications.signals_of(judgements[-1]) if judgements else (),
        verdicts=tuple(
            Verdict(
                VerificationState(each.state), tuple(each.findings), each.note, each.claim, each.verifier_id, each.turn
            )
            for each in judgements
        ),
        send_backs=tuple(
            SendBack(each.gate or "", each.notice or "", each.turn) for each in merge_requests.sent_back(agent_id)
        ),
        usage=agent.usage,
        verifier_usage=sum((verifier.usage for verifier in queries.verifiers_of(agent_id)), Usage()),
        times=_times(agent, ran),
    )


def _files(agent: Agent, judgements: list[Verification]) -> tuple[ChangedFile, ...]:
    """Add up the lines of an agent's turns. A turn that was not merged is part of the next one's diff."""
    last_of_turn = {each.turn: each for each in judgements if each.turn >= agent.first_turn}
    merged = {merge.turn for merge in merge_requests.made_by([agent.id])} if len(last_of_turn) > 1 else set()
    files: dict[str, ChangedFile] = {}
    landed: dict[str, ChangedFile] = {}
    counted = set()
    for turn, judgement in last_of_turn.items():
        span = judgement.base, judgement.commit
        for file in judgement.files if span not in counted else ():  # a person's decision repeats the last judgement
            before = landed.get(path := file["path"], ChangedFile(path, 0, 0))
            files[path] = ChangedFile(path, before.added + file["added"], before.removed + file["removed"])
        if turn in merged:
            landed = dict(files)
            counted.add(span)
    return tuple(files.values())


def _checks(agent_id: str) -> tuple[Check, ...]:
    ran = checks.of_agent(agent_id)
    names = checks.names({other for each in ran for other in each.shared_with})
    return tuple(
        Check(each.passed, each.flaky, tuple(names[other] for other in each.shared_with if other in names), each.output)
        for each in ran
    )


def _times(agent: Agent, ran: list[CommandRun]) -> Times:
    elapsed = sum(turn.settled_at - turn.started_at for turn in turns.of_agent(agent.id) if turn.started_at)
    if agent.started_at and not agent.settled_at:
        elapsed += now() - agent.started_at
    setup = sum(command.seconds for command in ran if command.source == "setup")
    others = sum(command.seconds for command in ran) - setup
    return Times(agent.model_seconds, others, setup, max(0, elapsed - agent.model_seconds - others - setup))
