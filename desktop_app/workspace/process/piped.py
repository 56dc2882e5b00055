"""A long-lived program that speaks over its standard streams, for asyncio."""

import asyncio
import contextlib
import shlex
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.spawning import Invocation, Process
from desktop_app.workspace.process.watchdog import WATCHDOG, Watched

if TYPE_CHECKING:
    from desktop_app.workspace.sandbox.confinement import Confinement

LONGEST_LINE = 1 << 26


@dataclass(frozen=True, slots=True)
class ProgramSpec:
    """All that is needed to start a program. `end_processes` for its owner ends it."""

    arguments: Sequence[str]
    variables: Mapping[str, str]  # laid over a command's, and never filtered
    folder: Path
    search_path: str
    owner: Owner
    confinement: "Confinement | None" = None
    memory_limit: int | None = None

    def start(self, stderr: int = subprocess.PIPE) -> Process:
        """Start the program under a command's bounds. This blocks."""
        tag = OwnerTag.for_new_command(self.owner.node, self.owner.agent_id)
        command = f"exec {shlex.join(self.arguments)}"
        invocation = Invocation(
            command, self.folder, self.search_path, self.owner, tag, self.variables, subprocess.PIPE, stderr
        )
        confinement = self.confinement
        if confinement is None:
            watched = Watched(invocation, self.memory_limit)
            process = invocation.start(invocation.arguments(), invocation.variables)
        else:
            # Importing the sandbox package is slow.
            from desktop_app.workspace.sandbox.filesystem.guards import guarding
            from desktop_app.workspace.sandbox.platforms import start_confined

            with guarding(confinement) as guards:
                folders = (confinement.writable, confinement.temporary, confinement.cache)
                watched = Watched(invocation, self.memory_limit, folders, guards.restore)
                process = start_confined(invocation, confinement)
        with WATCHDOG.watching(watched, process.pid):
            return process

    def why_ended(self) -> str:
        """Say which bound the program passed, if it was ended for one."""
        return " ".join(WATCHDOG.take_notes(self.owner))


class Piped:
    """A started program, with its pipes as streams."""

    @classmethod
    async def start(cls, launch: ProgramSpec, stderr: int = subprocess.PIPE) -> "Piped":
        piped = cls(await uninterrupted_thread(launch.start, stderr))
        loop = asyncio.get_running_loop()
        piped._input, _ = await loop.connect_write_pipe(asyncio.Protocol, piped._process.stdin)
        await piped._connect(piped.output, piped._process.stdout)
        await piped._connect(piped.errors, piped._process.stderr)
        return piped

    def __init__(self, process: Process) -> None:
        self._process = process
        self._input: asyncio.WriteTransport
        self._readers: list[asyncio.ReadTransport] = []
        self.output = asyncio.StreamReader(LONGEST_LINE)
        self.errors = asyncio.StreamReader()

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def send(self, data: bytes) -> None:
        if not self._input.is_closing():  # its end is noticed by what it stops sending
            self._input.write(data)

    def close_input(self) -> None:
        self._input.close()

    def close(self) -> None:
        if self._input.get_write_buffer_size():
            self._input.abort()
        for transport in (self._input, *self._readers):
            transport.close()
        self._process.poll()

    async def _connect(self, reader: asyncio.StreamReader, pipe: IO[bytes] | None) -> None:
        if pipe is not None:
            protocol = asyncio.StreamReaderProtocol(reader)
            transport, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, pipe)
            self._readers.append(transport)


class Lines:
    """A program's input and output as one text file, as the MCP package expects."""

    def __init__(self, piped: Piped) -> None:
        self._piped = piped

    async def __aiter__(self) -> AsyncIterator[str]:
        with contextlib.suppress(ValueError):  # a line that is too long ends the connection
            async for line in self._piped.output:
                yield line.decode(errors="replace")

    async def write(self, text: str) -> None:
        self._piped.send(text.encode(errors="replace"))

    async def flush(self) -> None:
        pass
