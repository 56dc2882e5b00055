"""Runs the agents that this engine has claimed, and stops the runners whose agents are no longer theirs."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Sequence

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.agents import Lease
from desktop_app.domain.statuses import Pause, Status
from desktop_app.engine.agent import advance
from desktop_app.engine.commands import shells
from desktop_app.engine.drivers.acp.running import Programs
from desktop_app.engine.drivers.acp.state import close_calls_of_settled
from desktop_app.engine.job import Job, Services
from desktop_app.store.agents import journal, queries, transitions
from desktop_app.store.db.backend import writing_for
from desktop_app.store.db.errors import StaleLeaseError, StoreError
from desktop_app.store.db.tables import Agent
from desktop_app.store.feed import Change, Kind
from desktop_app.store.git import trees
from desktop_app.store.runs import runs
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError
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
        self._programs = Programs()
        self._ticked_at = self._progress_at = self._clocks_at = time.monotonic()

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._clearing)

    def act_on(self, changes: Sequence[Change]) -> None:
        held = queries.held_leases()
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
        """For an agent that has just been claimed."""
        job = Job(agent, self._services)
        task = asyncio.create_task(self._run(job, self._predecessors(agent.id)), name=agent.id)
        task.add_done_callback(lambda _: self._wake())
        self._jobs[task] = job

    def in_slots(self) -> set[Lease]:
        return {job.lease for job in self._jobs.values() if job.holds_slot}

    def interrupt_commands(self) -> None:
        """This engine's processes are being ended. Runners that wait for one hand their agents back."""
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
            elif not job.off_the_clock:
                self._count_time(job, min(elapsed, LONGEST_TICK))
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
        """Stop every runner but those inside a side effect. Returns whether any is."""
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
            job.agent = queries.agent(job.agent.id) or job.agent  # they may have saved its files
            if job.agent.lease != job.lease or job.agent.status != Status.RUNNING:
                return
        try:
            await advance(job, self._programs)
        except StaleLeaseError:
            pass
        except StoreError:
            raise
        except GitError as error:
            with contextlib.suppress(StaleLeaseError):
                runs.park_paused(job.lease, Pause.WORKSPACE, str(error))
        except RetinueError as error:
            with contextlib.suppress(StaleLeaseError):
                transitions.fail(job.lease, str(error))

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
            if agent.status == Status.RUNNING and job.leaving:
                transitions.park(job.lease, Status.PENDING)
            elif agent.status == Status.RUNNING:
                self.clear_up_after(agent.id)
                transitions.recover(job.lease, f"its runner met a fault in Retinue, which {paths.log_file()} has")

    def _count_time(self, job: Job, elapsed: float) -> None:
        job.running_seconds += elapsed
        if job.running_seconds > (timeout := job.settings.agent_timeout):
            job.off_the_clock = True
            with contextlib.suppress(StaleLeaseError):
                transitions.fail(job.lease, f"It timed out after running for {timeout:g} s, its agent_timeout.")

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
        await services.worktrees.put_away(agent_id)
        if not runs.is_finished(agent.run_id):
            return
        await services.servers.close(agent.run_id)
        if locations.scratch(agent.run_id).exists():
            await in_daemon_thread(locations.remove_scratch, agent.run_id)
