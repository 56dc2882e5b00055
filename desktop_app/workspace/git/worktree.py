"""An agent's own copy of the repository's files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from desktop_app.workspace.git import disk
from desktop_app.workspace.git.checkouts import Checkout
from desktop_app.workspace.git.commits import commit_id, commit_tree, trees_of
from desktop_app.workspace.git.program import GitError, exclusively, explaining
from desktop_app.workspace.git.registration import Registration
from desktop_app.workspace.git.repository import Repository

_COMPLETE = "complete"
_LEFT_OUT = "left-out.json"


@dataclass(frozen=True)
class Worktree:
    """Its HEAD is always detached, and its files count, not what an agent did to its HEAD or index.

    `keep` and `exclude` are relative to `folder`, like the paths that are copied into it.
    """

    repository: Repository
    path: Path

    @property
    def folder(self) -> Path:
        return self.path / self.repository.prefix

    def is_complete(self) -> bool:
        """Whether it exists and its latest `check_out` ran to the end."""
        entry = self._registration()
        return (entry.private_dir / _COMPLETE).exists() and disk.is_real_folder(entry.path)

    def check_out(self, commit: str, keep: Sequence[str] = ()) -> None:
        """Create it, or make it equal to the commit. Ignored files and `keep` stay; other untracked files go."""
        entry, kept = self._registration(), self._from_top(keep)
        commit = commit_id(self.repository.git, f"{commit}^{{commit}}")
        with explaining("prepare a worktree"), exclusively(entry.lock):
            entry.refuse_foreign_folder()
            for note in (_COMPLETE, _LEFT_OUT):
                (entry.private_dir / note).unlink(missing_ok=True)
            entry.repair(commit)
            checkout = self._checkout(entry)
            checkout.reset(commit, kept)
            if obstacle := disk.obstacle_above(entry.path, f"{self.repository.prefix}/"):
                raise GitError(f"The workspace cannot be made in this worktree: {obstacle} is no longer a folder.")
            self.folder.mkdir(parents=True, exist_ok=True)
            entry.show(commit, checkout.index_file)
            (entry.private_dir / _COMPLETE).touch()

    def commit(self, parent: str, message: str, exclude: Sequence[str] = ()) -> str:
        """A commit of its files on `parent`, or `parent` if they are the same. Its HEAD follows; no branch moves."""
        entry, excluded, git = self._registration(), self._from_top(exclude), self.repository.git
        parent = commit_id(git, parent)
        with explaining("commit a worktree's files"), exclusively(entry.lock):
            if not self.is_complete():  # its missing files would pass for deletions
                raise GitError(f"The worktree {self.path} is gone or half made, so it has nothing to commit.")
            (parent_tree,) = trees_of(git, parent)
            entry.repair(parent)
            checkout = self._checkout(entry)
            left_out = checkout.record(parent_tree, excluded)
            tree = checkout.git.line("write-tree")
            commit = parent if tree == parent_tree else commit_tree(git, tree, [parent], message)
            disk.put(entry.private_dir / _LEFT_OUT, json.dumps(left_out).encode())
            entry.show(commit, checkout.index_file)
            return commit

    def has_only(self, commit: str, exclude: Sequence[str] = ()) -> bool:
        """Tell whether its files are those of this commit, apart from ignored ones and `exclude`."""
        entry = self._registration()
        with explaining("read a worktree's files"), exclusively(entry.lock):
            (tree,) = trees_of(self.repository.git, commit)
            checkout = self._checkout(entry)
            checkout.record(tree, self._from_top(exclude))
            return checkout.git.line("write-tree") == tree

    def left_out(self) -> list[str]:
        """What the latest `commit` could not hold, and the next `check_out` deletes, relative to `path`.

        That is edits inside submodules or to tracked files under `exclude`, names that git refuses, and the `.git`
        of a nested repository, whose files are committed like any others.
        """
        try:
            return list(json.loads((self._registration().private_dir / _LEFT_OUT).read_bytes()))
        except FileNotFoundError:
            return []

    def remove(self) -> None:
        entry = self._registration()
        with explaining("remove a worktree"):
            if not self.repository.git_dir.is_dir():
                if entry.is_pointed_at():
                    disk.delete(entry.path)
                return
            with exclusively(entry.lock):
                entry.refuse_foreign_folder()
                (entry.private_dir / _COMPLETE).unlink(missing_ok=True)
                disk.delete(entry.path)
                entry.forget()

    def _registration(self) -> Registration:
        return Registration(self.repository, self.path)

    def _checkout(self, entry: Registration) -> Checkout:
        # LFS content would stay behind in a clone, and only its pointer reach the remote.
        uses_lfs = not self.repository.clone_mark.exists()
        return Checkout(entry.path, entry.git_dir, entry.private_dir / "index", self.repository.top, uses_lfs)

    def _from_top(self, paths: Sequence[str]) -> list[str]:
        return [str(PurePosixPath(self.repository.prefix, disk.relative_name(path))) for path in paths]
