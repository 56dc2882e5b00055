"""A worktree's entry in its repository.

It is written directly, as gitrepository-layout(5) describes it, so that making, finishing and repairing one are the
same step. `git worktree add` refuses a half-made one, and `git worktree prune` would drop the user's too.
"""

import hashlib
import os
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_app.workspace.git.plumbing import disk, index
from desktop_app.workspace.git.plumbing.index import Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, exclusively, join_names

_ENTRY_FILES = {"HEAD", "commondir", "gitdir", "index", "info"}


def short_digest(name: str | Path) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:16]


@dataclass(frozen=True)
class Registration:
    location: Location
    given_path: Path

    @cached_property
    def path(self) -> Path:
        """The worktree's resolved path. The last part is not followed, since an agent may have made it a link."""
        path = Path(os.path.normpath(self.given_path.absolute()))
        return path.parent.resolve() / path.name

    @property
    def git_dir(self) -> Path:
        """The worktree's git directory, which an agent's git sees and may change."""
        return self.location.git_dir / "worktrees" / f"retinue-{short_digest(self.path)}"

    @property
    def private_dir(self) -> Path:
        """The folder for our own index and notes, which no other git reads."""
        return self.location.private_dir / "worktrees" / short_digest(self.path)

    @property
    def lock(self) -> Path:
        return self.location.private_dir / "locks" / short_digest(self.path)

    def exists(self) -> bool:
        return self.private_dir.is_dir()

    def is_pointed_at(self) -> bool:
        pointer = self.path / ".git"
        return pointer.is_file() and pointer.read_bytes() == self._pointer

    def refuse_foreign_folder(self) -> None:
        """Raise GitError unless the folder is ours or empty, since checking out and removing both delete files."""
        holds_repository = self.location.top.is_relative_to(self.path) or self.location.git_dir.is_relative_to(
            self.path
        )
        if not holds_repository:
            if self.exists() or not os.path.lexists(self.path) or self.is_pointed_at():
                return
            if disk.is_real_folder(self.path) and not any(self.path.iterdir()):
                return
        raise GitError(f"{self.path} holds files that are not a worktree of Retinue's, so it was left alone.")

    def repair(self, head: str) -> None:
        with exclusively(self.location.shared_lock):
            self.private_dir.mkdir(parents=True, exist_ok=True)
            disk.make_folders(self.path.parent, self.path.name)
            disk.make_folders(self.location.git_dir, f"worktrees/{self.git_dir.name}")
            for leftover in self.git_dir.iterdir():  # locks, a merge or rebase, settings
                if leftover.name not in _ENTRY_FILES:
                    disk.delete(leftover)
            disk.put(self.git_dir / "commondir", b"../..\n")
            # A file in place of the folder stops `git sparse-checkout set`, after which files would look deleted.
            disk.put(self.git_dir / "info", b"")
            self._detach(head)
            disk.put(self.path / ".git", self._pointer)
            disk.put(self.git_dir / "gitdir", os.fsencode(f"{self.path.as_posix()}/.git\n"))

    def show(self, head: str, index_file: Path, untracked: Collection[str], hidden: Mapping[str, Entry]) -> None:
        """Give the agent's git this HEAD and a copy of our index, less the user's untracked files.

        The files that a sparse worktree leaves out are added, and marked as git itself would mark them.
        """
        draft = self.private_dir / "index.draft"
        shutil.copy2(index_file, draft)  # an index's date tells git which entries to doubt
        if untracked or hidden:
            written = draft.stat().st_mtime_ns
            disk.delete(draft.with_suffix(".draft.lock"))
            git = self._git_for(draft)
            index.drop(git, sorted(untracked))
            if hidden:
                index.record_entries(git, hidden)
                git.run("update-index", "--skip-worktree", "-z", "--stdin", feed=join_names(hidden))
            os.utime(draft, ns=(written, written))
        with exclusively(self.location.shared_lock):
            if disk.is_real_folder(self.git_dir / "index"):
                disk.delete(self.git_dir / "index")
            draft.replace(self.git_dir / "index")
            self._detach(head)

    def show_also(self, names: Collection[str]) -> None:
        """Tell the agent's git that these files are no longer left out."""
        git = self._git_for(self.git_dir / "index")
        git.run("update-index", "--no-skip-worktree", "-z", "--stdin", feed=join_names(names), accept=(0, 128))

    def shown(self) -> set[str]:
        """List the files that git tracks as seen in the folder, with those that a person has added there."""
        return set(index.names(self._git_for(self.git_dir / "index")))

    def _git_for(self, index_file: Path) -> Program:
        return self.location.git.with_index(index_file).with_settings({"core.sparseCheckout": "false"})

    def forget(self) -> None:
        with exclusively(self.location.shared_lock):
            if disk.is_real_folder(self.git_dir):
                disk.delete(self.git_dir / "gitdir")  # without this file, git no longer reads the others
            disk.delete(self.git_dir)
            disk.delete(self.private_dir)

    @property
    def _pointer(self) -> bytes:
        return os.fsencode(f"gitdir: {self.git_dir.as_posix()}\n")

    def _detach(self, head: str) -> None:
        if not (self.location.git_dir / "reftable").is_dir():
            disk.put(self.git_dir / "HEAD", f"{head}\n".encode())
            return
        disk.put(self.git_dir / "HEAD", b"ref: refs/heads/.invalid\n")
        (self.git_dir / "reftable").mkdir(exist_ok=True)
        Program(self.path, self.git_dir).run("update-ref", "--no-deref", "HEAD", head)
