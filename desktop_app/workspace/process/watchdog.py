"""The one thread that ends a command that passes its bounds, for as long as any of its processes lives."""

import logging
import os
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from desktop_app.workspace.process.bounds import Bounds
from desktop_app.workspace.process.cleanup import Owner, end_command
from desktop_app.workspace.process.owner_tags import tags_on
from desktop_app.workspace.process.spawning import Invocation

_TICK = 0.2
_REST_PER_WORK = 10  # so that a command with very many processes costs at most a tenth of a core
_LONGEST_REST = 1.0
_MOST_OWNERS_TO_TELL = 1000
_log = logging.getLogger(__name__)


class Watched:
    """A command for the watchdog.

    Make it just before the start. `restore` undoes what it may not do, and says what that was.
    """

    def __init__(
        self,
        invocation: Invocation,
        memory_limit: int | None,
        folders: Collection[Path] = (),
        restore: Callable[[], str] = str,
    ) -> None:
        self.invocation = invocation
        self.made = time.monotonic()
        self.pids: set[int] = set()
        self.in_background = False
        self.ended_for = ""
        self.lock = threading.Lock()
        self.bounds = Bounds(invocation.folder, memory_limit, folders)
        self.restore = restore

    def shell_exited(self) -> str:
        """Say why the command was ended, if it was. Whatever happens from now on is told with a later command."""
        with self.lock:
            self.in_background = True
            return self.ended_for or self.restore()


class _Watchdog:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watched: list[Watched] = []
        self._arrived: list[tuple[Watched, int]] = []
        self._unrelated: dict[int, float] = {}  # other programs' processes, and when each was first seen
        self._notes: dict[Owner, list[str]] = {}
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, command: Watched, pid: int) -> Iterator[None]:
        """Watch a command whose shell runs during the block, and afterwards whatever it left."""
        with self._lock:
            self._arrived.append((command, pid))
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)
                self._thread.start()
        try:
            yield
        finally:
            command.in_background = True

    def take_notes(self, owner: Owner) -> list[str]:
        with self._lock:
            return self._notes.pop(owner, [])

    def _run(self) -> None:
        worked = 0.0
        while True:
            time.sleep(min(_LONGEST_REST, max(_TICK, worked * _REST_PER_WORK)))
            began = time.thread_time()
            with self._lock:
                arrived = self._arrived
                self._arrived = []
                if not (arrived or self._watched):
                    self._thread = None
                    self._unrelated.clear()
                    return
            try:
                self._check(arrived)
            except Exception:
                _log.exception("The commands' bounds could not be checked")
            worked = time.thread_time() - began

    def _check(self, arrived: list[tuple[Watched, int]]) -> None:
        for command, pid in arrived:
            self._watched.append(command)
            if not command.in_background:
                command.pids.add(pid)
            # Its processes may have been seen before it was known.
            self._unrelated = {pid: seen for pid, seen in self._unrelated.items() if seen < command.made}
        finished = [command for command in self._watched if command.in_background and not command.pids]
        self._assign_new_processes()
        # Only at the second look that finds nothing, as one can fall between a parent's exit and its child's start.
        self._watched = [command for command in self._watched if command.pids or command not in finished]
        for command in self._watched:
            if command.pids:
                self._enforce_bounds(command)

    def _assign_new_processes(self) -> None:
        """Find which command each new process belongs to."""
        alive = set(psutil.pids())
        now = time.monotonic()
        self._unrelated = {pid: seen for pid, seen in self._unrelated.items() if pid in alive}
        for command in self._watched:
            command.pids &= alive
        by_pid = {pid: command for command in self._watched for pid in command.pids}
        by_tag = {command.invocation.tag: command for command in self._watched}
        nodes = {tag.node for tag in by_tag}
        for pid in sorted(alive - by_pid.keys() - self._unrelated.keys()):
            with suppress(psutil.Error, OSError):
                if sys.platform == "linux" and _session_of(pid) == 0:  # one of the kernel's many threads
                    self._unrelated[pid] = now
                    continue
                process = psutil.Process(pid)
                tagged = (by_tag[tag] for tag in tags_on(process, nodes) if tag in by_tag)
                found = by_pid.get(process.ppid()) or by_pid.get(_session_of(pid)) or next(tagged, None)
                if found is None or pid == os.getpid():
                    self._unrelated[pid] = now
                else:
                    found.pids.add(pid)
                    by_pid[pid] = found

    def _enforce_bounds(self, command: Watched) -> None:
        passed = command.bounds.passed(command.pids)
        with command.lock:
            reason = passed or command.restore()
            if not reason:
                return
            if command.in_background and not command.ended_for:
                self._note(command.invocation, reason)
            command.ended_for = reason
            end_command(command.invocation.tag, command.pids)
            command.restore()

    def _note(self, invocation: Invocation, reason: str) -> None:
        named = textwrap.shorten(invocation.command, 100, placeholder=" ...")
        with self._lock:
            notes = self._notes.setdefault(invocation.owner, [])
            notes.append(f"What `{named}` left running in the background was ended: {reason}.")
            if len(self._notes) > _MOST_OWNERS_TO_TELL:
                del self._notes[next(iter(self._notes))]


def _session_of(pid: int) -> int:
    if sys.platform == "win32":
        return 0
    return os.getsid(pid)


WATCHDOG = _Watchdog()
