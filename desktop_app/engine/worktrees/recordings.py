"""Records a plain folder whenever a run's agents start and stop working in it."""

import asyncio
import contextlib
import logging
import math
from collections import Counter
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from desktop_app.common.threads import uninterrupted, uninterrupted_thread
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Run
from desktop_app.store.git import agent_branches
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError

log = logging.getLogger(__name__)


class Recordings:
    def __init__(self) -> None:
        self._runners: Counter[str] = Counter()  # by run
        self._begun: set[str] = set()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def begin(self, run: Run) -> str | None:
        """Record the folder, unless agents are at work there already. Return a warning if that fails."""
        async with self._locks.setdefault(run.id, asyncio.Lock()):
            if run.id in self._begun:
                return None
            self._begun.add(run.id)
            try:
                await uninterrupted_thread(locations.recording(run).begin, queries.last_result_at(run.id))
            except GitError as error:
                return f"This folder was not recorded, so the run's changes cannot be read or discarded. {error}"
        return None

    async def snapshot(self, run: Run) -> str | None:
        """Commit the folder as it is, if it is recorded on this machine."""
        try:
            return await uninterrupted_thread(locations.recording(run).snapshot)
        except GitError as error:
            log.warning("Could not record the folder of run %s: %s", run.id, error)
            return None

    @contextlib.asynccontextmanager
    async def runner(self, run: Run) -> AsyncIterator[None]:
        """Count a runner. When the run's last one stops, what happens in the folder is a person's doing."""
        self._runners[run.id] += 1
        try:
            yield
        finally:
            self._runners -= Counter([run.id])
            if run.id in self._begun and not self._runners[run.id]:
                await uninterrupted(self.end_if_idle(run))

    async def end_if_idle(self, run: Run) -> None:
        async with self._locks.setdefault(run.id, asyncio.Lock()):
            if self._runners[run.id] or queries.has_active_agents(run.id):
                return
            last_write = math.inf if run.id in self._begun else queries.last_result_at(run.id)
            self._begun.discard(run.id)
            try:
                await uninterrupted_thread(locations.recording(run).end, last_write)
                if generated := await uninterrupted_thread(locations.recording(run).generated):
                    agent_branches.note_generated_in_place(run.id, generated)
            except GitError as error:  # it is tried again when the changes are read
                log.warning("Could not record the folder of run %s: %s", run.id, error)
