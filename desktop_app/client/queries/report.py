"""Makes a run's report from its steps' records. It starts with what needs a person's eye."""

import dataclasses
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from desktop_app.client.changes import review
from desktop_app.client.changes.review import CheckState
from desktop_app.client.queries import reading, records
from desktop_app.client.queries.records import Record
from desktop_app.client.session import Session
from desktop_app.client.views import AgentView, Status, Usage, VerificationState
from desktop_app.common import markdown
from desktop_app.common.errors import RetinueError
from desktop_app.common.files import write_atomically
from desktop_app.store.db.database import snapshot

_MOST_FILES = 30
_MOST_COMMANDS = 15
_COMMAND_LENGTH = 200
_ERROR_LENGTH = 1500
_UNCHECKED = {
    CheckState.FAILED: "The check fails on the result.",
    CheckState.NOT_RUN: "The branch has changed since the check last ran.",
}


class Concern(StrEnum):
    """Why something needs a person's eye, the most pressing first."""

    CHECK = "check"  # it fails on the result, or has not run on it
    REJECTED = "rejected"
    FAILED = "failed"
    AUDIT = "audit"  # it names work that no step delivered
    UNVERIFIED = "unverified"
    SIGNALS = "signals"  # in work that has landed
    FLAKY = "flaky"  # the check failed, and then passed on the same files


@dataclass(frozen=True, slots=True)
class Attention:
    concern: Concern
    agent: AgentView
    details: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Counts:
    verified: int
    unverified: int
    failed: int  # the rejected ones too
    other: int  # cancelled, skipped or unfinished

    def __str__(self) -> str:
        named = [f"{self.verified} verified", f"{self.unverified} unverified", f"{self.failed} failed"]
        return ", ".join(named + [f"{self.other} not done"] * bool(self.other))


@dataclass(frozen=True, slots=True)
class Report:
    run: AgentView
    counts: Counts
    attention: tuple[Attention, ...]
    steps: tuple[tuple[AgentView, Record], ...]
    verifier_usage: Usage
    left_out: tuple[str, ...]  # of the root's own work
    check: CheckState | None  # on the branch as it now is


def counts(agents: Sequence[AgentView]) -> Counts:
    steps = [agent for agent in agents if not agent.has_left]
    completed = [step for step in steps if step.status == Status.COMPLETED and not step.verification.is_skipped]
    verified = sum(step.verification.state == VerificationState.VERIFIED for step in completed)
    failed = sum(step.status == Status.FAILED for step in steps)
    return Counts(verified, len(completed) - verified, failed, len(steps) - len(completed) - failed)


def attention(root: AgentView) -> list[Attention]:
    """List what needs a person's eye in a run, the most pressing first."""
    found = [item for agent in root.everyone()[1:] if not agent.has_left and (item := _about_step(agent))]
    if root.verification.state == VerificationState.REJECTED:
        found.append(Attention(Concern.AUDIT, root, root.verification.findings))
    elif root.verification.note:
        found.append(Attention(Concern.UNVERIFIED, root, (f"The run has no audit. {root.verification.note}",)))
    if root.status == Status.FAILED and not any(item.agent.status == Status.FAILED for item in found):
        found.append(Attention(Concern.FAILED, root, (root.error or "",)))
    if flaky := [agent for agent in root.everyone() if agent.check_flaky]:
        names = ", ".join("the whole result" if agent is root else agent.name for agent in flaky[:_MOST_FILES])
        more = f" and {len(flaky) - _MOST_FILES:,} more" * (len(flaky) > _MOST_FILES)
        detail = f"It failed and then passed on the same files, so nothing went back: {names}{more}."
        found.append(Attention(Concern.FLAKY, flaky[0], (detail,)))
    return sorted(found, key=lambda item: list(Concern).index(item.concern))


def verifier_usage(root: AgentView) -> Usage:
    return sum((verifier.usage for agent in root.everyone() for verifier in agent.verifiers), Usage())


def report(session: Session, agent_id: str) -> Report:
    """Make the report of the run that an agent is in, true of its branch as it now is. This runs git."""
    run_id = reading.run_id_of(agent_id)
    return _report(session, run_id, review.check_of_result(run_id))


@snapshot
def _report(session: Session, run_id: str, check: CheckState | None) -> Report:
    root = reading.tree(session, run_id)
    steps = tuple((agent, records.record(agent.id)) for agent in root.everyone()[1:])
    left_out = tuple(reading.require(root.id).generated)
    unchecked = [Attention(Concern.CHECK, root, (_UNCHECKED[check],))] if check and check in _UNCHECKED else []
    concerns = (*unchecked, *attention(root))
    return Report(root, counts(root.children), concerns, steps, verifier_usage(root), left_out, check)


def as_values(whole: Report) -> dict[str, Any]:
    run = whole.run
    return {
        "id": run.id,
        "name": run.name,
        "status": run.status,
        "branch": run.branch,
        "counts": dataclasses.asdict(whole.counts),
        "usage": dataclasses.asdict(run.usage),
        "verifier_usage": dataclasses.asdict(whole.verifier_usage),
        "left_out": whole.left_out,
        "check": whole.check,
        "audit": {"state": run.verification.state, "findings": run.verification.findings} if run.verifiers else None,
        "attention": [
            {"concern": item.concern, "id": item.agent.id, "name": item.agent.name, "details": item.details}
            for item in whole.attention
        ],
        "steps": [
            {
                "id": step.id,
                "name": step.name,
                "status": step.reported_status,
                "state": step.verification.state,
                "error": step.error,
            }
            | dataclasses.asdict(record)
            for step, record in whole.steps
        ],
    }


def as_markdown(whole: Report, unrecorded: Collection[str] = ()) -> str:
    """Write the report so that nothing which a model or a command wrote is taken for markup.

    The agents in `unrecorded` get only a heading.
    """
    run = whole.run
    facts = [f"{run.status.capitalize()}: {whole.counts}.", f"It used {_spent(run.usage)}."]
    if whole.verifier_usage.input_tokens:
        facts.append(f"Verifying took {_spent(whole.verifier_usage)} of that.")
    if run.verification.state == VerificationState.VERIFIED:
        facts.append("The audit found nothing missing.")
    if whole.check == CheckState.PASSED:
        facts.append("The check passed on the result.")
    if run.branch:
        facts.append(f"Its branch is {markdown.code(run.branch)}.")
    parts = [f"# {markdown.inline(run.name)}", " ".join(facts), "## Needs your attention"]
    parts += _attention(whole.attention) or ["Nothing."]
    if whole.left_out:
        parts += ["## The root", _listed([_left_out(whole.left_out)])]
    if whole.steps:
        parts.append("## Steps")
        for step, record in whole.steps:
            parts += _step(step, None if step.id in unrecorded else record)
    return "\n\n".join(parts) + "\n"


def save(session: Session, agent_id: str, path: Path) -> None:
    try:
        write_atomically(path.resolve(), as_markdown(report(session, agent_id)).encode(errors="replace"))
    except OSError as error:
        raise RetinueError(f"Cannot write {path}: {error.strerror}.") from error


def _about_step(agent: AgentView) -> Attention | None:
    verification = agent.verification
    signals = tuple(signal.text for signal in verification.signals)
    if agent.status.settled and verification.state == VerificationState.REJECTED:
        return Attention(Concern.REJECTED, agent, (*verification.findings, *signals))
    if agent.status == Status.FAILED:
        return Attention(Concern.FAILED, agent, (agent.error or "",))
    if agent.status != Status.COMPLETED:
        return None
    if verification.state != VerificationState.VERIFIED and (verification.note or agent.step_id):
        return Attention(Concern.UNVERIFIED, agent, (verification.note or "No verifier judged it.", *signals))
    return Attention(Concern.SIGNALS, agent, signals) if signals else None


def _attention(items: Sequence[Attention]) -> list[str]:
    headings = {
        Concern.CHECK: "has not passed its check",
        Concern.REJECTED: "was rejected",
        Concern.FAILED: "failed",
        Concern.AUDIT: "lacks work that no step delivered, says its audit",
        Concern.UNVERIFIED: "is unverified",
        Concern.SIGNALS: "was verified, with signals",
        Concern.FLAKY: "met a flaky check",
    }

    def heading(item: Attention) -> str:
        verification = item.agent.verification
        if verification.is_skipped:
            return "was undone" if verification.is_undone else "was skipped"
        return headings[item.concern]

    return [
        f"**{markdown.inline(item.agent.name)}** {heading(item)} ({markdown.code(item.agent.id)}):\n\n"
        + _listed([markdown.inline(detail[:_ERROR_LENGTH]) for detail in item.details])
        for item in items
    ]


def _step(step: AgentView, record: Record | None) -> Iterator[str]:
    is_due = step.reported_status == Status.COMPLETED and bool(step.step_id or (record and record.verdicts))
    is_judged = is_due or step.verification.state == VerificationState.REJECTED
    standing = step.verification.state if is_judged else step.reported_status
    yield f"### {markdown.inline(step.name)}: {'undone' if step.verification.is_undone else standing}"
    if record is None or (step.started_at is None and not record.verdicts):
        return
    files = [f"{markdown.code(file.path)} +{file.added} -{file.removed}" for file in record.files]
    own = [command for command in record.commands if command.source not in ("setup", "check")]
    ran = [f"{markdown.code(command.text[:_COMMAND_LENGTH])} {_ending(command)}" for command in own]
    verdicts = [
        markdown.inline(" ".join([f"{verdict.state}.", *verdict.findings, verdict.note or ""]))
        for verdict in record.verdicts
    ]
    times = record.times
    lines = [
        _nested("Files", files[:_MOST_FILES], len(files)),
        _left_out(record.left_out),
        _nested("Commands", ran[-_MOST_COMMANDS:], len(ran)),
        _check(record),
        _nested("Signals", [markdown.inline(signal.text) for signal in record.signals], len(record.signals)),
        _nested("Verdicts", verdicts, len(verdicts)),
        f"Sent back by: {', '.join(each.gate or 'the queue' for each in record.send_backs)}" * bool(record.send_backs),
        f"Used: {_spent(record.usage)}; verifying, {_spent(record.verifier_usage)}",
        f"Seconds: model {times.model:,.1f}, commands {times.commands:,.1f}, set-up {times.setup:,.1f}, "
        f"waiting {times.waiting:,.1f}",
    ]
    yield _listed([line for line in lines if line])


def _left_out(paths: Sequence[str]) -> str:
    listed = [markdown.code(path) for path in paths[:_MOST_FILES]]
    return _nested("Generated, and left out", listed, len(paths)) if paths else ""


def _check(record: Record) -> str:
    result = {True: "passed", False: "failed", None: "not run"}[record.check_passed]
    if len(record.checks) < 2 and not any(check.shared_with for check in record.checks):
        return f"Check: {result}"
    runs = [
        check.outcome + f", shared with {markdown.inline(', '.join(check.shared_with))}" * bool(check.shared_with)
        for check in record.checks
    ]
    return _nested(f"Check: {result}. Its runs", runs[-_MOST_COMMANDS:], len(runs))


def _ending(command: records.Command) -> str:
    return (
        f"exit {command.exit_code}" if command.exit_code is not None else f"ended: {markdown.inline(command.ended_for)}"
    )


def _nested(title: str, items: Sequence[str], total: int) -> str:
    more = [f"and {total - len(items)} more"] * (total > len(items))
    return f"{title}:" + ("".join(f"\n  - {item}" for item in (*items, *more)) or " none")


def _listed(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _spent(usage: Usage) -> str:
    tokens = f"{usage.input_tokens + usage.output_tokens:,} tokens"
    return tokens if usage.cost is None else f"{tokens} (USD {usage.cost:,.2f})"
