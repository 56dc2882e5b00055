"""The whole difference between two commits, file by file, from one run of git."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import fsdecode

from desktop_app.workspace.git import history, submodules, untracked
from desktop_app.workspace.git.plumbing import gc, index
from desktop_app.workspace.git.plumbing.index import SUBMODULE_MODE, Entry
from desktop_app.workspace.git.plumbing.location import Location

_SUMMARY = re.compile(rb":(\d+) (\d+) (\w+) (\w+) (?:R\d*\0([^\0]*)|(\w)\d*)\0([^\0]*)\0")
_NEXT_FILE = b"diff --git "


@dataclass(frozen=True, slots=True)
class FilePatch:
    path: str
    old_path: str | None
    status: history.Status
    old: Entry
    new: Entry
    patch: bytes | None  # None if the output was cut before its end
    is_filtered: bool = False  # the patch has it as it reads on the disk, and not as git stores it
    submodules: tuple[str, ...] = ()  # that it is in, each named from the one before


def between(
    location: Location, old: str, new: str, *, paths: Sequence[str] = (), binary: bool = False, most: int = -1
) -> list[FilePatch]:
    """Compare two commits, with the files inside submodules. With `binary`, the patches can rebuild any file."""
    with gc.paused(location):
        old, new = untracked.aligned(location, old, new)
        found = list(_compared(location, old, new, "", paths, binary, most))
    return [file for file in found if not paths or file.path in paths]


def _compared(
    location: Location, old: str, new: str, prefix: str, paths: Sequence[str], binary: bool, most: int
) -> Iterator[FilePatch]:
    options = ["-z", "--raw", "--patch", "--full-index", f"--src-prefix=a/{prefix}", f"--dst-prefix=b/{prefix}"]
    changed = index.differences(location.git, old, new) if history.readable_filters(location) else {}
    with history.as_checked_out(location, old, new, changed) as (variables, ends):
        git = history.for_patches(location).with_variables(**variables)
        output = git.attempt(*history.COMPARE, *options, *["--binary"] * binary, *ends, "--", *paths, most=most).stdout
    for file in _split(output, is_cut=len(output) == most):
        ids = file.old.object_id, file.new.object_id
        moved = file.old.mode == file.new.mode == SUBMODULE_MODE
        inner = submodules.having(location, file.path, *ids) if moved else None
        if inner and (inside := list(_compared(inner, *ids, f"{prefix}{file.path}/", (), binary, most))):
            yield from (replace(each, submodules=(file.path, *each.submodules)) for each in inside)
            continue
        if variables and (stored := changed.get(file.path)) and stored.new != file.new:
            file = replace(file, old=stored.old if stored.old.exists else file.old, new=stored.new, is_filtered=True)
        yield _within(prefix, file) if prefix else file


def _split(output: bytes, *, is_cut: bool) -> Iterator[FilePatch]:
    """Pair git's list of files with the patches that follow it, which are in the same order."""
    summaries = []
    end = 0
    while summary := _SUMMARY.match(output, end):
        summaries.append(summary)
        end = summary.end()
    # No line of a hunk can begin so, since each has its mark first.
    pieces = (b"\n" + output[end + 1 :].removesuffix(b"\n")).split(b"\n" + _NEXT_FILE)[1:]
    patches = iter(pieces[:-1] if is_cut else pieces)
    for summary in summaries:
        old_mode, new_mode, old_id, new_id, old_path, letter, path = map(fsdecode, summary.groups(b""))
        old = Entry(old_mode, old_id)
        new = Entry(new_mode, new_id)
        absent = Entry(index.NO_MODE, "0" * len(old_id))
        # Git writes a change of kind, as from a file to a link, as a deletion and an addition.
        parts = [("D", old, absent), ("A", absent, new)] if letter == "T" else [(letter or "R", old, new)]
        for kind, before, after in parts:
            piece = next(patches, None)
            patch = None if piece is None else _NEXT_FILE + piece + b"\n"
            yield FilePatch(path, old_path or None, history.STATUSES.get(kind, "modified"), before, after, patch)


def _within(prefix: str, file: FilePatch) -> FilePatch:
    """Name a submodule's file from the outer repository. Git leaves the prefix out of a rename's own lines."""
    patch = file.patch and re.sub(
        rb'(?m)^rename (?:from|to) "?', lambda words: words[0] + prefix.encode(errors="surrogateescape"), file.patch
    )
    return replace(file, path=prefix + file.path, old_path=file.old_path and prefix + file.old_path, patch=patch)


def content(location: Location, file: FilePatch) -> bytes | None:
    """Read a file as the change leaves it, if it can still be found."""
    inner: Location | None = location
    for name in file.submodules:
        inner = inner and inner.submodule(name)
    if inner is None or not file.new.exists or file.new.mode == SUBMODULE_MODE:
        return None
    path = file.path.removeprefix("".join(f"{name}/" for name in file.submodules))
    how = ("--filters", f"--path={path}") if file.is_filtered else ("blob",)
    return inner.git.run("cat-file", *how, file.new.object_id)
