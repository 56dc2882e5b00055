"""Keeps `git gc` away while commits are made that no ref holds yet.

With `--prune=now` it would delete them, even just after a ref has been moved to them. Git lets one gc run at a time,
through the file `gc.pid`, so Retinue waits for a running one and then takes that place itself.
"""

import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import LONGEST_WAIT, GitError, explaining

_OURS = "retinue"  # after the two words that git reads
_LOCK_SECONDS = 2  # git holds gc.pid.lock for a moment, so an older one was left by a dead gc
_REMOTE_SECONDS = 600  # a gc on another machine cannot be looked at


@contextmanager
def paused(location: Location) -> Iterator[None]:
    """Wait for a running gc, and keep another from starting. Any number of threads and processes may be inside."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    claim = location.git_dir / "gc.pid"
    with explaining("write in the repository"):
        location.private_dir.mkdir(exist_ok=True)
        holders = (location.private_dir / "gc.lock").open("a")
    with holders:
        fcntl.flock(holders, fcntl.LOCK_SH)
        try:
            with explaining("write in the repository"):
                _take(claim)
            yield
        finally:
            with suppress(OSError):  # another holder is left, and gives it up in its turn
                fcntl.flock(holders, fcntl.LOCK_UN)
                fcntl.flock(holders, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if _words(claim)[2:] == [_OURS]:
                    claim.unlink()


def _take(claim: Path) -> None:
    ours = [str(os.getpid()), socket.gethostname(), _OURS]
    deadline = time.monotonic() + LONGEST_WAIT
    while time.monotonic() < deadline:
        # In this order: a gc that has not seen our claim holds the lock until it has written its own.
        is_starting = _age(claim.with_suffix(".pid.lock")) < _LOCK_SECONDS
        holder = _words(claim)
        is_live = _is_live(claim, holder)
        if is_live and holder[2:] == [_OURS] and not is_starting:
            return
        if is_starting or is_live:
            time.sleep(0.02)
        elif holder:
            disk.delete(claim)
        else:
            with suppress(FileExistsError), claim.open("x") as file:
                file.write(" ".join(ours))
            if not _words(claim) and _age(claim) > _LOCK_SECONDS:  # its writer was killed
                disk.delete(claim)
    raise GitError(f"git gc has been running in {claim.parent} for a long time. Let it end, then try again.")


def _words(claim: Path) -> list[str]:
    try:
        return claim.read_text(errors="replace").split()
    except FileNotFoundError:
        return []


def _age(file: Path) -> float:
    try:
        return time.time() - file.stat().st_mtime
    except FileNotFoundError:
        return float("inf")


def _is_live(claim: Path, holder: list[str]) -> bool:
    if len(holder) < 2 or not holder[0].isdecimal():
        return False
    if holder[1] != socket.gethostname():
        return _age(claim) < _REMOTE_SECONDS
    try:
        process = psutil.Process(int(holder[0]))
        return process.status() != psutil.STATUS_ZOMBIE and (holder[2:] == [_OURS] or "git" in process.name())
    except psutil.Error:
        return False
