"""Finds the `.git` entries of a workspace that no sandboxed command made. Those are a person's, or Retinue's."""

import functools
import os
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

_INSTALLED = {"node_modules", "site-packages"}
_SETTLED_NS = 2_000_000_000  # a folder that changed this lately may change again with no new date
_FRESH_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class _Listing:
    changed: int
    folders: tuple[str, ...]
    has_git: bool


class GitEntries:
    """Tracks the `.git` entries of one workspace. Only the folders that have changed are listed again."""

    def __init__(self, top: Path) -> None:
        self._top = str(top)
        self._lock = threading.Lock()
        self._listings: dict[str, _Listing] = {}
        self._guarded: dict[str, bool] = {}
        self._fresh_until = 0.0
        self._running = 0
        self._last_end = 0

    def guarded(self, skipped: Collection[Path], *, is_copy: bool) -> tuple[Path, ...]:
        """List the entries that commands may not change. In a worktree (`is_copy`), installed packages are skipped."""
        with self._lock:
            if time.monotonic() > self._fresh_until:
                found = self._search(set(map(str, skipped)), _INSTALLED if is_copy else set())
                self._guarded = {entry: self._guarded.get(entry) or self._is_foreign(entry) for entry in found}
                self._fresh_until = time.monotonic() + _FRESH_SECONDS
            return tuple(Path(entry) for entry, guarded in self._guarded.items() if guarded)

    @contextmanager
    def command_running(self) -> Iterator[None]:
        with self._lock:
            self._running += 1
        try:
            yield
        finally:
            with self._lock:
                self._running -= 1
                self._last_end = time.time_ns()
                self._fresh_until = 0

    def _is_foreign(self, entry: str) -> bool:
        """Tell whether the entry was last changed while no command ran."""
        with suppress(OSError):
            return not self._running and os.lstat(entry).st_ctime_ns > self._last_end
        return False

    def _search(self, skipped: set[str], skipped_names: set[str]) -> list[str]:
        known = self._listings
        self._listings = {}
        settled = time.time_ns() - _SETTLED_NS
        found = []
        waiting = [self._top]
        while waiting:
            folder = waiting.pop()
            try:
                changed = os.lstat(folder).st_ctime_ns
                listing = known.get(folder)
                if listing is None or listing.changed != changed:
                    listing = _list(folder, changed)
            except OSError:
                continue
            if changed < settled:
                self._listings[folder] = listing
            if listing.has_git:
                found.append(f"{folder}/.git")
            inner = (f"{folder}/{name}" for name in listing.folders if name not in skipped_names)
            waiting += [path for path in inner if path not in skipped]
        return found


def _list(folder: str, changed: int) -> _Listing:
    with os.scandir(folder) as entries:
        kinds = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
    return _Listing(
        changed, tuple(name for name, is_dir in kinds.items() if is_dir and name != ".git"), ".git" in kinds
    )


@functools.lru_cache(maxsize=64)
def git_entries_of(top: Path) -> GitEntries:
    """Return a workspace's tracker. If it has left the cache, a new one guards every entry."""
    return GitEntries(top)
