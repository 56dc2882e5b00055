"""Records a folder that is not a repository, in a git directory of Retinue's own, so that a run can be taken back.

A run's changes lie between two commits, `before` and `after`. While its agents are at work there is no `after`. Each
time that they start again, what a person did meanwhile is moved into `before`, so it never passes for the run's.
"""

import json
import math
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.git import by_products
from desktop_app.workspace.git.merge import applying, merging
from desktop_app.workspace.git.plumbing import commits, disk, index, references
from desktop_app.workspace.git.plumbing.program import GitError, Program, exclusively, explaining
from desktop_app.workspace.git.repository import Repository
from desktop_app.workspace.git.worktrees.registration import short_digest

MOST_FILES = 50_000
MOST_BYTES = 10**9
_AS_THEY_ARE = b"* -text -filter -ident -working-tree-encoding !eol !merge !diff\n"


class UnrecordableError(GitError):
    pass


def obstacle_to_recording(folder: Path, skipped: Collection[Path]) -> str | None:
    """Say why a folder cannot be recorded, if it cannot. This stops counting at the limits."""
    if shutil.which("git") is None:
        return "Recording it needs git, which is not installed."
    size = 0
    for count, (_, status) in enumerate(_files(folder, skipped), 1):
        size += status.st_size
        if count > MOST_FILES:
            return f"It is too large to record, with over {MOST_FILES:,} files."
        if size > MOST_BYTES:
            return f"It is too large to record, with over {MOST_BYTES / 10**9:g} GB."
    return None


def _files(folder: Path, skipped: Collection[Path]) -> Iterator[tuple[str, os.stat_result]]:
    """Yield the files to record. Tools make their by-products again, and those would be most of the folder."""
    for paths, _ in _walk(folder, skipped):
        for path, status in _statuses(paths):
            if stat.S_ISLNK(status.st_mode) or (stat.S_ISREG(status.st_mode) and os.access(path, os.R_OK)):
                yield path.relative_to(folder).as_posix(), status


def _generated(folder: Path, skipped: Collection[Path]) -> Iterator[Path]:
    return (path for _, generated in _walk(folder, skipped) for path in generated)


def _walk(top: Path, skipped: Collection[Path]) -> Iterator[tuple[list[Path], list[Path]]]:
    """Yield each folder's entries, and apart from them its by-products, which are not entered."""
    for parent, folders, files in os.walk(top):
        inner, others = ([Path(parent, name) for name in names if name != ".git"] for names in (folders, files))
        inner = [path for path in inner if path not in skipped]
        generated = [path for path in inner if by_products.is_generated_folder(top, path.relative_to(top).as_posix())]
        kept = [path for path in inner if path not in generated]
        folders[:] = [path.name for path in kept]
        yield [*kept, *(path for path in others if path not in skipped)], generated


def _statuses(paths: Iterable[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    for path in paths:
        with suppress(OSError):  # it has just gone
            yield path, path.lstat()


@dataclass(frozen=True)
class Recording:
    """One run's record of a folder. Runs in the same folder share a git directory, and so its content."""

    folder: Path
    store: Path
    run_id: str
    skipped: Collection[Path] = ()

    @property
    def repository(self) -> Repository:
        git_dir = self.store / short_digest(self.folder)
        return Repository(self.folder, git_dir, "", git_dir, branch_id=self.run_id)

    def begin(self, last_write: float) -> None:
        """Note the files as they are before agents change them. See `end` for `last_write`."""
        self.end(last_write)  # of a time that a crash cut short
        with self._locked():
            before, after = self._ends()
            if before is None and (obstacle := obstacle_to_recording(self.folder, self.skipped)):
                raise UnrecordableError(obstacle)
            present = self._snapshot()
            if before and after:
                present = self._less_the_run(present, before, after)
            disk.put(self._by_products, json.dumps(self._dates_of_by_products()).encode())
            references.pin(self.repository, {"before": present}, dropped=["after"])

    def end(self, last_write: float = math.inf) -> None:
        """Note the files as agents have left them. A file that is newer than their `last_write` is a person's."""
        if self.repository.git_dir.is_dir():
            with self._locked():
                before, after = self._ends()
                if before and not after:
                    self.repository.pin({"after": self._snapshot_until(last_write, before)})

    def span(self, last_write: float) -> tuple[str, str] | None:
        """Give the commits between which the run's changes lie, if the folder was recorded."""
        if not self.repository.git_dir.is_dir():
            return None
        with self._locked():
            before, after = self._ends()
            return (before, after or self._snapshot_until(last_write, before)) if before else None

    def snapshot(self) -> str | None:
        """Commit the files as they are, and keep that with the record. Return None if there is no record."""
        if not self.repository.git_dir.is_dir():
            return None
        with self._locked():
            if self._ends()[0] is None:
                return None
            commit = self._snapshot()
            self.repository.pin({f"snapshots/{commit}": commit})
            return commit

    def generated(self) -> set[str]:
        """List the by-products that were made, removed or added to since `begin`. The record does not hold them."""
        if not self._by_products.exists():
            return set()
        with self._locked():
            return {name for name, _ in self._noted_by_products().items() ^ self._dates_of_by_products().items()}

    def note_written(self, file: Path) -> None:
        """Record a file that a file tool is about to write, even inside a by-product. `file` is resolved."""
        top = self.folder.resolve()
        name = file.relative_to(top).as_posix()
        if not self._attributes.exists():
            return
        git = self.repository.git
        with self._locked():
            if name in disk.noted_names(self._written):
                return
            noted = self._noted_by_products()
            is_passed_over = any(
                folder in noted or by_products.is_generated_folder(top, folder) for folder in disk.parents_of(name)
            )
            before = self._ends()[0] if is_passed_over and file.is_file() else None
            if before:  # or Discard would take it for a new file
                with index.scratch(git, before) as earlier:
                    if name not in index.names(earlier):
                        index.record_files(earlier, [name])
                        self.repository.pin({"before": commits.on_base(git, index.write_tree(earlier), None)})
            disk.note_name(self._written, name)

    def reversal(self) -> tuple[str, str]:
        """Give commits of the files as they are, and as they would be without the run. It must have ended."""
        with self._locked():
            before, after = self._ends()
            assert before and after
            present = self._snapshot()
            return present, self._less_the_run(present, before, after)

    def forget(self) -> None:
        """Delete the record, and the folder's content too unless another run's record has it."""
        repository = self.repository
        if not repository.git_dir.is_dir():
            return
        with self._locked():
            # The folder itself may be gone.
            stored = Repository(repository.git_dir, repository.git_dir, "", repository.git_dir, branch_id=self.run_id)
            stored.delete_refs(stored.refs(stored.pin_prefix))
            applying.delete_backups(stored)
            for note in (self._written, self._by_products):
                note.unlink(missing_ok=True)
            if stored.refs("refs/"):
                disk.delete(stored.git_dir / "index")
                stored.git.run("prune", "--expire=now")
            else:
                disk.delete(stored.git_dir)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with explaining(f"record {self.folder}"), exclusively(self.repository.git_dir.with_suffix(".lock")):
            yield

    def _ends(self) -> tuple[str | None, str | None]:
        if not self._attributes.exists():
            return None, None
        repository = self.repository
        return repository.tip(f"{repository.pin_prefix}before"), repository.tip(f"{repository.pin_prefix}after")

    @property
    def _attributes(self) -> Path:
        """The attributes file. It is written last, so it also shows that the git directory is whole."""
        return self.repository.git_dir / "info" / "attributes"

    @property
    def _written(self) -> Path:
        return self.repository.git_dir / f"written-{self.run_id}"

    @property
    def _by_products(self) -> Path:
        return self.repository.git_dir / f"by-products-{self.run_id}.json"

    def _noted_by_products(self) -> dict[str, int]:
        return dict(json.loads(self._by_products.read_bytes())) if self._by_products.exists() else {}

    def _dates_of_by_products(self) -> dict[str, int]:
        noted = [self.folder / name for name in self._noted_by_products()]
        found = _statuses([*noted, *_generated(self.folder, {*self.skipped, *noted})])
        return {path.relative_to(self.folder).as_posix(): status.st_mtime_ns for path, status in found}

    def _present(self) -> Iterator[tuple[str, os.stat_result]]:
        """Yield the files. A by-product stays one when its manifest goes, or its files would pass for the run's."""
        return _files(self.folder, {*self.skipped, *(self.folder / name for name in self._noted_by_products())})

    def _names(self) -> set[str]:
        """List the files to record. One that is recorded or was written stays, if its folder is now a by-product."""
        names = {name for name, _ in self._present()}
        before = self._ends()[0]
        known = disk.noted_names(self._written).union(index.entries(self.repository.git, before) if before else ())
        passed_over = (name for name in known - names if disk.is_file_or_link(self.folder, name))
        return names.union(name for name in passed_over if os.access(self.folder / name, os.R_OK))

    def _less_the_run(self, present: str, before: str, after: str) -> str:
        return commits.on_base(self.repository.git, merging.reverted(self.repository, present, before, after), None)

    def _snapshot(self) -> str:
        git_dir = self.repository.git_dir
        git = self.repository.git
        if not self._attributes.exists():
            git_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            Program(git_dir).run("init", "--quiet", "--bare", "--template=")
            self._attributes.parent.mkdir(exist_ok=True)
            disk.put(self._attributes, _AS_THEY_ARE)
        names = self._names()
        disk.delete(git_dir / "index.lock")
        if not names:
            disk.delete(git_dir / "index")
        elif (git_dir / "index").exists():
            index.drop(git, sorted(set(index.names(git)).difference(names)))
        index.record_files(git, names)
        return commits.on_base(git, index.write_tree(git), None)

    def _snapshot_until(self, last_write: float, before: str) -> str:
        git = self.repository.git
        present = self._snapshot()
        if last_write == math.inf:
            return present
        later = {name for name, status in self._present() if status.st_mtime > last_write}
        earlier = {
            name: change.old for name, change in index.differences(git, before, present).items() if name in later
        }
        return commits.on_base(git, index.edited_tree(git, present, earlier), None)
