"""Advances the root of a plan's run: it launches the steps and sums them up, with no model."""

from desktop_app.domain.outcomes import CONTINUE, Complete, Fail, Outcome
from desktop_app.domain.verification import VerificationState
from desktop_app.engine import finishing, ordering
from desktop_app.engine.job import Job
from desktop_app.engine.launches import launching
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import launches, queries, verifications
from desktop_app.store.db.tables import Verification
from desktop_app.store.steps import summary


class PlanDriver:
    def drives(self, job: Job) -> bool:
        launch = launches.of_plan(job.agent.id) if job.agent.parent_id is None else None
        if launch is None:
            return False
        return not launch.delivered or (
            job.conversation.plan_ending is not None and not queries.queued_messages(job.agent.id)
        )

    async def step(self, job: Job) -> Outcome:
        launch = launches.of_plan(job.agent.id)
        assert launch is not None
        ending = job.conversation.plan_ending
        audit = _audit_of(job)
        if launch.delivered and isinstance(ending, Complete) and audit:
            return _with_audit(ending.result, audit)
        has_steps = launch.requested != []
        if has_steps and not job.has_files:
            return await preparation.prepare(job) or CONTINUE
        if not launch.delivered or ending is None:
            return await ordering.await_proposal(job, launch) or await launching.advance(job, launch)
        if isinstance(ending, Fail):
            return ending
        outcome = await finishing.finish(job, ending.result)
        return _with_audit(outcome.result, _audit_of(job)) if isinstance(outcome, Complete) else outcome


def _audit_of(job: Job) -> Verification | None:
    audit = verifications.latest(job.agent.id)
    return audit if audit and audit.turn == job.agent.turn else None


def _with_audit(result: str, audit: Verification | None) -> Complete:
    if audit is None or audit.state == VerificationState.UNVERIFIED:
        return Complete(result)
    if audit.state == VerificationState.VERIFIED:
        return Complete(result + summary.NOTHING_MISSING)
    return Complete("\n- ".join([f"{result} The audit found work that no step delivered:", *audit.findings]))
