"""Advances the root of a plan's run: it launches the steps and sums them up, with no model."""

from desktop_app.domain.outcomes import CONTINUE, Fail, Outcome
from desktop_app.engine import finishing
from desktop_app.engine.job import Job
from desktop_app.engine.launches import launching
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import journal, launches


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
        has_steps = launch.requested != []
        if has_steps and not job.has_files:
            return await preparation.prepare(job) or CONTINUE
        ending = job.conversation.plan_ending
        if not launch.delivered or ending is None:
            return await launching.advance(job, launch)
        return ending if isinstance(ending, Fail) else await finishing.finish(job, ending.result)
