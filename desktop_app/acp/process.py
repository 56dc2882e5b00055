"""An outside program's process, as the transport of its connection."""

import asyncio
import contextlib
import json
import re
import signal
from typing import Any

from desktop_app.acp.command import Command
from desktop_app.acp.events import ProgramError
from desktop_app.acp.listener import is_wanted
from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.workspace.process.cleanup import end_processes
from desktop_app.workspace.process.piped import Piped

POLL_SECONDS = 0.05
_MOST_STRAY_LINES = 200  # in a row; real programs do print a banner or a log line among their messages
_KEPT_BYTES = 1 << 14
_QUOTED = 1200
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Process:
    @classmethod
    async def start(cls, command: Command) -> "Process":
        try:
            return cls(command, await Piped.start(command.launch))
        except RetinueError as error:
            raise ProgramError(f"The outside agent {command.name} could not start. {error}") from None

    def __init__(self, command: Command, piped: Piped) -> None:
        self._command = command
        self._piped = piped
        self._errors = b""
        self._reading_errors = asyncio.create_task(self._keep_errors(piped.errors))
        self.stray: list[bytes] = []  # lines that were not the protocol, since its last message
        self.last_result: object = None  # as it was sent, with the fields that the protocol's package drops

    @property
    def has_exited(self) -> bool:
        return self._piped.exit_code is not None

    async def send(self, message: dict[str, Any]) -> None:
        self._piped.send(json.dumps(message).encode() + b"\n")

    async def receive(self) -> dict[str, Any] | None:
        while len(self.stray) < _MOST_STRAY_LINES:
            try:
                line = await self._piped.output.readline()
            except ValueError:
                self.stray.append(b"(a line of more than 64 MB)")
                return None
            if not line:
                return None
            with contextlib.suppress(ValueError, RecursionError):
                message = json.loads(line.decode(errors="replace"))
                if isinstance(message, dict) and "jsonrpc" in message:
                    self.stray.clear()
                    self.last_result = message.get("result", self.last_result)
                    if is_wanted(message):
                        return message
                    continue
            if line.strip():
                self.stray.append(line[:_KEPT_BYTES])
        return None

    async def close(self) -> None:
        self._piped.close_input()

    async def exits_within(self, seconds: float) -> bool:
        """Wait for the program to exit, and tell whether it did.

        This polls, since `wait` also waits for whatever inherited its pipes.
        """
        for _ in range(round(seconds / POLL_SECONDS)):
            if self.has_exited:
                break
            await asyncio.sleep(POLL_SECONDS)
        return self.has_exited

    async def end(self) -> None:
        """End the program, with every process that it started."""
        owner = self._command.launch.owner
        await uninterrupted_thread(end_processes, owner.node, [owner.agent_id])
        self._reading_errors.cancel()
        await self.exits_within(0.2)
        self._piped.close()
        if self._command.home:
            self._command.home.keep_logins()

    async def how_it_ended(self) -> str:
        if not await self.exits_within(1):
            return "does not speak the Agent Client Protocol" if self.stray else "closed its connection"
        await asyncio.wait([self._reading_errors], timeout=0.2)
        code = self._piped.exit_code or 0
        return f"exited with code {code}" if code >= 0 else f"was ended by a signal ({signal.strsignal(-code)})"

    def complaint(self, problem: str) -> str:
        """Write an error message that quotes the program's output. `problem` follows the program's name."""
        parts = [f"The outside agent {self._command.name} {problem} {self._command.launch.why_ended()}".rstrip()]
        for heading, printed in (
            ("It printed this, which is not the protocol:", b"".join(self.stray[-5:])),
            ("The end of its standard error:", self._errors),
        ):
            # Secrets go before the cut, which could leave half of one.
            if text := self._command.without_secrets(_COLOUR.sub("", printed.decode(errors="replace"))).strip():
                parts += [heading, text[-_QUOTED:]]
        return self._command.without_secrets("\n".join(parts))

    async def _keep_errors(self, errors: asyncio.StreamReader) -> None:
        while chunk := await errors.read(_KEPT_BYTES):
            self._errors = (self._errors + chunk)[-_KEPT_BYTES:]
