"""Finds and kills a tree of processes, on Linux and macOS."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

assert sys.platform != "win32"

_MOST_SCANS = 200
_LONGEST_WAIT = 0.3  # seconds, for killed processes to go


@dataclass(frozen=True, slots=True)
class _ProcessInfo:
    process: psutil.Process
    parent: int
    group: int
    session: int


class ProcessTree:
    """Finds tagged processes, their descendants and all that share a session with one.

    Each is frozen when found and killed only at the end, so none can fork, orphan a child or react to a death.
    """

    def __init__(self, is_tagged: Callable[[psutil.Process], bool]) -> None:
        self._is_tagged = is_tagged
        self._own_session = os.getsid(0)
        self._seen = {0, os.getpid()}
        self._untagged: list[_ProcessInfo] = []
        self._members: dict[int, _ProcessInfo] = {}
        self._sessions: set[int] = set()

    def end_all(self) -> None:
        try:
            for _ in range(_MOST_SCANS):
                if not self._scan():
                    break
        finally:
            for info in self._members.values():
                self._send(info, signal.SIGKILL)
        deadline = time.monotonic() + _LONGEST_WAIT
        for info in self._members.values():
            while _is_alive(info.process) and time.monotonic() < deadline:
                time.sleep(0.002)

    def _scan(self) -> bool:
        """Look at the processes that are new since the last scan, and say whether there were any."""
        # Newest first, to meet a process that keeps forking and exiting before it is gone.
        fresh = sorted(set(psutil.pids()) - self._seen, reverse=True)
        self._seen.update(fresh)
        for pid in fresh:
            with suppress(psutil.Error, OSError):
                session = os.getsid(pid)
                if session == 0:  # the kernel's many threads; each command starts a session of its own
                    continue
                process = psutil.Process(pid)
                info = _ProcessInfo(process, process.ppid(), os.getpgid(pid), session)
                if self._is_related(info) or self._is_tagged(process):
                    self._add(info)
                else:
                    self._untagged.append(info)
        while relatives := [s for s in self._untagged if s.process.pid not in self._members and self._is_related(s)]:
            for info in relatives:
                self._add(info)
        return bool(fresh)

    def _is_related(self, info: _ProcessInfo) -> bool:
        return info.parent in self._members or info.session in self._sessions

    def _add(self, info: _ProcessInfo) -> None:
        self._members[info.process.pid] = info
        if info.session != self._own_session:
            self._sessions.add(info.session)
        self._send(info, signal.SIGSTOP)

    def _send(self, info: _ProcessInfo, number: signal.Signals) -> None:
        if info.session in self._sessions and info.group > 1:
            with suppress(OSError):
                os.killpg(info.group, number)  # a group's signal reaches a child in the middle of its fork
        with suppress(psutil.Error):
            info.process.send_signal(number)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
