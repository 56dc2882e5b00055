"""Decides whether an agent's work needs a verifier, and what that verifier is given."""

import math
from dataclasses import replace

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.agents import Child
from desktop_app.domain.outcomes import AwaitVerifier, Park
from desktop_app.domain.verification import Submission, VerificationState
from desktop_app.engine.drivers import acp
from desktop_app.engine.job import Job
from desktop_app.engine.verification import briefing, earlier, evidence
from desktop_app.engine.verification.earlier import Merged
from desktop_app.engine.verification.evidence import Evidence
from desktop_app.instructions import roles
from desktop_app.store.agents import commands, entries, launches, queries, verifications
from desktop_app.store.db.tables import Verification
from desktop_app.store.runs import plans
from desktop_app.store.steps import notes
from desktop_app.workspace import locations

_NO_VERIFIER = {"off": "Verification is off.", "end": "Only the whole run is verified."}
_NO_MODEL = "An outside agent cannot be kept from writing in a plain folder. Set verify_model to verify here."
_MENDED = (
    "This work was accepted, and then came back for a conflict or a failed check. The diff shows only how the agent "
    "mended that. Judge the mending: it must keep what both sides meant, and weaken no test."
)
_FOLLOW_UP = (
    "The agent's earlier work on this task is in the files already, and the diff shows only what it did since. Judge "
    "that against what it was last told. A question needs no change."
)
_IN_PLACE = "Agents share this folder, so the diff can also hold the work of others that ran meanwhile."


async def judge_step(job: Job, claim: str, source: str | None) -> Park | Verification | None:
    """Find the judgement of an agent's work as it now is, or start one. Return None if the work needs none.

    `source` is the tip of its branch, if it has one.
    """
    agent = job.agent
    reply_id = entries.last_reply_id(agent.id)
    judgements = verifications.of_agent(agent.id)
    latest = judgements[-1] if judgements else None
    is_same_reply = latest is not None and (latest.reply_id, latest.turn) == (reply_id, agent.turn)
    if latest and is_same_reply and source in (None, latest.commit):
        rejection = earlier.standing_rejection(judgements)
        return _repeat(job, rejection, reply_id) if rejection else latest
    merged = earlier.merged(agent, judgements)
    found = await _collect(job, reply_id, claim, source, merged)
    if latest and is_same_reply and latest.note == verifications.ACCEPTED:  # with what it saved after the verdict
        return _record(job, found.work, VerificationState.UNVERIFIED, latest.note)
    if found.work.base is not None and not found.work.files and agent.step_id is None and latest is None:
        return None
    if note := _why_no_verifier(job, wanted="steps"):
        return _record(job, found.work, VerificationState.UNVERIFIED, note)
    note = merged.note if merged else None
    remarks = [_FOLLOW_UP] * bool(merged) + [_IN_PLACE] * (job.branch is None and found.work.base is not None)
    shown = found
    if latest and source and (mended_from := earlier.mended_from(agent, latest)):
        note = latest.note
        shown = await evidence.collect(job, reply_id, claim, (mended_from, source), "")
        if not shown.work.files:
            return _record(job, found.work, VerificationState(latest.state), note)
        remarks.append(_MENDED)
    restart_id = entries.restart_id(agent.id)  # what came before it is no evidence of this attempt
    was_sent_back = latest and latest.state == VerificationState.REJECTED and latest.reply_id > restart_id
    prompt = briefing.for_step(
        agent,
        shown,
        commands.own_since(agent.id, restart_id),
        messages=[entry.text for entry in entries.messages_since_restart(agent.id)],
        from_parent=[entry.text for entry in entries.agent_messages(agent.id, agent.parent_id)],
        findings=latest.findings if latest and was_sent_back else (),
        remarks=remarks,
    )
    return _start_verifier(job, found.work, f"Verify {agent.name}", prompt, note)


async def audit(job: Job) -> Park | Verification | None:
    """Find the audit of a plan's whole result as it now is, or start one. Return None if the run needs none."""
    launch = launches.of_plan(job.agent.id)
    fewest_steps = {"steps": 2, "end": 1}.get(job.settings.verify)
    if not (launch and launch.plan_id and fewest_steps) or verifications.steps_with_changes(job.run.id) < fewest_steps:
        return None
    span = await _whole_span(job)
    latest = verifications.latest(job.agent.id)
    if latest and await _still_holds(job, latest, span):
        return latest if latest.turn == job.agent.turn else _repeat(job, latest, 0)
    found = await evidence.collect(job, 0, "", span, "")
    work = replace(found.work, signals=())  # each step has its own
    if note := _why_no_verifier(job, wanted=job.settings.verify):
        return _record(job, work, VerificationState.UNVERIFIED, note)
    prompt = briefing.for_audit(
        launch.plan_id,
        plans.version(launch.plan_id, launch.plan_version).content,  # without what agents have written in it since
        [step for step in queries.steps_of(job.run.id) if not step.removed],
        found,
        [note.text for note in notes.of_run(job.run.id)],
    )
    return _start_verifier(job, work, "Audit the run", prompt)


async def _collect(job: Job, reply_id: int, claim: str, source: str | None, merged: Merged | None) -> Evidence:
    """Collect the evidence on this turn's work. A follow-up keeps the signals of what it follows."""
    task = job.agent.step_text or job.agent.prompt
    found = await evidence.collect(job, reply_id, claim, await _span(job, source), task)
    if merged is None:
        return found
    signals = tuple(dict.fromkeys(merged.signals + earlier.lasting(found.work.signals)))
    return replace(found, work=replace(found.work, signals=signals), signals=earlier.lasting(found.signals))


async def _still_holds(job: Job, audit: Verification, span: tuple[str, str] | None) -> bool:
    """Tell whether an audit was of the files as they are. One with no verdict is tried again in a later turn."""
    is_this_turn = audit.turn == job.agent.turn
    if span is None or audit.commit is None:
        return is_this_turn
    if audit.state == VerificationState.UNVERIFIED and not is_this_turn:
        return False
    return not await uninterrupted_thread(evidence.repository_of(job).changes, audit.commit, span[1])


async def _whole_span(job: Job) -> tuple[str, str] | None:
    if job.branch is not None:
        return job.branch.start, await job.services.worktrees.tip(job.branch, job.branch.ref)
    return await uninterrupted_thread(locations.recording(job.run).span, math.inf)


async def _span(job: Job, source: str | None) -> tuple[str, str] | None:
    """Find the commits between which an agent's work lies. They are the same if it changed nothing."""
    origin = job.agent.origin or ""
    if job.branch is not None:
        return origin, source or origin
    if origin:
        commit = await job.services.recordings.snapshot(job.run)
        return (origin, commit) if commit else None
    return None if job.has_had_effects else ("", "")


def _why_no_verifier(job: Job, *, wanted: str) -> str | None:
    if job.settings.verify != wanted:
        return _NO_VERIFIER[job.settings.verify]
    return _NO_MODEL if job.branch is None and acp.is_program(_model(job)) else None


def _model(job: Job) -> str:
    return job.settings.verify_model or job.settings.model or job.model


def _record(job: Job, work: Submission, state: VerificationState, note: str | None) -> Verification | None:
    verifications.record(job.lease, work, state, note)
    return verifications.latest(job.agent.id)


def _repeat(job: Job, judgement: Verification, reply_id: int) -> Verification | None:
    verifications.repeat(job.lease, judgement, reply_id)
    return verifications.latest(job.agent.id)


def _start_verifier(job: Job, work: Submission, name: str, prompt: str, note: str | None = None) -> Park:
    """Order a verifier. It has no tool that the agent lacks but `verdict`, and in a plain folder it only reads."""
    allowed = {*job.agent.tools, "verdict"} - ({"shell"} if job.branch is None else set())
    tools = tuple(tool for tool in roles.VERIFIER.tools if tool in allowed)
    model = None if _model(job) == job.settings.model else _model(job)
    return Park(AwaitVerifier(work, Child(name, prompt, roles.VERIFIER.name, model), tools, note))
