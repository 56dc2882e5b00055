"""The kinds of driver, and which of them takes an agent's next step."""

from typing import Protocol

from desktop_app.domain.outcomes import Outcome
from desktop_app.domain.statuses import Status
from desktop_app.engine.drivers import continuing, conversing
from desktop_app.engine.drivers.acp.driver import AcpDriver
from desktop_app.engine.drivers.model.driver import ModelDriver
from desktop_app.engine.drivers.plan import PlanDriver
from desktop_app.engine.drivers.replay import ReplayDriver
from desktop_app.engine.job import Job
from desktop_app.engine.merge.queue import MergeDriver
from desktop_app.store.steps import notes


class Driver(Protocol):
    def drives(self, job: Job) -> bool:
        """Tell whether the agent's next step is this driver's."""

    async def step(self, job: Job) -> Outcome:
        """Take one step. It may add to the history, and never settles or parks the agent itself."""


class Drivers:
    """An engine's drivers. One agent can pass between them: a plan's root becomes a model's once it is messaged."""

    def __init__(self) -> None:
        self.acp = AcpDriver()
        self._in_order: tuple[Driver, ...] = (MergeDriver(), ReplayDriver(), PlanDriver(), self.acp, ModelDriver())

    async def begin(self, job: Job) -> None:
        """Make an agent's history ready for a new runner."""
        if job.lease.status == Status.RUNNING and job.agent.replay is None:
            await continuing.take_conversation(job)
            conversing.record_prompt(job)
            if notes.are_due(job.run, job.agent):
                notes.catch_up(job.lease)
            await self.acp.take_over(job)

    def choose(self, job: Job) -> Driver:
        return next(driver for driver in self._in_order if driver.drives(job))
