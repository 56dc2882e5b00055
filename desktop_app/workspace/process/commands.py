"""Runs an agent's shell command."""

import asyncio
import selectors
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.cleanup import HAS_PROCESS_GROUPS, Owner, end_command
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.spawning import Invocation, Process, spawn
from desktop_app.workspace.process.watchdog import WATCHDOG, Watched

if TYPE_CHECKING:
    from desktop_app.workspace.sandbox.confinement import Confinement

FLOOD_BYTES = 200_000_000
_PIPE_BYTES = 1 << 20  # the most that a pipe can hold
_POLL = 0.02
_TICK = 0.1
KEPT_BYTES = 1_000_000
TAIL_BYTES = 4_000
_HALF = KEPT_BYTES // 2


@dataclass(frozen=True, slots=True)
class CommandResult:
    output: str
    exit_code: int | None  # None when Retinue ended the command
    ended_for: str = ""  # why it did


async def run_command(
    command: str,
    *,
    folder: Path,
    search_path: str,
    timeout: float,
    owner: Owner,
    confinement: "Confinement | None" = None,
    on_output: Callable[[str], None] | None = None,
    memory_limit: int | None = None,
) -> CommandResult:
    """Run a command until its shell exits. What it left in the background lives on until `end_processes`.

    `on_output` gets the end of the output so far, on the event loop, at each tick in which it grew.
    `memory_limit` is in megabytes, and by default half the machine's memory.
    """
    tag = OwnerTag.for_new_command(owner.node, owner.agent_id)
    invocation = Invocation(command, folder, search_path, owner, tag)
    watch = _CommandThread(invocation, confinement, memory_limit)
    result = asyncio.wrap_future(watch.result)
    try:
        reported = 0
        async for _ in _ticks_awake(result, timeout):
            if on_output and watch.capture.total > reported:
                reported = watch.capture.total
                on_output(watch.capture.tail())
        watch.end(f"it timed out after {timeout:g} s")
        return await asyncio.shield(result)
    except (asyncio.CancelledError, Exception):
        watch.end("it was cancelled")
        await asyncio.wait([result])
        result.exception()  # or the loop would log a failed start as unnoticed
        raise


async def _ticks_awake(result: asyncio.Future[CommandResult], seconds: float) -> AsyncIterator[None]:
    """Yield at each tick until the result or the timeout. A very late tick, as after sleep, counts for little."""
    while seconds > 0 and not result.done():
        started = time.monotonic()
        await asyncio.wait([result], timeout=min(seconds, _TICK))
        seconds -= min(time.monotonic() - started, 2 * _TICK)
        yield


class OutputBuffer:
    def __init__(self) -> None:
        self.total = 0
        self._kept = bytearray()

    def add(self, chunk: bytes) -> None:
        self.total += len(chunk)
        self._kept += chunk
        if len(self._kept) > 2 * KEPT_BYTES:
            del self._kept[_HALF:-_HALF]

    def tail(self) -> str:
        """Decode the end of the output, less a character that is cut at either end."""
        return self._kept[-TAIL_BYTES:].decode(errors="ignore")

    def text(self) -> str:
        kept = self._kept
        if self.total > KEPT_BYTES:
            gap = f"\n[{self.total - KEPT_BYTES:,} bytes of output were left out here.]\n"
            kept = kept[:_HALF] + gap.encode() + kept[-_HALF:]
        return kept.decode(errors="replace")


class _CommandThread:
    """A thread that starts one command's shell, reads its output, reaps it, and ends its processes when told to."""

    def __init__(self, invocation: Invocation, confinement: "Confinement | None", memory_limit: int | None) -> None:
        self.result: Future[CommandResult] = Future()
        self.capture = OutputBuffer()
        self._invocation = invocation
        self._confinement = confinement
        self._memory_limit = memory_limit
        self._reason_to_end = ""
        threading.Thread(target=self._run, name="command", daemon=True).start()

    def end(self, reason: str) -> None:
        """Have the thread end the command. This does nothing once the shell has exited."""
        self._reason_to_end = self._reason_to_end or reason

    def _run(self) -> None:
        with ExitStack() as running:
            try:
                shell, watched = self._start(running)
            except Exception as error:
                self.result.set_exception(error)
                return
            assert shell.stdout
            pipe = shell.stdout
            try:
                result = self._with_watchdog_notes(self._follow(shell, pipe), watched)
                running.close()
                self.result.set_result(result)
            except Exception as error:
                self.result.set_exception(error)
        with pipe:
            # A background process would die writing to a closed pipe, which only one that floods it deserves.
            discarded = 0
            while discarded < FLOOD_BYTES and (chunk := pipe.read(_PIPE_BYTES)):
                discarded += len(chunk)

    def _start(self, running: ExitStack) -> tuple[Process, Watched]:
        invocation = self._invocation
        confinement = self._confinement
        if not HAS_PROCESS_GROUPS:
            raise RetinueError("Commands run only on Linux and macOS. Use the file tools.")
        if confinement is None:
            watched = Watched(invocation, self._memory_limit)
            shell = spawn(invocation.arguments(), invocation.folder, invocation.variables)
        else:
            # Importing the sandbox package is slow.
            from desktop_app.workspace.sandbox.filesystem.guards import guarding
            from desktop_app.workspace.sandbox.platforms import start_confined

            guards = running.enter_context(guarding(confinement))
            folders = (confinement.writable, confinement.temporary, confinement.cache)
            watched = Watched(invocation, self._memory_limit, folders, guards.restore)
            shell = start_confined(invocation, confinement)
        running.enter_context(WATCHDOG.watching(watched, shell.pid))
        return shell, watched

    def _with_watchdog_notes(self, result: CommandResult, watched: Watched) -> CommandResult:
        """Add why the watchdog ended this command, or what an earlier one had left running."""
        reason = watched.shell_exited()
        notes = "".join(f"[{note}]\n" for note in WATCHDOG.take_notes(self._invocation.owner))
        result = replace(result, output=notes + result.output)
        return replace(result, exit_code=None, ended_for=reason) if reason else result

    def _follow(self, shell: Process, pipe: IO[bytes]) -> CommandResult:
        if sys.platform == "win32":
            raise NotImplementedError
        capture = self.capture
        ended_for = ""
        with selectors.PollSelector() as selector:
            selector.register(pipe, selectors.EVENT_READ)
            while shell.poll() is None:
                if capture.total > FLOOD_BYTES:
                    self.end(f"it printed more than {FLOOD_BYTES // 1_000_000} MB")
                ended_for = self._reason_to_end
                if ended_for:
                    end_command(self._invocation.tag, [shell.pid])
                    with suppress(subprocess.TimeoutExpired):  # sudo's shell is not ours to kill
                        shell.wait(0.2)
                    break
                if not selector.select(_POLL):
                    continue
                if chunk := pipe.read(_PIPE_BYTES):
                    capture.add(chunk)
                else:
                    with suppress(subprocess.TimeoutExpired):
                        shell.wait(_POLL)
            if selector.select(0):
                capture.add(pipe.read(_PIPE_BYTES))
        if ended_for:
            return CommandResult(capture.text(), None, ended_for)
        code = shell.returncode
        return CommandResult(capture.text(), code if code >= 0 else 128 - code)  # a signal, as shells report it
