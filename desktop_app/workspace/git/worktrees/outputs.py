"""The files that a person's command makes in their worktree, such as a log, a database or a token.

They are nobody's work, so they stay in the folder and out of the run, until the person adds one with `git add`.
"""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import explaining, join_names
from desktop_app.workspace.git.worktrees.registration import Registration

_MARK = ".command"


@dataclass(frozen=True)
class Outputs:
    entry: Registration

    @contextmanager
    def expected(self) -> Iterator[None]:
        """Take what appears during the block for outputs. Its mark stays until `note`, also if the client is killed."""
        mark = self.entry.private_dir / f"{secrets.token_hex(8)}{_MARK}"
        with FileLock(mark.with_suffix(".lock")):
            with explaining("prepare a worktree"):
                mark.touch()
            yield

    def note(self, changed: Callable[[], Iterable[str]]) -> None:
        """Record the files that have changed, if a command has been running since the last call."""
        marks = list(self.entry.private_dir.glob(f"*{_MARK}"))
        if not marks:
            return
        ended = [mark for mark in marks if _has_ended(mark)]
        disk.put(self._file, join_names(sorted({*self.names(), *changed()})))
        for mark in ended:
            mark.unlink()
            mark.with_suffix(".lock").unlink(missing_ok=True)

    def names(self) -> frozenset[str]:
        present = frozenset(name for name in disk.noted_names(self._file) if os.path.lexists(self.entry.path / name))
        return present and present - self.entry.shown()

    def outermost(self) -> set[str]:
        """Like `names`, but a folder with no tracked file stands for all that is in it."""
        names = self.names()
        tracked = {folder for name in self.entry.shown() for folder in (*disk.parents_of(name), name)} if names else ()
        return {next((folder for folder in disk.parents_of(name) if folder not in tracked), name) for name in names}

    @property
    def _file(self) -> Path:
        return self.entry.private_dir / "outputs"


def _has_ended(mark: Path) -> bool:
    try:
        with FileLock(mark.with_suffix(".lock"), timeout=0):
            return True
    except Timeout:
        return False
