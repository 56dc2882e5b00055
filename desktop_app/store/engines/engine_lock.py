"""The file locks that allow a data folder one engine for each database, and that show a window's presence."""

import contextlib
import functools
import os
import secrets
import weakref
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from desktop_app.store.engines.node import folder

_LIFE_WIDTH = 32
_own: tuple[Path, str, weakref.ref[BaseFileLock]] | None = None  # the last that this process took


def acquire(life: str = "") -> BaseFileLock | None:
    """Take the engine's lock if it is free.

    `life` names this engine, so that clients never take the record of a dead one for it.
    """
    global _own
    with _looking():
        lock = _try(folder() / "engine.lock")
        if lock is not None:
            # Overwritten in place, which needs no room on a full disk.
            with os.fdopen(os.open(_life_file(), os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(life.ljust(_LIFE_WIDTH))
            _own = folder(), life, weakref.ref(lock)
        return lock


def holder() -> str | None:
    """Name the life of the engine that has the lock. One in this process is known without a look at the files."""
    if _own is not None:
        place, life, reference = _own
        if place == folder() and (lock := reference()) and lock.is_locked:
            return life
    with _looking():
        return _life_file().read_text().strip() if _is_taken(folder() / "engine.lock") else None


def is_held() -> bool:
    return holder() is not None


def pulse() -> None:
    """Record that the engine is alive, so that the time of its death is known."""
    with contextlib.suppress(OSError):
        _pulse_file().touch(mode=0o600)


def last_pulse() -> float:
    try:
        return _pulse_file().stat().st_mtime
    except OSError:
        return 0.0


def announce_client() -> BaseFileLock:
    """Take a lock that keeps an idle engine from leaving."""
    lock = FileLock(folder() / "clients" / f"{secrets.token_hex(8)}.lock", thread_local=False)
    with _looking():
        lock.acquire()
    return lock


def has_clients() -> bool:
    with _looking():
        for path in (folder() / "clients").glob("*.lock"):
            if _is_taken(path):
                return True
            with contextlib.suppress(OSError):
                path.unlink()
    return False


def _life_file() -> Path:
    return folder() / "engine.life"


def _pulse_file() -> Path:
    return folder() / "engine.pulse"


def _looking() -> BaseFileLock:
    # A look takes the lock for a moment; without this, another look would mistake it for an engine.
    return _brief_lock(folder() / "look.lock")


@functools.lru_cache(maxsize=8)
def _brief_lock(path: Path) -> BaseFileLock:
    """Return a cached lock, since making one costs more than taking it. Each thread holds it for itself."""
    return FileLock(path, poll_interval=0.002)


def _is_taken(path: Path) -> bool:
    try:
        with _brief_lock(path).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _try(path: Path) -> BaseFileLock | None:
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
