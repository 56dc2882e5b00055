"""An agent's own copy of the repository's files."""

import json
import os
import shutil
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from desktop_app.workspace import trash
from desktop_app.workspace.git import by_products, untracked
from desktop_app.workspace.git.plumbing import disk, gc, index
from desktop_app.workspace.git.plumbing.commits import commit_id, commit_tree
from desktop_app.workspace.git.plumbing.program import GitError, exclusively, explaining, join_names
from desktop_app.workspace.git.repository import Repository
from desktop_app.workspace.git.worktrees import cone, spares
from desktop_app.workspace.git.worktrees.checkouts import Checkout
from desktop_app.workspace.git.worktrees.ignored import IgnoredFiles
from desktop_app.workspace.git.worktrees.outputs import Outputs
from desktop_app.workspace.git.worktrees.registration import Registration

_COMPLETE = "complete"
_LEFT_OUT = "left-out.json"
_GENERATED = "generated"
_HIDDEN = "hidden.json"
_UNSEEN = "unseen"
_WRITTEN = "written"  # by file tools, since its latest checkout
_NEW = "new"  # until its first checkout has ended; it holds the conversion of the spare that gave it its files
_CLEAN_INDEX = "clean-index"  # as that checkout left it, and with its date
_CONVERSION = "conversion"
_MOST_BY_HAND = 100  # files in a by-product that may have been made by hand


@dataclass(frozen=True)
class Worktree:
    """A git worktree with a detached HEAD. Only its files count, not what an agent did to its HEAD or index.

    `copied` is always the paths that are copied into it, relative to `folder`.
    """

    repository: Repository
    path: Path
    rescue_folder: Path | None = None
    """Gets a copy of any file that is about to be deleted, and that no commit could hold."""

    @property
    def folder(self) -> Path:
        return self.path / self.repository.prefix

    @property
    def git_dir(self) -> Path:
        """Its entry in the repository, with the HEAD and index that an agent is shown."""
        return self._entry.git_dir

    def is_complete(self) -> bool:
        """Tell whether its latest `check_out` ran to the end, and its folder is still the one that this made."""
        entry = self._entry
        return (entry.private_dir / _COMPLETE).exists() and disk.is_real_folder(entry.path) and entry.is_pointed_at()

    def check_out(self, commit: str, copied: Sequence[str] = (), *, rescue: bool = False) -> None:
        """Create it, or make it equal to the commit. Of its untracked files, ignored, generated and `copied` ones stay.

        With `rescue`, every edit that this undoes is first copied to the rescue folder.
        """
        with self._working("prepare a worktree"):
            self._entry.refuse_foreign_folder()
            self._rescue(copied, everything=rescue)
            self._check_out(commit, copied)
            (self._entry.private_dir / _WRITTEN).unlink(missing_ok=True)
            (self._entry.private_dir / _COMPLETE).touch()

    def rebuild(self, commit: str) -> None:
        """Make it again after its folder was deleted or replaced. Files that are in the folder now count as edits."""
        entry = self._entry
        remains = entry.path.with_name(f"{entry.path.name}.remains")
        with self._working("rebuild a worktree"):
            (entry.private_dir / _COMPLETE).unlink(missing_ok=True)
            if disk.is_real_folder(entry.path) and not remains.exists():
                entry.path.rename(remains)
            disk.delete(entry.path)
            for note in list(entry.private_dir.glob("*")):
                if note.name != _WRITTEN:
                    disk.delete(note)
            self._check_out(commit, ())
            for path in remains.iterdir() if remains.exists() else ():
                if path.name != ".git":
                    disk.copy_into(remains, entry.path, path.name)
                elif disk.is_real_folder(path):
                    self._copy_to_rescue(remains, [path.name])
            if remains.exists():  # in one move, so that a half-deleted copy is never taken for the whole
                spent = remains.with_suffix(".spent")
                disk.delete(spent)
                disk.delete(remains.rename(spent))
            (entry.private_dir / _COMPLETE).touch()

    def commit(self, parent: str, message: str, copied: Sequence[str] = (), *, move_head: bool = True) -> str:
        """Commit its files on `parent`, or return `parent` if they are the same. No branch moves."""
        entry = self._entry
        git = self.repository.git
        parent = commit_id(git, parent)
        with self._working("commit a worktree's files"):
            if not self.is_complete():  # its missing files would pass for deletions
                raise GitError(f"The worktree {self.path} is gone or half made, so it has nothing to commit.")
            parent_tree, users_files = untracked.beside(self.repository, parent)
            checkout = self._checkout()
            hidden = self._hidden()
            hidden = self._reveal(hidden, hidden.fetched_as_touched(git, entry.path))
            outputs = self.outputs.names()
            recorded = checkout.record(
                cone.narrowed(git, parent_tree, hidden), message, [*self._from_top(copied), *outputs]
            )
            for name in outputs & users_files & recorded.changes.keys():
                del recorded.changes[name]
                index.drop(checkout.git, [name])  # so that it is an edit again once the person adds it
                recorded.left_out[name] = "it is an untracked file of yours, and a command changed it"
            for name in list(filter(hidden.is_folder, recorded.changes)):
                del recorded.changes[name]
                recorded.left_out[name] = "a folder outside the sparse checkout has that name"
            commit = parent
            if recorded.changes:
                is_whole = not users_files and not hidden.files
                tree = recorded.tree if is_whole else index.edited_tree(git, parent, recorded.changes)
                message = untracked.message_claiming(message, users_files & recorded.changes.keys())
                commit = commit_tree(git, tree, [parent], message)
            disk.put(entry.private_dir / _LEFT_OUT, json.dumps(recorded.left_out).encode())
            disk.put(entry.private_dir / _GENERATED, join_names(sorted(recorded.generated)))
            if move_head:
                entry.repair(commit)
                entry.show(commit, checkout.index_file, users_files - recorded.changes.keys(), hidden.files)
            return commit

    def is_sparse(self) -> bool:
        return (self._entry.private_dir / _HIDDEN).exists()

    def missing(self) -> list[str]:
        """List the outermost paths of the workspace that it leaves out, as the user's sparse checkout does."""
        inside = f"{self.repository.prefix}/".lstrip("/")
        names = self._hidden().outermost(self.path)
        return [name.removeprefix(inside) for name in names if name.startswith(inside)]

    def widen(self, paths: Collection[str]) -> None:
        """Check out what it leaves out of these paths, which are relative to `path`, and of the folders around them."""
        hidden = self._hidden()
        paths = [path for path in paths if hidden.needed_for([path])]
        if not paths:
            return
        with self._working("widen a worktree"):
            if self.is_complete():
                hidden = self._hidden()
                self._reveal(hidden, hidden.fetched_for(self.repository.git, paths))
                cone.note_widening(self.repository, paths)

    def unseen(self) -> frozenset[str]:
        """List the files that were written while it still left them out, and so replaced unread."""
        return disk.noted_names(self._entry.private_dir / _UNSEEN)

    def forget_unseen(self) -> None:
        (self._entry.private_dir / _UNSEEN).unlink(missing_ok=True)

    def left_out(self) -> dict[str, str]:
        """List what the latest `commit` could not hold, relative to `path`, each with the reason."""
        try:
            return dict(json.loads((self._entry.private_dir / _LEFT_OUT).read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def generated(self) -> frozenset[str]:
        """List the by-products that the latest `commit` passed over, relative to `path`."""
        return disk.noted_names(self._entry.private_dir / _GENERATED)

    def note_written(self, file: Path) -> None:
        """Note that a file tool writes this file, so that it is committed whatever its name. `file` is resolved."""
        entry = self._entry
        if file.is_relative_to(entry.path) and entry.exists():
            with explaining("note a written file"):
                disk.note_name(entry.private_dir / _WRITTEN, file.relative_to(entry.path).as_posix())

    def rescue_left_out(self) -> None:
        """Copy what the latest `commit` could not hold to the rescue folder."""
        with self._working("keep a worktree's files"):
            self._rescue((), everything=False)

    def has_edits(self, copied: Sequence[str] = ()) -> bool:
        """Tell whether a file has changed since the latest `check_out` or `commit`."""
        with explaining("read a worktree's files"), exclusively(self._entry.lock):
            self.outputs.note(lambda: self._checkout().edits(self._from_top(copied)))
            return any(self._checkout().edits([*self._from_top(copied), *self.outputs.names()]))

    @cached_property
    def outputs(self) -> Outputs:
        return Outputs(self._entry)

    def equals(self, commit: str, copied: Sequence[str] = ()) -> bool:
        """Tell whether its files are those that `check_out` gives for this commit."""
        with self._working("read a worktree's files"):
            tree, _ = untracked.beside(self.repository, commit)
            tree = cone.narrowed(self.repository.git, tree, self._hidden())
            is_checked_out = self._checkout().git.line("write-tree") == tree
        return is_checked_out and not self.has_edits(copied)

    def tracked(self, paths: Sequence[str]) -> set[Path]:
        """List the tracked files under these paths."""
        return {self.path / name for name in self._checkout().tracked(self._from_top(paths))}

    def ignored(self, copied: Sequence[str] = ()) -> IgnoredFiles:
        return IgnoredFiles(self._checkout(), self._entry.private_dir / "provided.json", self._from_top(copied))

    def remove(self, copied: Sequence[str] = (), *, rescue: bool = False) -> None:
        """Take it out of the repository. Its files become a spare, or else are deleted in the background.

        With `rescue` a person has had the folder, so their edits are copied, and it is not used again.
        """
        entry = self._entry
        with explaining("remove a worktree"):
            spares.release(entry.path)
            if not self.repository.git_dir.is_dir():
                if entry.is_pointed_at():
                    trash.put([entry.path])
                return
            with exclusively(entry.lock):
                entry.refuse_foreign_folder()
                self._rescue(copied, everything=rescue)
                clean_index = entry.private_dir / _CLEAN_INDEX
                is_reusable = not rescue and self.is_complete() and clean_index.exists()
                (entry.private_dir / _COMPLETE).unlink(missing_ok=True)
                if is_reusable:
                    with suppress(OSError, GitError):  # then it is only deleted
                        conversion = (entry.private_dir / _CONVERSION).read_text()
                        spares.keep(entry.path, clean_index, conversion, self.repository)
                    spares.release(entry.path)
                trash.put([entry.path])
                entry.forget()

    @cached_property
    def _entry(self) -> Registration:
        return Registration(self.repository, self.path)

    @contextmanager
    def _working(self, action: str) -> Iterator[None]:
        with explaining(action), exclusively(self._entry.lock), gc.paused(self.repository):
            yield

    def _checkout(self) -> Checkout:
        entry = self._entry
        written = disk.noted_names(entry.private_dir / _WRITTEN)
        return Checkout(entry.path, entry.private_dir / "index", self.repository, written)

    def _hidden(self) -> cone.Hidden:
        return cone.read(self._entry.private_dir / _HIDDEN)

    def _reveal(self, hidden: cone.Hidden, names: Collection[str]) -> cone.Hidden:
        """Check out some of the hidden files, and return the rest. They are noted last, or they might look deleted."""
        entry = self._entry
        files = {name: hidden.files[name] for name in names if not disk.obstacle_above(entry.path, name)}
        if not files:
            return hidden
        for name in self._checkout().add(files):
            disk.note_name(entry.private_dir / _UNSEEN, name)
        entry.show_also(files)
        rest = hidden.without(files)
        rest.write(entry.private_dir / _HIDDEN)
        return rest

    def _check_out(self, commit: str, copied: Sequence[str]) -> None:
        entry = self._entry
        kept = [*self._from_top(copied), *self.outputs.outermost()]
        commit = commit_id(self.repository.git, commit)
        tree, users_files = untracked.beside(self.repository, commit)
        hidden = cone.of_the_run(self.repository, tree)
        tree = cone.narrowed(self.repository.git, tree, hidden)
        for note in (_COMPLETE, _LEFT_OUT, _GENERATED, _UNSEEN):
            (entry.private_dir / note).unlink(missing_ok=True)
        checkout = self._checkout()
        if not os.path.lexists(entry.path):
            self._start_from_spare(checkout)
        entry.repair(commit)
        is_new = (entry.private_dir / _NEW).exists()
        checkout.reset(tree, kept, is_new=is_new)
        if is_new:
            self._finish_new(checkout, commit, tree)
        if obstacle := disk.obstacle_above(entry.path, f"{self.repository.prefix}/"):
            raise GitError(f"The workspace cannot be made in this worktree: {obstacle} is no longer a folder.")
        self.folder.mkdir(parents=True, exist_ok=True)
        hidden.write(entry.private_dir / _HIDDEN)
        entry.show(commit, checkout.index_file, users_files, hidden.files)

    def _start_from_spare(self, checkout: Checkout) -> None:
        """Mark it as new, and give it a spare's files if there is one."""
        entry = self._entry
        entry.private_dir.mkdir(parents=True, exist_ok=True)
        (entry.private_dir / _CLEAN_INDEX).unlink(missing_ok=True)
        conversion = spares.claim(entry.path, self.repository)
        disk.put(entry.private_dir / _NEW, (conversion or "").encode())
        if conversion:
            spares.move_in(entry.path, checkout.index_file)

    def _finish_new(self, checkout: Checkout, commit: str, tree: str) -> None:
        """Check it out afresh if its spare was made under other rules, and note what will make it a spare in turn."""
        entry = self._entry
        of_spare = (entry.private_dir / _NEW).read_text()
        if of_spare or spares.is_worthwhile(checkout.index_file):
            conversion = spares.conversion(checkout.listing_git, self.repository)
            if of_spare not in ("", conversion):
                trash.put([entry.path])
                entry.repair(commit)
                checkout.reset(tree, (), is_new=True)
            disk.put(entry.private_dir / _CONVERSION, conversion.encode())
            shutil.copyfile(checkout.index_file, entry.private_dir / _CLEAN_INDEX)
        (entry.private_dir / _NEW).unlink()

    def _rescue(self, copied: Sequence[str], *, everything: bool) -> None:
        if self.rescue_folder is None or not self.is_complete():
            return
        names = list(self.left_out())
        if everything:
            names += self._checkout().edits(self._from_top(copied))
            # An ignored folder is a tool's, such as a cache. An ignored file beside the project's may be a person's.
            strays = self.ignored(copied).strays()
            generated = set(self._checkout().generated())
            folders = {*self._checkout().ignored(), *generated} - {*self._from_top(copied)}
            loose = (name for name in strays if name not in generated and folders.isdisjoint(disk.parents_of(name)))
            names += (name for name in loose if (self.path / name).is_file())
            names += self._few_files(strays, [name for name in generated if not by_products.is_cache(name)])
        elif doubtful := [name for name in self.generated() if by_products.is_known_by_name_alone(self.path, name)]:
            names += self._few_files(self.ignored(copied).strays(), doubtful)
        self._copy_to_rescue(self._entry.path, names)

    def _few_files(self, strays: Sequence[str], folders: Sequence[str]) -> Iterator[str]:
        """Yield the files of each by-product that has so few of them that they may be work."""
        for folder in folders:
            inside = [name for name in strays if name.startswith(f"{folder}/")]
            if len(inside) <= _MOST_BY_HAND:
                yield from (name for name in inside if (self.path / name).is_file())

    def _copy_to_rescue(self, source: Path, names: Collection[str]) -> None:
        if self.rescue_folder is not None:
            target = self.rescue_folder / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {self.path.name}"
            for name in names:
                disk.copy_into(source, target, name)

    def _from_top(self, paths: Sequence[str]) -> list[str]:
        return [str(PurePosixPath(self.repository.prefix, disk.relative_name(path))) for path in paths]
