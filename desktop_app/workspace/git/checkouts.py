"""A folder of files that an agent may have changed in any way, and our own index of it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_app.workspace.git import disk, index
from desktop_app.workspace.git.commits import find_commit
from desktop_app.workspace.git.program import GitError, Program
from desktop_app.workspace.git.registration import short_digest

_SETTINGS = {
    "core.sparseCheckout": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
}
_PLACEHOLDER = ".retinue-placeholder"
_DRAFT = re.compile(r"(^|/)\.retinue-[0-9a-f]{16}\.tmp$")  # left by a file write that was killed


@dataclass(frozen=True)
class Checkout:
    """A worktree, or a submodule in one. `source` is the same folder in the user's checkout."""

    folder: Path
    git_dir: Path
    index_file: Path
    source: Path
    uses_lfs: bool = True

    @cached_property
    def git(self) -> Program:
        git = Program(self.folder, self.git_dir, _SETTINGS).with_index(self.index_file)
        # A filter is a command that runs in this folder, where an agent may have replaced what it names.
        filters = git.configured(r"^filter\..*\.(clean|smudge|process|required)$")
        settings = dict.fromkeys(filters, "")
        if self.uses_lfs and any(name.startswith("filter.lfs.") for name in filters):
            settings |= {"filter.lfs.process": "git-lfs filter-process", "filter.lfs.required": "true"}
        return git.with_settings(settings)

    def reset(self, commit: str, keep: Sequence[str]) -> None:
        """Make the files equal to the commit's, except for ignored ones and `keep`."""
        self._unlock()
        try:
            self._reset(commit, keep)
        except GitError:
            disk.make_writable(self.folder)
            disk.delete(self.index_file)
            self._reset(commit, keep)
        submodules, folders = index.layout(self.git)
        for name in self._git_folders_above(folders):
            disk.delete(self.folder / name)
        for name, inner_commit in submodules.items():
            disk.make_folders(self.folder, name)
            inner_keep = [path.removeprefix(f"{name}/") for path in keep if path.startswith(f"{name}/")]
            if inner := self._submodule(name, inner_commit):
                disk.delete(inner.folder / ".git")
                inner.reset(inner_commit, inner_keep)
            elif not inner_keep and name not in keep:
                disk.delete(self.folder / name)
                (self.folder / name).mkdir()

    def record(self, parent_tree: str, exclude: Sequence[str]) -> list[str]:
        """Make the index hold the files, starting from the parent's. Returns the paths that it cannot hold."""
        self._unlock()
        if self._indexed_tree() != parent_tree:
            self._start_from(parent_tree)
        submodules, folders = index.layout(self.git)
        untouchable = [*exclude, *submodules]
        touched = index.touched(self.git)
        index.record_touched(self.git, [name for name in touched if not disk.is_within(name, untouchable)])
        above_submodules = {folder for name in submodules for folder in disk.parents_of(name)}
        new_files, repositories = self._untracked(untouchable)
        new_files = [name for name in new_files if not _DRAFT.search(name)]
        left_out = index.record_files(self.git, (name for name in new_files if name not in above_submodules))
        left_out += [*above_submodules.intersection(new_files), *repositories, *self._git_folders_above(folders)]
        for name, commit in submodules.items():
            left_out += (edit for edit in self._edits_in_submodule(name, commit) if not disk.is_within(edit, exclude))
        if any(disk.is_within(name, exclude) for name in touched):  # the parent tracks it, so it is no mere copy
            self._refresh()
            left_out += (name for name in index.touched(self.git) if disk.is_within(name, exclude))
        return sorted(set(left_out))

    def _git_folders_above(self, tracked: Iterable[str]) -> list[str]:
        """Git itself never lists a `.git` that lies beside tracked files."""
        names = {f"{folder}/.git" for name in tracked for folder in disk.parents_of(name)}
        present = (name for name in names if os.path.lexists(f"{self.folder}/{name}"))
        return [name for name in present if not disk.obstacle_above(self.folder, name)]

    def _indexed_tree(self) -> str:
        """Empty if the index is damaged."""
        return self.git.line("write-tree", accept=(0, 128))

    def _unlock(self) -> None:
        """Only we use this index, and only under the worktree's lock."""
        disk.delete(self.index_file.with_name(f"{self.index_file.name}.lock"))

    def _start_from(self, content: str) -> None:
        """Entries that stay the same keep their dates, which spares reading their files."""
        try:
            self.git.run("read-tree", "--reset", content)
        except GitError:
            disk.delete(self.index_file)
            self.git.run("read-tree", content)

    def _refresh(self) -> None:
        self.git.run("update-index", "-q", "--ignore-submodules", "--refresh", accept=(0, 1))

    def _reset(self, commit: str, keep: Sequence[str]) -> None:
        if not self.index_file.exists():
            self._start_from(commit)
        self._refresh()
        self.git.run("read-tree", "--reset", "-u", "--no-sparse-checkout", commit)
        spared = ["--exclude=/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in keep]
        # An untracked .gitignore hides other files until it has gone.
        while b".gitignore" in self.git.run("clean", "-ffd", *spared):
            pass

    def _untracked(self, exclude: Sequence[str]) -> tuple[list[str], list[str]]:
        """The new files, with those in nested repositories, and the `.git` of each such repository."""
        entered: list[str] = []
        while True:
            names = index.untracked(self.git, exclude)
            nested = [name for name in names if name.endswith("/") and name not in entered]
            if not nested:
                index.drop(self.git, [folder + _PLACEHOLDER for folder in entered])
                return [name for name in names if name not in entered], [f"{folder}.git" for folder in entered]
            # Git walks into a repository once the index has an entry beneath it.
            nothing = index.Entry("100644", self.git.line("hash-object", "--stdin"))
            index.record_entries(self.git, {folder + _PLACEHOLDER: nothing for folder in nested})
            entered += nested

    def _submodule(self, name: str, commit: str) -> "Checkout | None":
        """None unless the user's own checkout of the submodule has the commit."""
        source = self.source / name
        if disk.obstacle_above(self.source, f"{name}/.git") or not (source / ".git").exists():
            return None
        try:
            if not find_commit(Program(source, source / ".git"), commit):
                return None
        except GitError:
            return None
        index_file = self.index_file.with_name(f"index-{short_digest(source)}")
        return Checkout(self.folder / name, source / ".git", index_file, source)

    def _edits_in_submodule(self, name: str, commit: str) -> Iterator[str]:
        if disk.obstacle_above(self.folder, name) or not disk.is_real_folder(self.folder / name):
            yield name
        elif (inner := self._submodule(name, commit)) and inner.index_file.exists():
            inner._unlock()
            inner._refresh()
            nested = index.layout(inner.git).submodules
            edits = [*index.touched(inner.git), *index.untracked(inner.git)]
            edits += (edit for pair in nested.items() for edit in inner._edits_in_submodule(*pair))
            yield from (f"{name}/{edit.rstrip('/')}" for edit in edits)
        else:
            yield from (f"{name}/{path.name}" for path in (self.folder / name).iterdir())
