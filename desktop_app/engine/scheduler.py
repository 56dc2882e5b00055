"""Where an engine gets its agents from, alone or in a cluster."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.statuses import Status
from desktop_app.engine.executor import Executor
from desktop_app.engine.job import Services
from desktop_app.store.agents import claims, queries
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import in_cluster
from desktop_app.store.feed import Kind
from desktop_app.store.git import trees
from desktop_app.workspace.process.cleanup import end_processes

if TYPE_CHECKING:
    from desktop_app.cluster.worker import Worker


class Membership:
    """All that the one engine of a database in a file needs. `InCluster` adds to it."""

    def __init__(self, life: str, services: Services, executor: Executor) -> None:
        self._life = life
        self._services = services
        self._executor = executor

    async def join(self, row: Mapping[str, Any]) -> None:
        engines.register(row)
        self._clear_up()

    def claim(self, kinds: set[str]) -> None:
        for agent in claims.claim(self._life):
            self._executor.run(agent)

    async def tick(self) -> None:
        pass

    def awaits_others(self) -> bool:
        """Whether agents of this engine's runs are at work elsewhere."""
        return False

    async def take_no_more(self) -> None:
        pass

    async def leave(self) -> None:
        pass

    def abandon(self) -> None:
        """The engine has ended, perhaps on an error."""

    def _clear_up(self) -> None:
        for agent_id in {*trees.settled_holders(), *trees.roots_with_spares()}:
            self._executor.clear_up_after(agent_id)


class InCluster(Membership):
    def __init__(self, life: str, services: Services, executor: Executor, wake: Callable[[], None]) -> None:
        from desktop_app.cluster.member import Member

        super().__init__(life, services, executor)
        self._member = Member(life, self._stop_commands)
        self._wake = wake
        self._worker: Worker | None = None

    async def join(self, row: Mapping[str, Any]) -> None:
        self._row = row
        self._loop = asyncio.get_running_loop()
        worker_class = await in_daemon_thread(_worker_class) if row["takes_all"] else None
        self._member.join(row, self._services.settings)
        self._clear_up()
        if worker_class is not None:
            self._worker = worker_class(self._executor, self._wake)
            await self._worker.start()

    def claim(self, kinds: set[str]) -> None:
        super().claim(kinds)
        if self._worker is not None:
            if Kind.ENGINE in kinds:
                self._worker.note_cluster_changed()
            self._worker.note_agents_changed()

    async def tick(self) -> None:
        if self._member.given_up:
            await self._executor.release()
            self._member.join(self._row, self._services.settings)
            self._clear_up()
        self._member.look_for_the_dead()
        if self._worker is not None:
            self._worker.tick()

    def awaits_others(self) -> bool:
        unpaused = [run.id for run in engines.advanced_by(self._life) if run.pause is None]
        return any(queries.subagents_in(status, unpaused) for status in (Status.RUNNING, Status.PENDING))

    async def take_no_more(self) -> None:
        worker = self._worker
        if worker is not None:
            self._worker = None
            await worker.stop()
            engines.configure(draining=True)

    async def leave(self) -> None:
        """Its agents' files go to their branches first, where the next machine finds them."""
        if not self._member.given_up:
            await self._services.worktrees.hand_over_all()
        self._member.leave()

    def abandon(self) -> None:
        self._member.stop_renewing()
        end_processes(self._services.mark)  # another machine may go on with their agents

    def _stop_commands(self) -> None:
        # The loop hears of this before it can see a command end, so none is taken to have failed by itself.
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._executor.interrupt_commands)
        end_processes(self._services.mark)


def membership(life: str, services: Services, executor: Executor, wake: Callable[[], None]) -> Membership:
    return InCluster(life, services, executor, wake) if in_cluster() else Membership(life, services, executor)


def _worker_class() -> type["Worker"]:
    """DBOS takes over a second to import, and only a worker needs it."""
    from desktop_app.cluster.worker import Worker

    return Worker
