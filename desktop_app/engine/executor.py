"""Runs the agents that this engine has claimed, and stops the runners whose agents are no longer theirs."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Sequence

from desktop_app.common import paths
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.agents import Lease
from desktop_app.domain.statuses import Status
from desktop_app.engine import agent as agent_loop
from desktop_app.engine.commands import shells
from desktop_app.engine.drivers.acp.state import close_calls_of_settled
from desktop_app.engine.drivers.selection import Drivers
from desktop_app.engine.job import Job
from desktop_app.engine.services import Services
from desktop_app.engine.worktrees import returning
from desktop_app.store.agents import journal, leases, queries, transitions
from desktop_app.store.db.backend import writing_for
from desktop_app.store.db.errors import StaleLeaseError, StoreError
from desktop_app.store.db.tables import Agent
from desktop_app.store.feed import Change, Kind
from desktop_app.store.git import trees
from desktop_app.store.runs import runs
from desktop_app.workspace import locations
from desktop_app.workspace.process.cleanup import end_processes

log = logging.getLogger(__name__)
LONGEST_TICK = 0.5  # the rest of a longer gap is a sleeping machine or a locked database, and is not counted
PROGRESS_SECONDS = 0.07
CLOCK_SECONDS = 2.0


class Executor:
    def __init__(self, life: str, services: Services, wake: Callable[[], None]) -> None:
        self._life = life
        self._services = services
        self._wake = wake
        self._jobs: dict[asyncio.Task[None], Job] = {}
        self._clearing: dict[str, asyncio.Task[None]] = {}  # by agent: what its next runner must wait for
        self._drivers = Drivers()
        self._programs = self._drivers.acp.programs
        self._ticked_at = self._progress_at = self._clocks_at = time.monotonic()

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._clearing)

    def act_on(self, changes: Sequence[Change]) -> None:
        held = leases.held()
        paused = {change.run_id for change in changes if change.kind == Kind.RUN_PAUSED}
        for task, job in self._jobs.items():
            if job.lease not in held and not task.cancelling():
                task.cancel()
            elif job.lease.run_id in paused:
                job.run_paused.set()
        finished = {change.agent_id: change.run_id for change in changes if change.kind == Kind.FINISHED}
        if finished:
            last_of_run = {run_id: agent_id for agent_id, run_id in finished.items() if run_id}
            endings = {agent_id for run_id, agent_id in last_of_run.items() if runs.is_finished(run_id)}
            holders = {*trees.settled_holders(), *self._services.have_run_commands, *self._services.servers.agent_ids}
            for agent_id in filter(None, endings | (holders & finished.keys())):
                self.clear_up_after(agent_id)

    def run(self, agent: Agent) -> None:
        """Start a runner for an agent that has just been claimed, or whose merge request has been taken."""
        job = Job(agent, self._services)
        task = asyncio.create_task(self._run(job, self._predecessors(agent.id)), name=agent.id)
        task.add_done_callback(lambda _: self._wake())
        self._jobs[task] = job

    def in_slots(self) -> set[Lease]:
        return {job.lease for job in self._jobs.values() if job.holds_slot}

    def interrupt_commands(self) -> None:
        """Stop the runners that wait for a process, since this engine's processes are being ended."""
        for task, job in self._jobs.items():
            if job.in_side_effect or job.running_command or job.agent.id in self._programs.of_agent:
                job.leaving = True
                task.cancel()
        for agent_id in self._programs.of_agent:
            self.clear_up_after(agent_id)

    def tick(self) -> None:
        """Collect finished runners, count running time, and show what is streaming."""
        now = time.monotonic()
        elapsed = now - self._ticked_at
        self._ticked_at = now
        for task, job in list(self._jobs.items()):
            if task.done():
                self._collect(task)
            else:
                job.count_time(min(elapsed, LONGEST_TICK))
        self._clearing = {agent_id: task for agent_id, task in self._clearing.items() if not task.done()}
        unshown = [job for job in self._jobs.values() if not job.progress_shown]
        if unshown and now - self._progress_at >= PROGRESS_SECONDS:
            journal.show_progress({job.lease: job.progress for job in unshown})
            for job in unshown:
                job.progress_shown = True
            self._progress_at = now
        if self._jobs and now - self._clocks_at >= CLOCK_SECONDS:
            journal.record_running_time({job.lease: job.running_seconds for job in self._jobs.values()})
            self._clocks_at = now

    def begin_leaving(self) -> bool:
        """Stop every runner but those inside a side effect. Return whether any is."""
        for task, job in self._jobs.items():
            job.leaving = True
            if not job.in_side_effect and not task.cancelling():
                task.cancel()
        return any(job.in_side_effect for job in self._jobs.values())

    async def release(self) -> None:
        """Hand every agent back, uncancelled, for the next engine."""
        for task, job in self._jobs.items():
            job.leaving = True
            task.cancel()
        await asyncio.gather(*self._jobs, *self._clearing.values(), return_exceptions=True)
        for task in list(self._jobs):
            self._collect(task)
        await self._programs.end_all()
        if self._services.have_run_commands:
            await in_daemon_thread(end_processes, self._services.mark)

    def _predecessors(self, agent_id: str) -> list[asyncio.Task[None]]:
        earlier = [task for task, job in self._jobs.items() if job.agent.id == agent_id]
        return earlier + ([self._clearing[agent_id]] if agent_id in self._clearing else [])

    async def _run(self, job: Job, predecessors: Sequence[asyncio.Task[None]]) -> None:
        writing_for.set(self._life)
        if predecessors:
            await asyncio.wait(predecessors)
            stored = queries.agent(job.agent.id)
            if stored is None or stored.lease != job.lease:
                return
            job.agent = stored  # they may have saved its files
        with contextlib.suppress(StaleLeaseError):
            async with self._services.recordings.runner(job.run):
                await agent_loop.run(job, self._drivers)

    def _collect(self, task: asyncio.Task[None]) -> None:
        job = self._jobs.pop(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):
            raise error
        if error is not None:
            log.error("The runner of agent %s died", job.agent.id, exc_info=error)
        agent = queries.agent(job.agent.id)
        if agent is None or agent.epoch != job.lease.epoch or Status(agent.status).settled:
            return
        journal.record_running_time({job.lease: job.running_seconds})
        with contextlib.suppress(StaleLeaseError):
            if agent.lease == job.lease and job.leaving:
                transitions.release(job.lease)
            elif agent.lease == job.lease:
                self.clear_up_after(agent.id)
                transitions.recover(job.lease, f"its runner met a fault in Retinue, which {paths.log_file()} has")

    def clear_up_leftovers(self) -> None:
        """Put away the worktrees that an earlier engine left."""
        for agent_id in {*trees.settled_holders(), *trees.roots_with_spares()}:
            self.clear_up_after(agent_id)

    async def hand_over_files(self) -> None:
        await returning.hand_over_all(self._services.worktrees)

    def clear_up_after(self, agent_id: str) -> None:
        """End the processes of an agent whose runner has gone and, if it has settled, save and free its worktree."""
        self._clearing[agent_id] = asyncio.create_task(self._clear_up(agent_id, self._predecessors(agent_id)))

    async def _clear_up(self, agent_id: str, predecessors: Sequence[asyncio.Task[None]]) -> None:
        writing_for.set(self._life)
        with contextlib.suppress(StaleLeaseError):  # the engine clears up again once it has rejoined its cluster
            await self._end_and_put_away(agent_id, predecessors)

    async def _end_and_put_away(self, agent_id: str, predecessors: Sequence[asyncio.Task[None]]) -> None:
        services = self._services
        agent = queries.agent(agent_id)
        if agent is None:
            return
        if predecessors:
            await asyncio.wait(predecessors)
        await self._programs.end(agent_id)
        await services.servers.close(agent.run_id, agent_id)
        if agent_id in services.have_run_commands:
            services.have_run_commands.remove(agent_id)
            await in_daemon_thread(shells.end_and_clear, services.mark, agent.run_id, agent_id)
        close_calls_of_settled(queries.agent(agent_id) or agent)
        await returning.put_away(services, agent_id)
        if not runs.is_finished(agent.run_id):
            return
        await services.servers.close(agent.run_id)
        if locations.scratch(agent.run_id).exists():
            await in_daemon_thread(locations.remove_scratch, agent.run_id)
