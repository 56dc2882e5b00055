"""Sums a plan's steps up as their run's result, and keeps that true when a person takes work off the branch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from desktop_app.domain.statuses import Status
from desktop_app.domain.verification import VerificationState
from desktop_app.store import feed
from desktop_app.store.agents import launches, queries, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.tables import Agent
from desktop_app.store.feed import Kind

NOTHING_MISSING = " The audit found nothing missing."
_NAMED_STEPS = 5


def of_steps(run_id: str, steps: Sequence[Agent]) -> dict[str, str]:
    """Sum the steps up, as the run's result or its failure. One that a person skipped fails nothing."""
    judged = verifications.latest_in_run(run_id)
    completed = [step for step in steps if step.status == Status.COMPLETED]
    reasons = {step.id: judged[step.id].note for step in completed if step.id in judged}
    left_open = {verifications.SKIPPED: "skipped"} | dict.fromkeys(verifications.TAKEN_OFF, "undone")
    done = [step for step in completed if reasons.get(step.id) not in left_open]
    states = Counter(verifications.state_of(step, judged.get(step.id)) for step in done)
    counts = [
        f"{states[state]} {state}"
        for state in (VerificationState.VERIFIED, VerificationState.UNVERIFIED)
        if states[state]
    ]
    noted = Counter(left_open[note] for note in reasons.values() if note in left_open)
    counts += [f"{count} {word} by a person" for word, count in sorted(noted.items())]
    tally = f" {', '.join(counts)}." if counts else ""
    if reworded := [step.step_id or "" for step in done if step.reworded]:
        more = f" and {len(reworded) - _NAMED_STEPS} more" * (len(reworded) > _NAMED_STEPS)
        tally += f" Edited since, and not done again: {', '.join(reworded[:_NAMED_STEPS])}{more}."
    if failure := _failure(steps, len(done)):
        return {"failure": failure + tally}
    return {"result": _success(len(steps), len(done)) + tally}


@contextmanager
def restating(run_ids: Sequence[str]) -> Iterator[None]:
    """Within a transaction, rewrite each run's summary for what the block changes. A model's own answer stays."""
    earlier = {run_id: _current(run_id) for run_id in run_ids}
    yield
    for run_id, before in earlier.items():
        root = queries.get(run_id)
        after = _current(run_id)
        column, text = ("result", root.result) if root.status == Status.COMPLETED else ("error", root.error)
        if not (before and text and text.startswith(before)):
            continue
        audit = verifications.state_of(root, verifications.latest(run_id))
        rest = text.removeprefix(before).removesuffix(NOTHING_MISSING)
        rest += NOTHING_MISSING if audit == VerificationState.VERIFIED else ""
        sql.update(Agent, {column: after + rest}, "id = ?", run_id)
        feed.emit(Kind.VERIFICATION, run_id, run_id)


def _current(run_id: str) -> str:
    launch = launches.of_plan(run_id)
    if launch is None:
        return ""
    steps = sql.select(Agent, "launch_id = ? ORDER BY number", launch.id, without=("prompt", "step_text"))
    (words,) = of_steps(run_id, [step for step in steps if not step.has_left]).values()
    return words


def _success(steps: int, done: int) -> str:
    if done < steps:
        return f"{done} of {steps} steps completed."
    few = {0: "The plan has no open steps, so there was nothing to run.", 1: "The step completed."}
    return few.get(steps, f"All {steps} steps completed.")


def _failure(steps: Sequence[Agent], done: int) -> str | None:
    counts = Counter(step.status for step in steps)
    if counts[Status.COMPLETED] == len(steps):
        return None
    causes = [step for step in steps if step.status not in (Status.COMPLETED, Status.SKIPPED)]
    named = [f"{step.step_id} {step.status}" for step in causes[:_NAMED_STEPS]]
    named += [f"{len(causes) - _NAMED_STEPS} more did not complete"] if len(causes) > _NAMED_STEPS else []
    named += [f"{counts[Status.SKIPPED]} skipped"] if counts[Status.SKIPPED] else []
    return f"{done} of {len(steps)} steps completed: {', '.join(named)}."
