"""Brings an index of our own into line with the files on disk.

`git add` and `git status` start another git inside each submodule, under that folder's own settings and hooks.
The commands used here do not.
"""

import os
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from desktop_app.workspace.git.plumbing.disk import is_file_or_link, is_within
from desktop_app.workspace.git.plumbing.program import GitError, Program, join_names, split_names

SUBMODULE_MODE = "160000"
NO_MODE = "000000"
_MOST_LAYOUTS = 16
_SUBMODULE_ENTRY = re.compile(rb"\x00160000 (\w+) 0\t([^\0]*)")
_FOLDER_OF_ENTRY = re.compile(rb"\t([^\0]*/)")


class Entry(NamedTuple):
    mode: str
    object_id: str

    @property
    def exists(self) -> bool:
        return self.mode != NO_MODE


class Difference(NamedTuple):
    old: Entry
    new: Entry

    @property
    def is_within_submodule(self) -> bool:
        return self.old.mode == self.new.mode == SUBMODULE_MODE


class Layout(NamedTuple):
    submodules: Mapping[str, str]
    """The commit of each."""
    folders: frozenset[str]
    """Those that directly hold an entry, each ending in a slash."""


_layouts: dict[str, Layout] = {}  # by the ID of a tree or commit


def differences(git: Program, old: str, new: str) -> dict[str, Difference]:
    fields = split_names(git.run("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=dirty", old, new))
    found = {}
    for summary, name in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, _ = summary[1:].split()
        found[name] = Difference(Entry(old_mode, old_id), Entry(new_mode, new_id))
    return found


def layout(git: Program) -> Layout:
    listing = b"\0" + git.run("ls-files", "-z", "--stage")
    submodules = {os.fsdecode(name): commit.decode() for commit, name in _SUBMODULE_ENTRY.findall(listing)}
    return Layout(submodules, frozenset(map(os.fsdecode, set(_FOLDER_OF_ENTRY.findall(listing)))))


def layout_of(git: Program, content: str) -> Layout:
    """Give the layout of an index that holds just the tree or commit with this ID, and remember it."""
    if (known := _layouts.get(content)) is None:
        if len(_layouts) >= _MOST_LAYOUTS:
            _layouts.clear()
        known = _layouts[content] = layout(git)
    return known


def touched(git: Program) -> list[str]:
    """List the tracked files that may have changed, to judge by their size and dates."""
    return split_names(git.run("diff-files", "-z", "--name-only", "--no-renames", "--ignore-submodules=dirty"))


def untracked(git: Program, exclude: Collection[str] = ()) -> list[str]:
    """List the files that git neither tracks nor ignores. A nested repository is one name, which ends in a slash."""
    names = split_names(git.run("ls-files", "-z", "--others", "--exclude-standard"))
    return [name for name in names if not is_within(name, exclude)]


def record_files(git: Program, names: Iterable[str]) -> list[str]:
    """Add, update or drop each file's entry to match the disk. Return the names that git refuses."""
    feed = join_names(dict.fromkeys(names))
    if not feed:
        return []
    outcome = git.attempt("update-index", "--add", "--remove", "--replace", "-z", "--stdin", feed=feed)
    return re.findall(r"^Ignoring path (.*)$", os.fsdecode(outcome.stderr), re.MULTILINE)


def record_entries(git: Program, entries: Mapping[str, Entry]) -> None:
    if entries:
        lines = (f"{entry.mode} {entry.object_id}\t{name}" for name, entry in entries.items())
        git.run("update-index", "-z", "--index-info", feed=join_names(lines))


def drop(git: Program, names: Sequence[str]) -> None:
    if names:
        git.run("update-index", "--force-remove", "-z", "--stdin", feed=join_names(names))


def record_touched(git: Program, names: Sequence[str]) -> None:
    """Update these tracked files' entries. One that is now a folder or beyond a link is dropped, as git would fail."""
    gone = {name for name in names if not is_file_or_link(git.folder, name)}
    drop(git, sorted(gone))
    record_files(git, (name for name in names if name not in gone))


def entries(git: Program, content: str) -> dict[str, Entry]:
    """List the files of a tree or a commit."""
    found = {}
    for line in split_names(git.run("ls-tree", "-r", "-z", "--full-tree", content)):
        summary, _, name = line.partition("\t")
        mode, _, object_id = summary.split()
        found[name] = Entry(mode, object_id)
    return found


def names(git: Program) -> list[str]:
    return split_names(git.run("ls-files", "-z"))


def attribute(git: Program, name: str, paths: Iterable[str]) -> dict[str, str]:
    """Look up one of git's attributes for each path. The value is "unspecified" where it has none."""
    fields = split_names(git.run("check-attr", "-z", "--stdin", name, feed=join_names(paths)))
    return dict(zip(fields[::3], fields[2::3], strict=True))


@contextmanager
def scratch(git: Program, content: str | None = None) -> Iterator[Program]:
    """Give git a throwaway index, which holds this tree or commit, or nothing."""
    with tempfile.TemporaryDirectory(prefix="retinue-index-") as folder:
        git = git.with_index(Path(folder, "index"))
        if content is not None:
            load(git, content)
        yield git


def load(git: Program, content: str) -> None:
    """Replace the index with a tree or commit."""
    if git.is_partial:  # read-tree would fetch every file that the clone lacks
        git.run("read-tree", "--empty")
        git.run("update-index", "-z", "--index-info", feed=git.run("ls-tree", "-r", "-z", "--full-tree", content))
    else:
        git.run("read-tree", content)


def fetch(git: Program, files: Mapping[str, Entry]) -> None:
    """Get those of these files that a partial clone lacks, in one request."""
    if not files or not git.is_partial:
        return
    with scratch(git) as wanted:
        record_entries(wanted, files)
        try:
            wanted.run("write-tree")
        except GitError as error:
            raise GitError(
                f"The partial clone at {git.folder} could not fetch files from its remote: {error.complaint}.",
                error.complaint,
            ) from None


def write_tree(git: Program) -> str:
    """Write the index as a tree, without fetching the files that a partial clone lacks."""
    return git.line("write-tree", "--missing-ok")


def edited_tree(git: Program, content: str | None, changes: Mapping[str, Entry]) -> str:
    """Write the tree that this tree or commit becomes with these entries. One that does not exist is removed."""
    with scratch(git, content) as edited:
        record_entries(edited, changes)
        return write_tree(edited)
