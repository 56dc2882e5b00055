"""Finds what changed between two commits, and which commit changed it."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from desktop_app.workspace.git import submodules, untracked
from desktop_app.workspace.git.filters import LFS, Filters
from desktop_app.workspace.git.plumbing import disk, index
from desktop_app.workspace.git.plumbing.index import SUBMODULE_MODE, Difference, Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, split_names

Status = Literal["added", "modified", "deleted", "renamed"]

DIFF_LIMIT = 200_000
STATUSES: dict[str, Status] = {"A": "added", "D": "deleted", "R": "renamed"}
COMPARE = ("diff-tree", "-r", "--find-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")
_TOO_BIG_TO_COMPARE = {"core.bigFileThreshold": "16m"}
_BLAMED_LINES = re.compile(rb"^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$", re.MULTILINE)
_PATHS_AT_ONCE = 100


@dataclass(frozen=True)
class FileChange:
    path: str
    old_path: str | None
    status: Status
    added: int
    removed: int
    binary: bool


def changes(location: Location, old: str, new: str) -> list[FileChange]:
    """List the changed files, with those inside submodules."""
    git = location.git.with_settings(_TOO_BIG_TO_COMPARE)
    fields = iter(split_names(git.run(*COMPARE, "-z", "--raw", "--numstat", *untracked.aligned(location, old, new))))
    summaries: dict[str, list[str]] = {}
    found = []
    for field in fields:
        if field.startswith(":"):
            summary = field[1:].split()
            if summary[-1].startswith("R"):
                next(fields)
            summaries[next(fields)] = summary
            continue
        added, removed, path = field.split("\t", 2)
        old_path, path = (None, path) if path else (next(fields), next(fields))
        if inside := _changes_in_submodule(location, path, summaries[path]):
            found += inside
            continue
        binary = added == "-"
        counts = (0, 0) if binary else (int(added), int(removed))
        found.append(FileChange(path, old_path, STATUSES.get(summaries[path][-1][0], "modified"), *counts, binary))
    return found


def _changes_in_submodule(location: Location, name: str, summary: Sequence[str]) -> list[FileChange]:
    """List the files changed inside a submodule.

    `summary` is a line of git's raw diff: two modes, two IDs and a status.
    """
    old_mode, new_mode, old, new, _ = summary
    inner = submodules.having(location, name, old, new) if old_mode == new_mode == SUBMODULE_MODE else None
    return [
        replace(file, path=f"{name}/{file.path}", old_path=file.old_path and f"{name}/{file.old_path}")
        for file in (changes(inner, old, new) if inner else ())
    ]


def diff(location: Location, old: str, new: str, path: str | None, limit: int) -> str:
    text = _patch(location, *untracked.aligned(location, old, new), path=path, prefix="", most=max(limit, 0) + 1)
    if len(text) <= limit:
        return text.decode(errors="replace")
    whole_lines = text[: text.rfind(b"\n", 0, limit) + 1].decode(errors="replace")
    return f"{whole_lines}[The diff is cut here: it is longer than {limit:,} bytes.]\n"


def _patch(location: Location, old: str, new: str, *, path: str | None, prefix: str, most: int) -> bytes:
    if path and (held := submodules.holding(location, path, (old, new))):
        name, inner, ends = held
        return _patch(inner, *ends, path=path.removeprefix(f"{name}/"), prefix=f"{prefix}{name}/", most=most)
    git = for_patches(location)
    names = []
    if path:  # without its old name, a renamed file would look new
        fields = split_names(git.run(*COMPARE, "-z", "--name-status", "--diff-filter=R", old, new))
        names = [path, *(before for before, after in zip(fields[1::3], fields[2::3], strict=True) if after == path)]
    changed = {
        name: change
        for name, change in index.differences(git, old, new).items()
        if not names or disk.is_within(name, names)
    }
    options = ("--patch", f"--src-prefix=a/{prefix}", f"--dst-prefix=b/{prefix}")
    with as_checked_out(location, old, new, changed) as (variables, ends):
        text = git.with_variables(**variables).attempt(*COMPARE, *options, *ends, "--", *names, most=most).stdout
    for name, change in changed.items():
        ends = [change.old.object_id, change.new.object_id]
        if change.is_within_submodule and (submodule := submodules.having(location, name, *ends)):
            text += _patch(submodule, *ends, path=None, prefix=f"{prefix}{name}/", most=most)
    return text


def for_patches(location: Location) -> Program:
    return _literal(location.git).with_settings(_TOO_BIG_TO_COMPARE | {"diff.suppressBlankEmpty": "false"})


def readable_filters(location: Location) -> set[str]:
    return set(Filters(location).names) - {LFS}


@contextmanager
def as_checked_out(
    location: Location, old: str, new: str, changed: Mapping[str, Difference]
) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Give two trees in which filtered files read as they would on the disk, and the variables that git needs for them.

    They are in a throwaway store, so that nothing which a filter encrypts is left in the repository in the clear.
    """
    readable = readable_filters(location) if changed else set()
    filters = index.attribute(location.git, "filter", changed) if readable else {}
    filtered = [path for path, name in filters.items() if name in readable]
    if not filtered:
        yield {}, [old, new]
        return
    with tempfile.TemporaryDirectory(prefix="retinue-objects-") as store:
        variables = {"GIT_OBJECT_DIRECTORY": store}
        Path(store, "info").mkdir()
        Path(store, "info/alternates").write_bytes(os.fsencode(location.git_dir / "objects"))
        git = location.git.with_variables(**variables)

        def smudged(path: str, entry: Entry) -> Entry:
            if not entry.mode.startswith("100"):
                return entry
            content = location.git.run("cat-file", "--filters", f"--path={path}", entry.object_id)
            return Entry(entry.mode, git.line("hash-object", "-w", "--no-filters", "--stdin", feed=content))

        yield (
            variables,
            [
                index.edited_tree(git, old, {path: smudged(path, changed[path].old) for path in filtered}),
                index.edited_tree(git, new, {path: smudged(path, changed[path].new) for path in filtered}),
            ],
        )


def blame(git: Program, old: str, new: str, path: str) -> dict[int, str]:
    options = ("--incremental", "--root", "--no-textconv", "--no-ignore-revs-file")
    later = set(git.line("rev-list", new, f"^{old}").split())
    if not later:
        return {}
    try:
        report = git.run("blame", *options, new, f"^{old}", "--", path)
    except GitError as error:
        if error.complaint.startswith("no such path"):
            return {}
        raise
    lines = {
        line: commit.decode()
        for commit, first, length in _BLAMED_LINES.findall(report)
        if commit.decode() in later
        for line in range(int(first), int(first) + int(length))
    }
    return dict(sorted(lines.items()))


def commits_by_file(location: Location, old: str, new: str) -> dict[str, list[str]]:
    git = location.git
    commits = git.run("rev-list", "--reverse", "--topo-order", "--no-merges", new, f"^{old}")
    options = ("--stdin", "-r", "-z", "--root", "--no-renames", "--ignore-submodules=dirty")
    fields = iter(split_names(git.run("diff-tree", *options, feed=commits)))
    found: dict[str, list[str]] = {}
    commit = ""
    for field in fields:
        if field.startswith(":"):
            name = next(fields)
            for path in [file.path for file in _changes_in_submodule(location, name, field[1:].split())] or [name]:
                found.setdefault(path, []).append(commit)
        else:
            commit = field
    return found


def with_markers(location: Location, commit: str, paths: Sequence[str], before: str | None) -> list[str]:
    markers = _marker_lines(location, commit, paths)
    if before and markers:
        markers -= _marker_lines(location, before, paths)
    return sorted({path for path, _ in markers})


def _marker_lines(location: Location, commit: str, paths: Sequence[str]) -> set[tuple[str, bytes]]:
    # A row of "=" alone proves nothing: it also underlines a heading.
    search = ("grep", "-z", "--text", "--no-color", "--no-line-number", "--no-column", "-E", "^(<{7,}|>{7,}) ", commit)
    found = set()
    for path in paths:
        if held := submodules.holding(location, path, [commit]):
            name, inner, (inner_commit,) = held
            found |= {(path, line) for _, line in _marker_lines(inner, inner_commit, [path.removeprefix(f"{name}/")])}
    for start in range(0, len(paths), _PATHS_AT_ONCE):
        report = _literal(location.git).run(*search, "--", *paths[start : start + _PATHS_AT_ONCE], accept=(0, 1))
        found |= {(os.fsdecode(name), line) for name, line in re.findall(rb"\w+:([^\0]*)\0(.*)\n", report)}
    return found


def _literal(git: Program) -> Program:
    return git.with_variables(GIT_LITERAL_PATHSPECS="1")
