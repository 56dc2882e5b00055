"""Advances the root of a plan's run: it launches the steps and sums them up, with no model."""

import math

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import CONTINUE, Complete, Fail, Outcome, Park
from desktop_app.domain.verification import VerificationState
from desktop_app.engine import finishing
from desktop_app.engine.job import Job
from desktop_app.engine.launches import launching
from desktop_app.engine.verification import judging
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import journal, launches, verifications
from desktop_app.store.db.tables import Verification
from desktop_app.workspace import locations


class PlanDriver:
    def drives(self, job: Job) -> bool:
        launch = launches.of_plan(job.agent.id) if job.agent.parent_id is None else None
        if launch is None:
            return False
        return not launch.delivered or (
            job.conversation.plan_ending is not None and not journal.has_messages(job.agent.id)
        )

    async def step(self, job: Job) -> Outcome:
        launch = launches.of_plan(job.agent.id)
        assert launch is not None
        ending = job.conversation.plan_ending
        audit = verifications.latest(job.agent.id)
        if launch.delivered and isinstance(ending, Complete) and audit and audit.turn == job.agent.turn:
            return _with_audit(ending.result, audit)
        has_steps = launch.requested != []
        if has_steps and not job.has_files:
            return await preparation.prepare(job) or CONTINUE
        if not launch.delivered or ending is None:
            return await launching.advance(job, launch)
        if isinstance(ending, Fail):
            return ending
        outcome = await finishing.finish(job, ending.result)
        if isinstance(outcome, Complete) and has_steps and launch.plan_id:
            return await _audit(job, launch.plan_id, outcome.result)
        return outcome


async def _audit(job: Job, plan_id: str, result: str) -> Outcome:
    """End the run with its audit, which fails nothing."""
    with job.excused():
        audit = await judging.audit(job, plan_id, lambda: _whole_span(job))
    if isinstance(audit, Park):
        job.free_worktree()  # for the auditor
        return audit
    return _with_audit(result, audit)


def _with_audit(result: str, audit: Verification | None) -> Complete:
    if audit is None or audit.state == VerificationState.UNVERIFIED:
        return Complete(result)
    if audit.state == VerificationState.VERIFIED:
        return Complete(f"{result} The audit found nothing missing.")
    return Complete("\n- ".join([f"{result} The audit found work that no step delivered:", *audit.findings]))


async def _whole_span(job: Job) -> tuple[str, str] | None:
    if job.branch is not None:
        return job.branch.start, await job.services.worktrees.tip(job.branch, job.branch.ref)
    return await uninterrupted_thread(locations.recording(job.run).span, math.inf)
