"""Advances an agent on an outside program, in place of a model and Retinue's own tools."""

from desktop_app.domain.outcomes import Outcome
from desktop_app.engine.briefing import give_folder_rules
from desktop_app.engine.drivers import conversing
from desktop_app.engine.drivers.acp import is_program, prompting, starting
from desktop_app.engine.drivers.acp.running import Programs
from desktop_app.engine.job import Job
from desktop_app.engine.verification import verifier


class AcpDriver:
    def __init__(self) -> None:
        self.programs = Programs()

    def drives(self, job: Job) -> bool:
        return is_program(job.model) or self.programs.is_at_work(job.agent.id)

    async def take_over(self, job: Job) -> None:
        await starting.take_over(job, self.programs)

    async def step(self, job: Job) -> Outcome:
        if outcome := await conversing.get_files(job):
            return outcome
        if self.programs.is_at_work(job.agent.id):
            return await prompting.follow(job, self.programs.of_agent[job.agent.id])
        if outcome := await conversing.take_input(job):
            return outcome
        if conversing.is_final(job.conversation.answer) and not verifier.owes_verdict(job):
            with job.excused():
                await self.programs.end(job.agent.id, gently=True)
        return (
            await conversing.conclude(job)
            or await give_folder_rules(job)
            or await prompting.send_prompt(job, self.programs)
        )
