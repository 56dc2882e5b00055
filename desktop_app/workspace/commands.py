"""Running an agent's shell command."""

import asyncio
import os
import selectors
import shutil
import subprocess
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.errors import RetinueError
from desktop_app.workspace.capture import Capture
from desktop_app.workspace.environment import command_environment
from desktop_app.workspace.marks import Mark
from desktop_app.workspace.processes import HAS_PROCESS_GROUPS, Owner, end_command

FLOOD_BYTES = 200_000_000
_PIPE_BYTES = 1 << 20  # the most that a pipe can hold
_POLL = 0.02
_TICK = 0.1


@dataclass(frozen=True, slots=True)
class CommandResult:
    output: str
    exit_code: int | None  # None when Retinue ended the command
    ended_for: str = ""  # why it did


async def run_command(command: str, *, folder: Path, search_path: str, timeout: float, owner: Owner) -> CommandResult:
    """Returns when the shell exits. What it left in the background lives on until `end_processes`."""
    mark = Mark.for_new_command(owner.node, owner.agent_id)
    watch = _Watch(_start_shell(command, folder, search_path, mark), mark)
    result = asyncio.wrap_future(watch.result)
    try:
        await _wait_awake(result, timeout)
        watch.end(f"it timed out after {timeout:g} s")
        return await asyncio.shield(result)
    except asyncio.CancelledError:
        watch.end("it was cancelled")
        await asyncio.wait([result])
        raise


async def _wait_awake(result: asyncio.Future[CommandResult], seconds: float) -> None:
    """Waits in ticks. One that comes very late means a sleeping machine or a stalled loop, and counts for little."""
    while seconds > 0 and not result.done():
        started = time.monotonic()
        await asyncio.wait([result], timeout=min(seconds, _TICK))
        seconds -= min(time.monotonic() - started, 2 * _TICK)


def _start_shell(command: str, folder: Path, search_path: str, mark: Mark) -> subprocess.Popen[bytes]:
    if not HAS_PROCESS_GROUPS:
        raise RetinueError("Commands run only on Linux and macOS. Use the file tools.")
    shell = shutil.which("bash", path=os.pathsep.join([search_path, os.defpath])) or "/bin/sh"
    try:
        return subprocess.Popen(
            [shell, "-c", mark.shell_prelude + 'exec "$0" -c -- "$1" "${0##*/}"', shell, command],
            cwd=folder,
            env=command_environment(search_path) | mark.variables | {"PWD": str(folder)},
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except ValueError:
        raise RetinueError("The command holds a character that no shell accepts, such as NUL. Remove it.") from None
    except OSError as error:
        if not folder.is_dir():
            raise RetinueError(f"The workspace {folder} is gone. Give up, and name this as the reason.") from None
        raise RetinueError(f"The command could not start: {error.strerror}. If it is long, put it in a file.") from None


class _Watch:
    """A thread that reads one command's output, reaps its shell, and ends its processes when told to."""

    def __init__(self, shell: subprocess.Popen[bytes], mark: Mark) -> None:
        assert shell.stdout
        self.result: Future[CommandResult] = Future()
        self._shell, self._pipe, self._mark = shell, shell.stdout, mark
        self._reason_to_end = ""
        threading.Thread(target=self._run, name="command", daemon=True).start()

    def end(self, reason: str) -> None:
        """Does nothing once the shell has exited."""
        self._reason_to_end = self._reason_to_end or reason

    def _run(self) -> None:
        with self._pipe:
            try:
                self.result.set_result(self._follow_shell())
            except Exception as error:
                self.result.set_exception(error)
            # A background process would die writing to a closed pipe, which only one that floods it deserves.
            discarded = 0
            while discarded < FLOOD_BYTES and (chunk := self._pipe.read(_PIPE_BYTES)):
                discarded += len(chunk)

    def _follow_shell(self) -> CommandResult:
        capture, ended_for = Capture(), ""
        with selectors.PollSelector() as selector:
            selector.register(self._pipe, selectors.EVENT_READ)
            while self._shell.poll() is None:
                if capture.total > FLOOD_BYTES:
                    self.end(f"it printed more than {FLOOD_BYTES // 1_000_000} MB")
                if ended_for := self._reason_to_end:
                    end_command(self._mark, self._shell.pid)
                    with suppress(subprocess.TimeoutExpired):  # sudo's shell is not ours to kill
                        self._shell.wait(0.2)
                    break
                if not selector.select(_POLL):
                    continue
                if chunk := self._pipe.read(_PIPE_BYTES):
                    capture.add(chunk)
                else:
                    with suppress(subprocess.TimeoutExpired):
                        self._shell.wait(_POLL)
            if selector.select(0):
                capture.add(self._pipe.read(_PIPE_BYTES))
        if ended_for:
            return CommandResult(capture.text(), None, ended_for)
        code = self._shell.returncode
        return CommandResult(capture.text(), code if code >= 0 else 128 - code)  # a signal, as shells report it
