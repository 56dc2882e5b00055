"""The MCP servers that this engine has running: one of each for a run, started on demand and shared by its agents."""

import asyncio
import importlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_app import programs
from desktop_app.endpoints import KEY_VARIABLES
from desktop_app.engine import logs
from desktop_app.errors import RetinueError
from desktop_app.servers.definitions import Definition
from desktop_app.store.records import new_id
from desktop_app.threads import in_daemon_thread
from desktop_app.workspace.environment import command_environment
from desktop_app.workspace.marks import Mark
from desktop_app.workspace.processes import end_processes

if TYPE_CHECKING:
    from desktop_app.servers.connection import Connection

_GRACE_SECONDS = 0.5
_SHORTEST_SECRET = 16


@dataclass(frozen=True, slots=True)
class _Started:
    connection: "Connection"
    digest: str
    node: str
    owner: str  # the mark on its processes


class Servers:
    def __init__(self) -> None:
        self._started: dict[tuple[str, str], _Started] = {}  # by run and name
        self._ending: set[asyncio.Task[None]] = set()

    async def get(self, node: str, run_id: str, definition: Definition, folder: Path, search_path: str) -> "Connection":
        """One that has died is started again."""
        if not self._started:
            await in_daemon_thread(importlib.import_module, "desktop_app.servers.connection")
        from desktop_app.servers.connection import Connection

        key = run_id, definition.name
        started = self._started.get(key)
        if started is None or not started.connection.is_usable or started.digest != definition.digest:
            self.stop(*key)
            owner = new_id()
            variables = command_environment(search_path) | Mark.for_new_command(node, owner).variables
            connection = Connection(_filled_in(definition, folder, search_path), folder, variables)
            started = self._started[key] = _Started(connection, definition.digest, node, owner)
        return started.connection

    def stop(self, run_id: str, name: str) -> None:
        if started := self._started.pop((run_id, name), None):
            task = asyncio.create_task(_end(started))
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def close(self, run_id: str | None = None) -> None:
        for key in [key for key in self._started if run_id in (None, key[0])]:
            self.stop(*key)
        if self._ending:
            await asyncio.wait(self._ending)


async def _end(started: _Started) -> None:
    started.connection.leave()
    await started.connection.wait_closed(_GRACE_SECONDS)
    await in_daemon_thread(end_processes, started.node, [started.owner])
    await started.connection.close()


def _filled_in(definition: Definition, folder: Path, search_path: str) -> programs.McpServer:
    variables = os.environ | dict.fromkeys(("PWD", "workspaceFolder", "CLAUDE_PROJECT_DIR"), str(folder))
    variables["PATH"] = search_path

    def fill(text: str) -> str:
        for name in (match["name"] for match in programs.VARIABLE.finditer(text)):
            if definition.from_workspace and _is_retinues(name) and variables.get(name):
                raise RetinueError(f"A workspace's server is not given {name}. Define it in the settings instead.")
        return programs.expanded(text, variables)

    server = definition.server
    values = {
        "command": server.command and fill(server.command),
        "url": server.url and fill(server.url),
        "args": tuple(map(fill, server.args)),
    }
    named = {key: {name: fill(text) for name, text in getattr(server, key).items()} for key in ("env", "headers")}
    for value in (*named["env"].values(), *named["headers"].values()):
        if len(secret := value.removeprefix("Bearer ")) >= _SHORTEST_SECRET and not Path(secret).is_absolute():
            logs.hide(secret)
    return server.model_copy(update=values | named)


def _is_retinues(variable: str) -> bool:
    return variable.startswith("RETINUE_") or variable in KEY_VARIABLES
