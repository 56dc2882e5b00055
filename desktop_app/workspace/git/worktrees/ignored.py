"""A worktree's ignored files: those that `copy` and `setup` provided, and strays, which no other agent may find."""

import json
import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.worktrees.checkouts import Checkout

_Signature = list[int]


@dataclass(frozen=True)
class IgnoredFiles:
    """Tracks a worktree's ignored files. By-products and the untracked files under `copied` count as ignored too."""

    checkout: Checkout
    record: Path
    copied: Sequence[str]

    def note_provided(self) -> None:
        disk.put(self.record, json.dumps(self._present()).encode())

    def forget_provided(self) -> None:
        self.record.unlink(missing_ok=True)

    def strays(self) -> list[str]:
        """List what was not provided, or has changed since, outermost first."""
        return _strays(self._present(), self._provided() or {})

    def clear(self) -> bool:
        """Delete the strays. If something that was provided has changed or gone, delete it all and return False."""
        present = self._present()
        provided = self._provided()
        is_intact = provided is not None and all(
            present.get(name) == signature or "__pycache__" in name.split("/")  # Python makes these again
            for name, signature in provided.items()
        )
        if not is_intact:
            self.forget_provided()
        deleted: set[str] = set()
        for name in _strays(present, provided if provided and is_intact else {}):
            if not disk.is_within(name, deleted):
                disk.delete(self.checkout.folder / name)
                deleted.add(name)
        return is_intact

    def _provided(self) -> dict[str, _Signature] | None:
        return json.loads(self.record.read_bytes()) if self.record.exists() else None

    def _present(self) -> dict[str, _Signature]:
        folder = self.checkout.folder
        generated = set(self.checkout.generated())
        tracked = self.checkout.tracked([*self.copied, *generated])
        tracked |= {parent for name in tracked for parent in disk.parents_of(name)}
        places = {*self.checkout.ignored(), *(name for name in self.copied if not disk.obstacle_above(folder, name))}
        places |= generated
        outermost = sorted(name for name in places if places.isdisjoint(disk.parents_of(name)))
        found = (entry for place in outermost for entry in disk.walk(folder, place))
        return {name: _signature(status) for name, status in found if name not in tracked}


def _strays(present: dict[str, _Signature], provided: dict[str, _Signature]) -> list[str]:
    return [name for name, signature in present.items() if provided.get(name) != signature]


def _signature(status: os.stat_result) -> _Signature:
    """Sum up a file, to notice a change. Its ctime is left out, since a package manager's hard link moves it."""
    if stat.S_ISDIR(status.st_mode):
        return []
    return [status.st_mode, status.st_size, status.st_mtime_ns, status.st_ino]
