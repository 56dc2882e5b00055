"""A folder of files that an agent may have changed in any way, and our own index of it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from desktop_app.common.files import DRAFT_NAME
from desktop_app.workspace.git import by_products, submodules
from desktop_app.workspace.git.filters import Filters
from desktop_app.workspace.git.plumbing import disk, gc, index
from desktop_app.workspace.git.plumbing.commits import commit_tree, trees_of
from desktop_app.workspace.git.plumbing.index import SUBMODULE_MODE, Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, join_names, split_names
from desktop_app.workspace.git.worktrees.registration import short_digest

NESTED_REPOSITORY = "it is a nested repository's own folder"

_SETTINGS = {
    "core.sparseCheckout": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
}
_PLACEHOLDER = ".retinue-placeholder"
_SUBMODULE_INDEX = "index-"


@dataclass
class Recorded:
    tree: str
    changes: dict[str, Entry] = field(default_factory=dict)
    """How it differs from the parent's."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The paths that it cannot hold, each with the reason."""
    generated: set[str] = field(default_factory=set)
    """The by-products that were passed over."""


@dataclass(frozen=True)
class Checkout:
    """A worktree, or a submodule in one. `source` is the same folder in the user's checkout."""

    folder: Path
    index_file: Path
    source: Location
    written: frozenset[str] = frozenset()
    """The paths that a file tool wrote, which are never by-products."""

    @cached_property
    def filters(self) -> Filters:
        return Filters(self.source)

    @cached_property
    def git(self) -> Program:
        """Git for this folder. It uses the user's git directory, since an agent can change the worktree's own."""
        return self.listing_git.with_settings(self.filters.in_worktree)

    @cached_property
    def listing_git(self) -> Program:
        """Git without the filters' settings. Use it only to list names, which runs no filter."""
        return Program(self.folder, self.source.checkout_git_dir, _SETTINGS).with_index(self.index_file)

    def reset(self, commit: str, keep: Sequence[str], *, is_new: bool = False) -> None:
        """Make the files equal to the commit's, except for ignored ones, by-products and `keep`.

        Unless the folder `is_new`, a file that only has a new date is left as it is, since a build would notice.
        """
        self._unlock()
        if self.source.git.is_partial:
            index.fetch(self.source.git, index.entries(self.source.git, commit))
        try:
            self._reset(commit, keep, is_new=is_new)
        except GitError:
            disk.make_writable(self.folder)
            disk.delete(self.index_file)
            self._reset(commit, keep)
        linked, folders = index.layout_of(self.listing_git, commit)
        for name in self._git_folders_above(folders):
            disk.delete(self.folder / name)
        for name, inner_commit in linked.items():
            disk.make_folders(self.folder, name)
            inner_keep = _beneath(name, keep)
            if inner := self._submodule(name, inner_commit):
                disk.delete(inner.folder / ".git")
                inner.reset(inner_commit, inner_keep)
            elif not inner_keep and name not in keep:
                disk.delete(self.folder / name)
                (self.folder / name).mkdir()

    def add(self, files: Mapping[str, Entry]) -> set[str]:
        """Check out more files. Return those that are there already with other content, which stay as edits."""
        self._unlock()
        index.record_entries(self.git, files)
        absent = [name for name in files if not os.path.lexists(self.folder / name)]
        self.git.run("checkout-index", "--index", "-z", "--stdin", feed=join_names(absent))
        for name, entry in files.items():
            if entry.mode == SUBMODULE_MODE and (inner := self._submodule(name, entry.object_id)):
                inner.reset(entry.object_id, ())
        if present := files.keys() - absent:
            self._refresh()
            present &= set(index.touched(self.git))
        return present

    def record(self, parent_tree: str, message: str, exclude: Sequence[str]) -> Recorded:
        """Write the tree of the files, less the untracked ones under `exclude`. `message` is for submodules."""
        self._unlock()
        if self._indexed_tree() != parent_tree:
            self._start_from(parent_tree)
        git = self.git.with_settings(self.filters.storing)
        linked, folders = index.layout_of(git, parent_tree)
        touched = [name for name in index.touched(git) if not disk.is_within(name, linked)]
        index.record_touched(git, touched)
        above_submodules = {folder for name in linked for folder in disk.parents_of(name)}
        new_files, repositories, generated = self._untracked([*exclude, *linked])
        new_files = [name for name in new_files if not DRAFT_NAME.search(name)]
        refused = index.record_files(git, (name for name in new_files if name not in above_submodules))
        left_out = dict.fromkeys(refused, "git refuses its name")
        left_out |= dict.fromkeys(above_submodules.intersection(new_files), "a submodule belongs beneath it")
        left_out |= dict.fromkeys([*repositories, *self._git_folders_above(folders)], NESTED_REPOSITORY)
        for name, commit in linked.items():
            left_out |= self._record_submodule(name, commit, message, exclude, generated)
        tree = git.line("write-tree") if touched or new_files or repositories or linked else parent_tree
        changes = index.differences(git, parent_tree, tree) if tree != parent_tree else {}
        if lacking := self.filters.lacking(git, changes):
            index.record_entries(git, {path: changes.pop(path).old for path in lacking})
            tree = git.line("write-tree")
            for path, name in lacking.items():
                left_out[path] = f"it must go through the git filter {name}, which is not set up on this machine"
        return Recorded(tree, {name: change.new for name, change in changes.items()}, left_out, generated)

    def edits(self, exclude: Sequence[str]) -> Iterator[str]:
        """Yield the paths that have changed since the index was last written, less ignored and generated ones."""
        self._unlock()
        if touched := index.touched(self.git):  # some may only have new dates
            self._refresh()
            touched = index.touched(self.git)
        new, _ = self._work_and_by_products(exclude)
        if not (touched or new or any(self.index_file.parent.glob(f"{_SUBMODULE_INDEX}*"))):
            return
        linked = index.layout(self.listing_git).submodules
        yield from (name for name in touched if name not in linked)
        yield from (name.rstrip("/") for name in new if not disk.is_within(name, linked))
        for name, inner in self._present_submodules(linked):
            yield from (f"{name}/{path}" for path in inner.edits(_beneath(name, exclude)))

    def ignored(self) -> Iterator[str]:
        """Yield the ignored paths. A folder stands for all that is in it."""
        listing = self.listing_git.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        yield from (name.rstrip("/") for name in split_names(listing))
        if (self.folder / ".gitmodules").exists():
            for name, inner in self._present_submodules(index.layout(self.listing_git).submodules):
                yield from (f"{name}/{path}" for path in inner.ignored())

    def generated(self) -> Iterator[str]:
        """Yield the by-products that git does not ignore. A folder may also hold files that a file tool wrote."""
        yield from self._work_and_by_products(())[1]
        if (self.folder / ".gitmodules").exists():
            for name, inner in self._present_submodules(index.layout(self.listing_git).submodules):
                yield from (f"{name}/{path}" for path in inner.generated())

    def tracked(self, places: Sequence[str]) -> set[str]:
        """List the index's files that are under these paths."""
        if not places:
            return set()
        wanted = set(places)
        found = {name for name in index.names(self.listing_git) if disk.is_within(name, wanted)}
        for name, inner in self._present_submodules(index.layout(self.listing_git).submodules):
            inner_places = [""] if disk.is_within(name, places) else _beneath(name, places)
            found |= {f"{name}/{path}" for path in inner.tracked(inner_places)}
            found.discard(name)
        return found

    def _work_and_by_products(self, exclude: Sequence[str]) -> tuple[list[str], set[str]]:
        """Sort the untracked files into new work and the by-products that hold the rest."""
        names = index.untracked(self.listing_git, exclude)
        written = self.written | {f"{folder}/" for name in self.written for folder in disk.parents_of(name)}
        found = by_products.among(self.listing_git, (name for name in names if name not in written), self._of_project)
        return [name for name in names if name not in found], set(found.values())

    def _of_project(self) -> Iterable[str]:
        """List what the user tracks. One file that an agent wrote in `node_modules` must not bring in the rest."""
        starts = self.source.starts
        return index.entries(self.source.git, starts[-1].tracked) if starts else index.names(self.listing_git)

    def _git_folders_above(self, tracked: Iterable[str]) -> list[str]:
        """Find each `.git` that lies beside tracked files, which git itself never lists."""
        names = {f"{folder}/.git" for name in tracked for folder in disk.parents_of(name)}
        present = (name for name in names if os.path.lexists(f"{self.folder}/{name}"))
        return [name for name in present if not disk.obstacle_above(self.folder, name)]

    def _indexed_tree(self) -> str:
        """Write the index as a tree. Return "" if the index is damaged."""
        return self.git.line("write-tree", accept=(0, 128))

    def _unlock(self) -> None:
        """Delete a leftover index lock. That is safe, since only we use this index, under the worktree's lock."""
        disk.delete(self.index_file.with_name(f"{self.index_file.name}.lock"))

    def _start_from(self, content: str) -> None:
        """Load a tree into the index. Entries that stay the same keep their dates, which spares reading their files."""
        try:
            self.git.run("read-tree", "--reset", content)
        except GitError:
            disk.delete(self.index_file)
            self.git.run("read-tree", content)

    def _refresh(self) -> None:
        self.git.run("update-index", "-q", "--ignore-submodules", "--refresh", accept=(0, 1))

    def _reset(self, commit: str, keep: Sequence[str], *, is_new: bool = False) -> None:
        if not is_new:
            if not self.index_file.exists():
                self._start_from(commit)
            self._refresh()
        self.git.run("read-tree", "--reset", "-u", "--no-sparse-checkout", commit)
        while True:
            generated = () if is_new else self._work_and_by_products(keep)[1]
            spared = ["--exclude=/" + re.sub(r"([\\*?\[ ])", r"\\\1", name) for name in (*keep, *generated)]
            removed = self.git.run("clean", "-ffd", *spared)
            # An untracked .gitignore hides other files until it has gone, and a manifest makes a by-product of some.
            if b".gitignore" not in removed and not (removed and generated):
                return

    def _untracked(self, exclude: Sequence[str]) -> tuple[list[str], list[str], set[str]]:
        """List the new files, with those in nested repositories; the `.git` of each of those; and the by-products."""
        entered: list[str] = []
        while True:
            names, generated = self._work_and_by_products(exclude)
            nested = [name for name in names if name.endswith("/") and name not in entered]
            if not nested:
                index.drop(self.git, [folder + _PLACEHOLDER for folder in entered])
                new_files = [name for name in names if name not in entered]
                return new_files, [f"{folder}.git" for folder in entered], generated
            # Git walks into a repository once the index has an entry beneath it.
            nothing = Entry("100644", self.git.line("hash-object", "--stdin"))
            index.record_entries(self.git, {folder + _PLACEHOLDER: nothing for folder in nested})
            entered += nested

    def _submodule(self, name: str, commit: str) -> "Checkout | None":
        """Give a submodule's checkout, if the user's own has the commit."""
        source = submodules.having(self.source, name, commit)
        if source is None:
            return None
        index_file = self.index_file.with_name(_SUBMODULE_INDEX + short_digest(source.top))
        return Checkout(self.folder / name, index_file, source, frozenset(_beneath(name, self.written)))

    def _present_submodules(self, linked: Mapping[str, str]) -> Iterator[tuple[str, "Checkout"]]:
        for name, commit in linked.items():
            if not disk.obstacle_above(self.folder, name) and disk.is_real_folder(self.folder / name):
                inner = self._submodule(name, commit)
                if inner and inner.index_file.exists():
                    yield name, inner

    def _record_submodule(
        self, name: str, commit: str, message: str, exclude: Sequence[str], generated: set[str]
    ) -> dict[str, str]:
        """Commit a submodule's edits in its own repository, and point the index at that.

        Return what is left out, and add its by-products to `generated`.
        """
        if disk.obstacle_above(self.folder, f"{name}/"):
            return {name: "a submodule belongs there"}
        (self.folder / name).mkdir(parents=True, exist_ok=True)
        inner = self._submodule(name, commit)
        if inner is None or not inner.index_file.exists():
            paths = (f"{name}/{path.name}" for path in (self.folder / name).iterdir())
            reason = f"the submodule {name} is not checked out on this machine"
            return {path: reason for path in paths if not disk.is_within(path, exclude)}
        with gc.paused(inner.source):
            (tree,) = trees_of(inner.git, commit)
            recorded = inner.record(tree, message, _beneath(name, exclude))
            generated.update(f"{name}/{path}" for path in recorded.generated)
            if recorded.changes:
                edited = submodules.keep(inner.source, commit_tree(inner.source.git, recorded.tree, [commit], message))
                index.record_entries(self.git, {name: Entry(SUBMODULE_MODE, edited)})
        return {f"{name}/{path}": reason for path, reason in recorded.left_out.items()}


def _beneath(folder: str, paths: Iterable[str]) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")]
