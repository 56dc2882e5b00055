"""Merging a range of commits into the user's files, uncommitted."""

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.git import disk, index, placing
from desktop_app.workspace.git.commits import merge_trees, on_base
from desktop_app.workspace.git.index import SUBMODULE_MODE, Difference, Entry
from desktop_app.workspace.git.location import Location
from desktop_app.workspace.git.program import GitError, Program, exclusively, explaining, split_names
from desktop_app.workspace.git.registration import short_digest
from desktop_app.workspace.git.snapshots import current_files


@dataclass(frozen=True)
class Applied:
    files: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()


def apply(location: Location, base: str, tip: str, markers: bool) -> Applied:
    folder = location.private_dir / "applying" / short_digest(location.top)
    with explaining("apply the changes"), exclusively(folder / "lock"), current_files(location) as git:
        journal = _Journal(folder / "journal.json", base, tip)
        earlier = journal.read(git)
        placing.delete_drafts(git, earlier)
        sparse = _record_hidden_files(git, index.differences(git, base, tip).keys() | earlier.keys())
        present = git.line("write-tree")
        original = _without_earlier_attempt(git, present, earlier)
        sides = on_base(git, original, base), on_base(git, tip, base)
        result, conflicts = merge_trees(git, *sides, labels=("yours", "retinue"))
        pending = index.differences(git, present, result)
        blocked = _blocked(location.top, pending, sparse)
        conflicts = tuple(sorted({*conflicts, *blocked}))
        if conflicts and not markers:
            return Applied(conflicts=conflicts)
        if any(pending[name].new.exists for name in blocked):
            # What could not be written may be the new place of a file, which must then stay where it is.
            blocked |= _renamed_to(git, present, result, blocked)
        journal.write(original, result)
        placing.write(
            git, folder / "staging", {name: change for name, change in pending.items() if name not in blocked}
        )
        files = index.differences(git, original, result).keys() - blocked
        return Applied(tuple(sorted(files)), conflicts)


@dataclass(frozen=True)
class _Journal:
    """The trees before and after the latest attempt, so that another does not merge into its own output."""

    file: Path
    base: str
    tip: str

    def read(self, git: Program) -> dict[str, Difference]:
        with suppress(FileNotFoundError, ValueError, GitError):  # in time, git collects the trees as garbage
            base, tip, original, result = json.loads(self.file.read_bytes())
            if (base, tip) == (self.base, self.tip):
                return index.differences(git, original, result)
        return {}

    def write(self, original: str, result: str) -> None:
        disk.put(self.file, json.dumps([self.base, self.tip, original, result]).encode())


def _record_hidden_files(git: Program, names: Collection[str]) -> set[str]:
    """Make the index true for these paths, even where git is told to ignore them or to assume them unchanged.

    Returns the paths that a sparse checkout leaves off the disk.
    """
    tracked, sparse, unwatched = set(), set(), {}
    for line in split_names(git.run("ls-files", "-z", "--stage", "-v")):
        summary, _, name = line.partition("\t")
        tag, mode, object_id, _ = summary.split()
        tracked.add(name)
        if tag in "Ss" and not os.path.lexists(git.folder / name):
            sparse.add(name)
        elif tag != "H" and mode != SUBMODULE_MODE:
            unwatched[name] = Entry(mode, object_id)
    index.record_entries(git, unwatched)
    index.record_touched(git, list(unwatched))
    index.record_files(git, (name for name in names if name not in tracked and disk.is_file_or_link(git.folder, name)))
    return sparse


def _without_earlier_attempt(git: Program, present: str, earlier: Mapping[str, Difference]) -> str:
    """The user's tree, as if each file that the earlier attempt wrote or deleted had been left alone."""
    if not earlier:
        return present
    scratch = git.with_index(Path(git.variables["GIT_INDEX_FILE"]).with_name("original"))
    scratch.run("read-tree", present)
    index.record_entries(scratch, {name: change.new for name, change in earlier.items()})
    unfinished = index.differences(git, present, scratch.line("write-tree"))
    scratch.run("read-tree", present)
    index.record_entries(scratch, {name: change.old for name, change in earlier.items() if name not in unfinished})
    return scratch.line("write-tree")


def _blocked(top: Path, pending: Mapping[str, Difference], sparse: Collection[str]) -> set[str]:
    """The changes that would destroy something that the merge has not seen, or that files alone cannot express."""
    deleted = {name for name, change in pending.items() if not change.new.exists and change.old.mode != SUBMODULE_MODE}
    deleted_in_any_case = {name.casefold(): name for name in deleted}

    def is_blocked(name: str, change: Difference) -> bool:
        path = top / name
        if SUBMODULE_MODE in (change.old.mode, change.new.mode):
            return True
        if not change.new.exists:
            return name in sparse
        if obstacle := disk.obstacle_above(top, name):
            return obstacle not in deleted
        if disk.is_real_folder(path):
            inside = (inner for inner in path.rglob("*") if not disk.is_real_folder(inner))
            return any(inner.relative_to(top).as_posix() not in deleted for inner in inside)
        if change.old.exists or not os.path.lexists(path):
            return False
        other_spelling = deleted_in_any_case.get(name.casefold())
        return not (other_spelling and os.path.samestat(path.lstat(), (top / other_spelling).lstat()))

    return {name for name, change in pending.items() if is_blocked(name, change)}


def _renamed_to(git: Program, old: str, new: str, targets: Collection[str]) -> set[str]:
    fields = split_names(git.run("diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R", old, new))
    return {source for source, target in zip(fields[1::3], fields[2::3], strict=True) if target in targets}
