"""Merges a range of commits into the user's files, uncommitted."""

import json
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from desktop_app.workspace.git import snapshots, submodules, untracked
from desktop_app.workspace.git.merge import file_writer
from desktop_app.workspace.git.merge.merging import merge_contents
from desktop_app.workspace.git.plumbing import commits, disk, gc, index, references
from desktop_app.workspace.git.plumbing.index import SUBMODULE_MODE, Difference, Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, exclusively, explaining, split_names
from desktop_app.workspace.git.worktrees import cone
from desktop_app.workspace.git.worktrees.registration import short_digest


@dataclass(frozen=True)
class Receipt:
    """The files that an apply changed, as two commits. Their parents are the base and the tip that were applied."""

    before: str
    after: str


@dataclass(frozen=True)
class Applied:
    files: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    unheld: tuple[str, ...] = ()
    """Files that it would have deleted, and that git does not hold. If there are any, nothing was changed."""
    receipt: Receipt | None = field(default=None, compare=False)
    """Set once the files have been written."""


def apply(location: Location, base: str, tip: str, *, markers: bool, may_delete: bool, start: str | None) -> Applied:
    """Merge base..tip into the user's files, and keep a copy of each file that this replaces or deletes."""
    return _apply(location, base, tip, markers, None if may_delete else start or base, None)


def take_back(location: Location, receipt: Receipt, *, markers: bool) -> Applied:
    """Merge the reverse of an apply into the user's files. One that was not edited since gets its very bytes back."""
    originals = backup_folder(location, receipt)
    taken = _apply(replace(location, starts=()), receipt.after, receipt.before, markers, None, originals)
    if taken.receipt and not taken.conflicts:
        disk.delete(originals)
    return taken


def backup_folder(location: Location, receipt: Receipt) -> Path:
    return location.private_dir / "replaced" / location.branch_id / receipt.before


def delete_backups(location: Location) -> None:
    disk.delete(location.private_dir / "replaced" / location.branch_id)


def _apply(
    location: Location, base: str, tip: str, markers: bool, held_since: str | None, originals: Path | None
) -> Applied:
    """Merge base..tip into the user's files.

    With `held_since`, the branch's start, nothing is changed if a file that git does not hold would be deleted.
    """
    with explaining("apply the changes"), ExitStack() as stack:
        plan = _Plan(stack, location, base, tip, held_since)
        conflicts = tuple(sorted(part.prefix + name for part in plan.parts() for name in part.conflicts))
        if conflicts and not markers:
            return Applied(conflicts=conflicts)
        if unheld := sorted(part.prefix + name for part in plan.parts() for name in part.unheld()):
            return Applied(unheld=tuple(unheld))
        receipt = plan.receipt()
        for part in plan.parts():
            part.write(backup_folder(location, receipt), originals)
        files = sorted(part.prefix + name for part in plan.parts() for name in part.changed)
        return Applied(tuple(files), conflicts, receipt=receipt)


class _Plan:
    """What an apply will do to one repository's files. Each submodule with edits has a plan of its own."""

    def __init__(
        self, stack: ExitStack, location: Location, base: str, tip: str, held_since: str | None, prefix: str = ""
    ) -> None:
        self.prefix = prefix
        self._location = location
        self._base = base
        self._tip = tip
        self._held_since = held_since
        self._folder = location.private_dir / "applying" / short_digest(location.top)
        stack.enter_context(exclusively(self._folder / "lock"))
        stack.enter_context(gc.paused(location))
        self._git = git = stack.enter_context(snapshots.tracked_files(location))
        index.record_files(git, snapshots.untracked_files(location, git))

        self._old, new = untracked.aligned(location, base, tip)
        self._wanted = index.differences(git, self._old, new)
        self._inner: dict[str, _Plan] = {}
        for name, change in self._wanted.items():
            ends = change.old.object_id, change.new.object_id
            if change.is_within_submodule and (inner := submodules.having(location, name, *ends)):
                self._inner[name] = _Plan(stack, inner, *ends, held_since and ends[0], f"{prefix}{name}/")
        if self._inner:
            new = index.edited_tree(git, new, {name: self._wanted[name].old for name in self._inner})
        self._merge(new)

    def parts(self) -> Iterator["_Plan"]:
        yield self
        for inner in self._inner.values():
            yield from inner.parts()

    def unheld(self) -> list[str]:
        """List the files to be deleted whose content is not committed, staged, moved, or from an earlier apply."""
        deleted = {name: change.old for name, change in self._pending.items() if not change.new.exists}
        if self._held_since is None or not deleted:
            return []
        git = self._location.git
        held = {change.new.object_id for change in self._pending.values()}
        held |= {line.split()[1] for line in split_names(git.run("ls-files", "-z", "--stage"))}
        held |= {change.new.object_id for change in index.differences(git, self._held_since, self._base).values()}
        if commits.find_commit(git, "HEAD"):
            held |= {entry.object_id for entry in index.entries(git, "HEAD").values()}
        return [name for name, entry in deleted.items() if entry.object_id not in held]

    def receipt(self) -> Receipt:
        before = {name: change.old for name, change in self.changed.items()}
        after = {name: change.new for name, change in self.changed.items()}
        for name, inner in self._inner.items():
            inner_receipt = inner.receipt()
            before[name] = Entry(SUBMODULE_MODE, inner_receipt.before)
            after[name] = Entry(SUBMODULE_MODE, inner_receipt.after)
        git = self._location.git
        receipt = Receipt(
            commits.on_base(git, index.edited_tree(git, self._old, before), self._base),
            commits.on_base(git, index.edited_tree(git, self._old, after), self._tip),
        )
        references.pin(self._location, {f"applied/{commit}": commit for commit in (receipt.before, receipt.after)})
        return receipt

    def write(self, backups: Path, originals: Path | None) -> None:
        for name in self._pending:
            if disk.is_file_or_link(self._location.top, name):
                disk.copy_into(self._location.top, backups / self.prefix, name)
        exact = {
            name: originals / self.prefix / name
            for name, change in self._pending.items()
            if originals
            and name in self._wanted
            and change.new == self._wanted[name].new
            and disk.is_file_or_link(originals, self.prefix + name)
        }
        self._journal.write(self._original, self._result)
        file_writer.write(self._git, self._folder / "staging", self._pending, exact)
        self._stage_outside_the_cone()

    def _stage_outside_the_cone(self) -> None:
        """Delete in the user's index the files that a sparse checkout has nowhere else, or put them back."""
        git = self._location.git.with_settings({"index.sparse": None, "core.splitIndex": None})
        index.drop(
            git, [name for name, change in self._pending.items() if name in self._sparse and not change.new.exists]
        )
        made = {name for name, change in self._pending.items() if not change.old.exists}
        if made and cone.is_sparse(self._location) and commits.find_commit(git, "HEAD"):
            committed = index.entries(git, "HEAD")
            index.record_entries(
                git, {name: committed[name] for name in (made & committed.keys()) - {*index.names(git)}}
            )

    def _merge(self, new: str) -> None:
        git = self._git
        self._journal = _Journal(self._folder / "journal.json", self._base, self._tip)
        earlier = self._journal.read(git)
        file_writer.delete_drafts(git, earlier)
        self._sparse = _record_hidden_files(git, (self._wanted.keys() - self._inner.keys()) | earlier.keys())
        present = index.write_tree(git)
        self._original = _without_earlier_attempt(git, present, earlier)
        self._result, conflicts = merge_contents(
            self._location, self._original, new, base=self._old, labels=("yours", "retinue")
        )
        pending = index.differences(git, present, self._result)
        blocked = _blocked(self._location.top, pending)
        self.conflicts = {*conflicts, *blocked}
        if any(pending[name].new.exists for name in blocked):
            # What could not be written may be the new place of a file, which must then stay where it is.
            blocked |= _renamed_to(git, present, self._result, blocked)
        self._pending = {name: change for name, change in pending.items() if name not in blocked}
        changed = index.differences(git, self._original, self._result)
        self.changed = {name: change for name, change in changed.items() if name not in blocked}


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
    tracked = set()
    sparse = set()
    unwatched = {}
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
    """Write the user's tree as if each file that the earlier attempt wrote or deleted had been left alone."""
    if not earlier:
        return present
    scratch = git.with_index(Path(git.variables["GIT_INDEX_FILE"]).with_name("original"))
    index.load(scratch, present)
    index.record_entries(scratch, {name: change.new for name, change in earlier.items()})
    unfinished = index.differences(git, present, index.write_tree(scratch))
    index.load(scratch, present)
    index.record_entries(scratch, {name: change.old for name, change in earlier.items() if name not in unfinished})
    return index.write_tree(scratch)


def _blocked(top: Path, pending: Mapping[str, Difference]) -> set[str]:
    """Find the changes that would destroy something that the merge has not seen, or that files alone cannot express."""
    deleted = {name for name, change in pending.items() if not change.new.exists and change.old.mode != SUBMODULE_MODE}
    deleted_in_any_case = {name.casefold(): name for name in deleted}

    def is_blocked(name: str, change: Difference) -> bool:
        path = top / name
        if SUBMODULE_MODE in (change.old.mode, change.new.mode):
            return True
        if not change.new.exists:
            return False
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
