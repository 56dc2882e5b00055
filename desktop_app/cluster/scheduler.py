"""Schedules for an engine in a cluster. It claims the agents whose home it is, and a worker gets others from DBOS."""

import asyncio
import contextlib
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Protocol

from desktop_app.cluster.member import Member
from desktop_app.common.threads import in_daemon_thread
from desktop_app.config.settings import Settings
from desktop_app.domain.agents import Lease
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import claims, queries
from desktop_app.store.db.database import backend
from desktop_app.store.db.tables import Agent
from desktop_app.store.engines import engines
from desktop_app.store.engines.engines import Registration
from desktop_app.store.engines.node import folder_mark, here
from desktop_app.store.feed import Kind
from desktop_app.store.git import merge_requests
from desktop_app.workspace.process.cleanup import end_processes

if TYPE_CHECKING:
    from desktop_app.cluster.worker import Worker


class Executor(Protocol):
    """What this needs of the engine's executor."""

    def run(self, agent: Agent) -> None: ...

    def in_slots(self) -> set[Lease]: ...

    def interrupt_commands(self) -> None: ...

    def clear_up_leftovers(self) -> None: ...

    async def release(self) -> None: ...

    async def hand_over_files(self) -> None: ...


class ClusterScheduler:
    uses_remote = True

    def __init__(self, life: str, executor: Executor, wake: Callable[[], None]) -> None:
        self._life = life
        self._executor = executor
        self._wake = wake
        self._mark = folder_mark()
        self._member = Member(life, self._stop_commands)
        self._worker: Worker | None = None

    async def start(self, engine: Registration, settings: Settings) -> None:
        self._loop = asyncio.get_running_loop()
        worker_class = await in_daemon_thread(_import_worker) if engine.takes_all else None
        self._member.join(engine, settings)
        self._executor.clear_up_leftovers()
        if worker_class is not None:
            self._worker = worker_class(self._executor, self._wake)
            await self._worker.start()

    def claim(self, kinds: Collection[str]) -> None:
        workers = engines.workers()
        is_alone = not workers  # until a worker joins, each machine runs the subagents of its own runs
        for agent in merge_requests.take(self._life, homeless=is_alone or here() in workers):
            self._executor.run(agent)
        if claims.runs_with_work(self._life, homeless=is_alone):  # looking holds up no other machine's writes
            for agent in claims.claim(self._life, homeless=is_alone):
                self._executor.run(agent)
        if self._worker is not None:
            if Kind.ENGINE in kinds:
                self._worker.note_cluster_changed()
            self._worker.note_agents_changed()

    def note_no_room(self) -> None:
        """Do nothing, since the database is on another disk."""

    async def tick(self) -> None:
        if self._member.given_up:
            await self._executor.release()
            self._member.rejoin()
            self._executor.clear_up_leftovers()
        self._member.take_over_lapsed()
        if self._worker is not None:
            self._worker.tick()

    def awaits_others(self) -> bool:
        unpaused = [run.id for run in engines.advanced_by(self._life) if run.pause is None]
        return any(
            queries.subagents_in(status, unpaused) for status in (Status.RUNNING, Status.MERGING, Status.PENDING)
        )

    def prepare_to_stop(self) -> None:
        backend().patient = False  # the other machines take over once the database is back

    async def drain(self) -> None:
        worker = self._worker
        if worker is not None:
            self._worker = None
            await worker.stop()
            engines.configure(draining=True)

    async def leave(self) -> None:
        if not self._member.given_up:  # its agents' files go to their branches, where the next machine finds them
            await self._executor.hand_over_files()
        self._member.leave()

    def close(self) -> None:
        self._member.stop_renewing()
        end_processes(self._mark)  # another machine may go on with their agents

    def _stop_commands(self) -> None:
        # The loop hears of this before it can see a command end, so none is taken to have failed by itself.
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._executor.interrupt_commands)
        end_processes(self._mark)


def _import_worker() -> type["Worker"]:
    """Import DBOS, which takes over a second, and which only a worker needs."""
    from desktop_app.cluster.worker import Worker

    return Worker
