"""The difference between any two commits of a run's repository, as files and hunks. These calls run git."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_app.client.changes import review
from desktop_app.workspace.git import Repository, file_patches
from desktop_app.workspace.git.file_patches import FilePatch

MOST_BYTES = 64_000_000
_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)")


@dataclass(frozen=True, slots=True)
class Hunk:
    """Its numbers are git's: a side with no lines starts at the line before."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    heading: str  # the function or section that it is in
    lines: tuple[str, ...]  # each after its mark: a space, +, -, or a backslash for a note on the line before

    @property
    def old_range(self) -> range:
        first = self.old_start + (self.old_count == 0)
        return range(first, first + self.old_count)

    @property
    def new_range(self) -> range:
        first = self.new_start + (self.new_count == 0)
        return range(first, first + self.new_count)


@dataclass(frozen=True, slots=True)
class FileDiff:
    path: str  # from the top of the repository
    old_path: str | None  # if it was renamed
    status: str
    old: str  # the commits that it is between
    new: str
    before: str  # the file's mode and blob at each of them
    after: str
    header: str = field(compare=False)  # git's lines before the first hunk
    text: str = field(compare=False, repr=False)  # the hunks
    added: int = field(compare=False)
    removed: int = field(compare=False)
    source: FilePatch = field(compare=False, repr=False)

    @property
    def key(self) -> tuple[str, str, str]:
        """What identifies this change to the file, whichever commits hold it."""
        return self.path, self.before, self.after

    @property
    def modes(self) -> tuple[str, str]:
        return self.source.old.mode, self.source.new.mode

    @property
    def is_binary(self) -> bool:
        return "\nBinary files " in self.header

    @property
    def is_cut(self) -> bool:
        """Tell whether it lies past the most that one comparison reads."""
        return self.source.patch is None

    def hunks(self) -> list[Hunk]:
        found = []
        for piece in ("\n" + self.text.removesuffix("\n")).split("\n@@")[1:]:
            first, *lines = piece.split("\n")
            if numbers := _HUNK.match(f"@@{first}"):
                old, old_count, new, new_count, heading = numbers.groups("1")
                found.append(Hunk(int(old), int(old_count), int(new), int(new_count), heading, tuple(lines)))
        return found


def between(agent_id: str, old: str, new: str) -> Sequence[FileDiff]:
    """Compare two commits, given by their IDs, in the repository that this agent works in."""
    return _between(review.repository_of(agent_id), old, new)


@functools.lru_cache(maxsize=4)
def _between(repository: Repository, old: str, new: str) -> Sequence[FileDiff]:
    return tuple(_read(file, old, new) for file in file_patches.between(repository, old, new, most=MOST_BYTES))


def of_paths(agent_id: str, old: str, new: str, paths: Sequence[str]) -> dict[str, FileDiff]:
    return _of_paths(review.repository_of(agent_id), old, new, tuple(sorted(paths))) if old != new else {}


@functools.lru_cache(maxsize=32)
def _of_paths(repository: Repository, old: str, new: str, paths: tuple[str, ...]) -> dict[str, FileDiff]:
    files = file_patches.between(repository, old, new, paths=paths, most=MOST_BYTES)
    return {file.path: _read(file, old, new) for file in files}


def _read(file: FilePatch, old: str, new: str) -> FileDiff:
    header, start, rest = (file.patch or b"").decode(errors="replace").partition("\n@@ ")
    text = start[1:] + rest
    ends = " ".join(file.old), " ".join(file.new)
    counts = text.count("\n+"), text.count("\n-")
    return FileDiff(file.path, file.old_path, file.status, old, new, *ends, header, text, *counts, file)


def new_lines(agent_id: str, file: FileDiff) -> list[str] | None:
    """Read every line of a file as the change leaves it."""
    content = file_patches.content(review.repository_of(agent_id), file.source)
    if content is None:
        return None
    return content.decode(errors="replace").removesuffix("\n").split("\n") if content else []


def follow_line(file: FileDiff, number: int) -> tuple[int, bool]:
    """Find where a line of the old file is in the new one, and whether it is still the same."""
    shift = 0
    for hunk in file.hunks():
        if number < hunk.old_range.start:
            break
        old = hunk.old_range.start
        new = hunk.new_range.start
        for line in hunk.lines:
            if old == number and line[0] in " -":
                return new, line[0] == " "
            old += line[0] in " -"
            new += line[0] in " +"
        shift = new - old
    return number + shift, True


def patches(agent_id: str, *, binary: bool) -> list[FilePatch]:
    """Give the whole of an agent's changes, in an order in which `git apply` takes them."""
    work = review.require_work(agent_id)
    repository = review.repository_of(agent_id)
    spans = list(dict.fromkeys((file.old, file.new) for file in work.files))
    wanted = {(file.old, file.new, file.path) for file in work.files}
    return [
        file
        for old, new in spans
        for file in file_patches.between(repository, old, new, binary=binary)
        if (old, new, file.path) in wanted
    ]
