"""Decides which agents this engine runs: by itself on one machine, or with the others in a cluster."""

from collections.abc import Callable, Collection
from typing import Protocol

from desktop_app.common import paths
from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import Pause
from desktop_app.engine.executor import Executor
from desktop_app.store.agents import claims
from desktop_app.store.db import disk
from desktop_app.store.db.database import backend
from desktop_app.store.engines import engines
from desktop_app.store.engines.engines import Registration
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import runs


class Scheduler(Protocol):
    uses_remote: bool  # machines exchange code through the setting `remote`

    async def start(self, engine: Registration, settings: Settings) -> None:
        """Register the engine, and recover what the last one on this machine left."""

    def claim(self, kinds: Collection[str]) -> None:
        """Start whatever is ready, after events of these kinds."""

    def note_no_room(self) -> None:
        """Act on a full disk under the data folder."""

    async def tick(self) -> None:
        """Do any periodic work. The engine calls this many times a second."""

    def awaits_others(self) -> bool:
        """Tell whether agents of this engine's runs are at work elsewhere."""

    def prepare_to_stop(self) -> None:
        """Stop waiting for anything that could hold up the exit."""

    async def drain(self) -> None:
        """Take no more agents."""

    async def leave(self) -> None:
        """Let others go on with this engine's agents, which it has released."""

    def close(self) -> None:
        """Let go of everything, even after an error."""


def choose(life: str, executor: Executor, wake: Callable[[], None]) -> Scheduler:
    if not backend().shared:
        return LocalScheduler(life, executor)
    from desktop_app.cluster.scheduler import ClusterScheduler

    return ClusterScheduler(life, executor, wake)


class LocalScheduler:
    """Schedules for the one engine of a database in a file, which has no other machine to hand over to."""

    uses_remote = False

    def __init__(self, life: str, executor: Executor) -> None:
        self._life = life
        self._executor = executor

    async def start(self, engine: Registration, settings: Settings) -> None:
        engines.register(engine)
        self._executor.clear_up_leftovers()

    def claim(self, kinds: Collection[str]) -> None:
        for agent in (*merge_requests.take(self._life), *claims.claim(self._life)):
            self._executor.run(agent)

    def note_no_room(self) -> None:
        for run in engines.advanced_by(self._life):
            runs.pause(run.id, Pause.DISK, disk.full_reason(paths.data_folder()))

    async def tick(self) -> None:
        pass

    def awaits_others(self) -> bool:
        return False

    def prepare_to_stop(self) -> None:
        pass

    async def drain(self) -> None:
        pass

    async def leave(self) -> None:
        pass

    def close(self) -> None:
        pass
