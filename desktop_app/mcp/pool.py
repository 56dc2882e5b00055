"""The MCP servers that an engine has running, each for one agent or shared by a run."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread, uninterrupted
from desktop_app.mcp.definitions import Definition
from desktop_app.workspace import locations
from desktop_app.workspace.process.cleanup import Owner, end_processes

if TYPE_CHECKING:
    from desktop_app.mcp.connection import Connection

_GRACE_SECONDS = 0.5


class StaleConnectionError(RetinueError):
    """A call surely did not run, and may on a new connection: the session or the credentials have expired."""


class Key(NamedTuple):
    run_id: str
    agent_id: str | None  # None for one that the run's agents share
    name: str


@dataclass(frozen=True, slots=True)
class Started:
    connection: "Connection"
    definition: Definition
    identity: Hashable  # of its definition and its folder
    owner: Owner
    take_note: Callable[[], str]  # of what the sandbox has refused it
    followed: dict[str, int] = field(default_factory=dict)  # by agent, the connection's `changes` that it has taken in


class Servers:
    def __init__(self) -> None:
        self._started: dict[Key, Started] = {}
        self._ending: dict[asyncio.Task[None], Key] = {}

    @property
    def agent_ids(self) -> set[str]:
        return {key.agent_id for key in self._started if key.agent_id}

    def find(self, key: Key, identity: Hashable) -> Started | None:
        """Find a server that is still usable, and was started in the same way."""
        started = self._started.get(key)
        return started if started and started.connection.is_usable and started.identity == identity else None

    def used_by(self, run_id: str, agent_id: str, name: str) -> Started | None:
        """Find the usable server of this name that is an agent's own, or that it shares."""
        started = self._started.get(Key(run_id, agent_id, name)) or self._started.get(Key(run_id, None, name))
        return started if started and started.connection.is_usable else None

    def add(self, key: Key, started: Started) -> None:
        self.stop(key)
        self._started[key] = started

    def stop(self, key: Key) -> None:
        if started := self._started.pop(key, None):
            task = asyncio.create_task(_end(key, started))
            self._ending[task] = key
            task.add_done_callback(self._ending.pop)

    async def close(self, run_id: str | None = None, agent_id: str | None = None) -> None:
        """End the servers of an agent, or of a run, or all, with every process that they started."""

        def is_meant(key: Key) -> bool:
            return run_id in (None, key.run_id) and agent_id in (None, key.agent_id)

        for key in list(filter(is_meant, self._started)):
            self.stop(key)
        if ending := [task for task, key in self._ending.items() if is_meant(key)]:
            await uninterrupted(asyncio.wait(ending))


async def _end(key: Key, started: Started) -> None:
    await started.connection.drain()
    started.connection.leave()
    await started.connection.wait_closed(_GRACE_SECONDS)
    await started.connection.wait_spawned()
    await in_daemon_thread(end_processes, started.owner.node, [started.owner.agent_id])
    await started.connection.close()
    await in_daemon_thread(locations.remove_scratch, key.run_id, started.owner.agent_id)
