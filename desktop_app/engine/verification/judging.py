"""Decides whether an agent's work needs a verifier, and what that verifier is given."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from desktop_app.domain.agents import Child
from desktop_app.domain.outcomes import AwaitVerifier, Park
from desktop_app.domain.statuses import Status
from desktop_app.domain.verification import Submission, VerificationState
from desktop_app.engine.drivers import acp
from desktop_app.engine.job import Job
from desktop_app.engine.verification import briefing, evidence
from desktop_app.instructions import roles
from desktop_app.store.agents import commands, entries, queries, turns, verifications
from desktop_app.store.db.tables import Verification
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import plans

_NO_VERIFIER = {"off": "Verification is off.", "end": "Only the whole run is verified."}
_NO_MODEL = "An outside agent cannot be kept from writing in a plain folder. Set verify_model to verify here."
_MENDED = (
    "This work was accepted, and then came back for a conflict or a failed check. The diff shows only how the agent "
    "mended that. Judge the mending: it must keep what both sides meant, and weaken no test."
)
_FOLLOW_UP = "The agent's earlier work on this task is in the files already. The diff shows only what it did since."
_IN_PLACE = "Agents share this folder, so the diff can also hold the work of others that ran meanwhile."


async def judge_step(job: Job, claim: str, source: str | None) -> Park | Verification | None:
    """Find the judgement of an agent's work as it now is, or start one. Return None if the work needs none.

    `source` is the tip of its branch, if it has one.
    """
    agent = job.agent
    reply_id = entries.last_reply_id(agent.id)
    earlier = verifications.latest(agent.id)
    if earlier and earlier.reply_id == reply_id and source in (None, earlier.commit):
        return earlier
    found = await evidence.collect(job, reply_id, claim, await _span(job, source), agent.step_text or agent.prompt)
    is_unchanged = found.work.base is not None and not found.work.files
    if is_unchanged and agent.step_id is None and earlier is None:
        return None
    is_follow_up = any(turn.status == Status.COMPLETED for turn in turns.of_agent(agent.id))
    if is_follow_up and is_unchanged and earlier and _stands(earlier, job):  # such as an answer to a question
        return _record(job, replace(found.work, signals=()), VerificationState(earlier.state), earlier.note)
    if note := _why_no_verifier(job, wanted="steps"):
        return _record(job, found.work, VerificationState.UNVERIFIED, note)
    remarks = [_FOLLOW_UP] * is_follow_up + [_IN_PLACE] * (job.branch is None and found.work.base is not None)
    shown = found
    mended_from = _mended_from(job, earlier)
    if mended_from and source:
        shown = await evidence.collect(job, reply_id, claim, (mended_from, source), "")
        if not shown.work.files:
            return _record(job, found.work, VerificationState.VERIFIED, None)
        remarks.append(_MENDED)
    prompt = briefing.for_step(
        agent,
        shown,
        [command for command in commands.of_agent(agent.id) if command.source in commands.OWN_SOURCES],
        messages=[entry.text for entry in entries.messages(agent.id)],
        findings=earlier.findings if earlier and earlier.state == VerificationState.REJECTED else (),
        remarks=remarks,
    )
    return _start_verifier(job, found.work, f"Verify {agent.name}", prompt)


async def audit(
    job: Job, plan_id: str, find_span: Callable[[], Awaitable[tuple[str, str] | None]]
) -> Park | Verification | None:
    """Start the audit of a plan's whole result, or record why it has none. Return None if the run needs none."""
    fewest_steps = {"steps": 2, "end": 1}.get(job.settings.verify)
    if fewest_steps is None or verifications.steps_with_changes(job.run.id) < fewest_steps:
        return None
    found = await evidence.collect(job, 0, "", await find_span(), "")
    work = replace(found.work, signals=())  # each step has its own
    if note := _why_no_verifier(job, wanted=job.settings.verify):
        return _record(job, work, VerificationState.UNVERIFIED, note)
    prompt = briefing.for_audit(plan_id, plans.version(plan_id).content, queries.steps_of(job.run.id), found)
    return _start_verifier(job, work, "Audit the run", prompt)


async def _span(job: Job, source: str | None) -> tuple[str, str] | None:
    """Find the commits between which an agent's work lies. They are the same if it changed nothing."""
    origin = job.agent.origin or ""
    if job.branch is not None:
        return origin, source or origin
    if origin:
        commit = await job.services.recordings.snapshot(job.run)
        return (origin, commit) if commit else None
    return None if job.has_had_effects else ("", "")


def _stands(earlier: Verification, job: Job) -> bool:
    """Tell whether a judgement is of work that was merged, and not of a later attempt that was not."""
    completed = {turn.number for turn in turns.of_agent(job.agent.id) if turn.status == Status.COMPLETED}
    return (
        earlier.turn in completed
        and earlier.state != VerificationState.REJECTED
        and earlier.note != verifications.SKIPPED
    )


def _mended_from(job: Job, earlier: Verification | None) -> str | None:
    """Find the commit that verified work became when it came back, so that only what changed since is judged."""
    if earlier is None or earlier.state != VerificationState.VERIFIED or earlier.turn != job.agent.turn:
        return None
    rebased = [request.source for request in merge_requests.sent_back(job.agent.id, job.agent.turn) if request.source]
    return rebased[-1] if rebased else None


def _why_no_verifier(job: Job, *, wanted: str) -> str | None:
    if job.settings.verify != wanted:
        return _NO_VERIFIER[job.settings.verify]
    return _NO_MODEL if job.branch is None and acp.is_program(_model(job)) else None


def _model(job: Job) -> str:
    return job.settings.verify_model or job.settings.model or job.model


def _record(job: Job, work: Submission, state: VerificationState, note: str | None) -> Verification | None:
    verifications.record(job.lease, work, state, note)
    return verifications.latest(job.agent.id)


def _start_verifier(job: Job, work: Submission, name: str, prompt: str) -> Park:
    """Order a verifier. It has no tool that the agent lacks but `verdict`, and in a plain folder it only reads."""
    allowed = {*job.agent.tools, "verdict"} - ({"shell"} if job.branch is None else set())
    tools = tuple(tool for tool in roles.VERIFIER.tools if tool in allowed)
    model = None if _model(job) == job.settings.model else _model(job)
    return Park(AwaitVerifier(work, Child(name, prompt, roles.VERIFIER.name, model), tools))
