"""Finding and killing a family of processes, on Linux and macOS."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

assert sys.platform != "win32"

_MOST_SWEEPS = 200
_LONGEST_WAIT = 0.3  # seconds, for killed processes to go


@dataclass(frozen=True, slots=True)
class _Sighting:
    process: psutil.Process
    parent: int
    group: int
    session: int


class Hunt:
    """Finds marked processes, their descendants and all that share a session with one.

    Each is frozen when found and killed only at the end, so none can fork, orphan a child or react to a death.
    """

    def __init__(self, is_marked: Callable[[psutil.Process], bool]) -> None:
        self._is_marked = is_marked
        self._own_session = os.getsid(0)
        self._seen = {0, os.getpid()}
        self._unmarked: list[_Sighting] = []
        self._caught: dict[int, _Sighting] = {}
        self._sessions: set[int] = set()

    def end_all(self) -> None:
        try:
            for _ in range(_MOST_SWEEPS):
                if not self._sweep():
                    break
        finally:
            for sighting in self._caught.values():
                self._send(sighting, signal.SIGKILL)
        deadline = time.monotonic() + _LONGEST_WAIT
        for sighting in self._caught.values():
            while _is_alive(sighting.process) and time.monotonic() < deadline:
                time.sleep(0.002)

    def _sweep(self) -> bool:
        """Look at the processes that are new since the last sweep, and say whether there were any."""
        # Newest first, to meet a process that keeps forking and exiting before it is gone.
        fresh = sorted(set(psutil.pids()) - self._seen, reverse=True)
        self._seen.update(fresh)
        for pid in fresh:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                sighting = _Sighting(process, process.ppid(), os.getpgid(pid), os.getsid(pid))
                if self._is_kin(sighting) or self._is_marked(process):
                    self._catch(sighting)
                else:
                    self._unmarked.append(sighting)
        while kin := [s for s in self._unmarked if s.process.pid not in self._caught and self._is_kin(s)]:
            for sighting in kin:
                self._catch(sighting)
        return bool(fresh)

    def _is_kin(self, sighting: _Sighting) -> bool:
        return sighting.parent in self._caught or sighting.session in self._sessions

    def _catch(self, sighting: _Sighting) -> None:
        self._caught[sighting.process.pid] = sighting
        if sighting.session not in (0, self._own_session):
            self._sessions.add(sighting.session)
        self._send(sighting, signal.SIGSTOP)

    def _send(self, sighting: _Sighting, number: signal.Signals) -> None:
        if sighting.session in self._sessions and sighting.group > 1:
            with suppress(OSError):
                os.killpg(sighting.group, number)  # a group's signal reaches a child in the middle of its fork
        with suppress(psutil.Error):
            sighting.process.send_signal(number)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
