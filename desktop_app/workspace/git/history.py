"""What changed between two commits, and which commit changed it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from desktop_app.workspace.git.program import GitError, Program, split_names

Status = Literal["added", "modified", "deleted", "renamed"]

DIFF_LIMIT = 200_000
_STATUSES: dict[str, Status] = {"A": "added", "D": "deleted", "R": "renamed"}
_COMPARE = ("diff-tree", "-r", "--find-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")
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


def changes(git: Program, old: str, new: str) -> list[FileChange]:
    fields = iter(
        split_names(git.with_settings(_TOO_BIG_TO_COMPARE).run(*_COMPARE, "-z", "--raw", "--numstat", old, new))
    )
    statuses: dict[str, Status] = {}
    found = []
    for field in fields:
        if field.startswith(":"):
            status = _STATUSES.get(field.split()[-1][0], "modified")
            if status == "renamed":
                next(fields)
            statuses[next(fields)] = status
            continue
        added, removed, path = field.split("\t", 2)
        old_path, path = (None, path) if path else (next(fields), next(fields))
        binary = added == "-"
        counts = (0, 0) if binary else (int(added), int(removed))
        found.append(FileChange(path, old_path, statuses[path], *counts, binary))
    return found


def diff(git: Program, old: str, new: str, path: str | None, limit: int) -> str:
    names = []
    if path:  # without its old name, a renamed file would look new
        fields = split_names(git.run(*_COMPARE, "-z", "--name-status", "--diff-filter=R", old, new))
        names = [path, *(before for before, after in zip(fields[1::3], fields[2::3], strict=True) if after == path)]
    git = _literal(git).with_settings(_TOO_BIG_TO_COMPARE | {"diff.suppressBlankEmpty": "false"})
    text = git.attempt(*_COMPARE, "--patch", old, new, "--", *names, most=max(limit, 0) + 1).stdout
    if len(text) <= limit:
        return text.decode(errors="replace")
    whole_lines = text[: text.rfind(b"\n", 0, limit) + 1].decode(errors="replace")
    return f"{whole_lines}[The diff is cut here: it is longer than {limit:,} bytes.]\n"


def blame(git: Program, old: str, new: str, path: str) -> dict[int, str]:
    options = ("--incremental", "--root", "--no-textconv", "--no-ignore-revs-file")
    if not (later := set(git.line("rev-list", new, f"^{old}").split())):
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


def commits_by_file(git: Program, old: str, new: str) -> dict[str, list[str]]:
    commits = git.run("rev-list", "--reverse", "--topo-order", "--no-merges", new, f"^{old}")
    options = ("--stdin", "-r", "-z", "--root", "--no-renames", "--ignore-submodules=dirty")
    fields = iter(split_names(git.run("diff-tree", *options, feed=commits)))
    found: dict[str, list[str]] = {}
    commit = ""
    for field in fields:
        if field.startswith(":"):
            found.setdefault(next(fields), []).append(commit)
        else:
            commit = field
    return found


def with_markers(git: Program, commit: str, paths: Sequence[str], before: str | None) -> list[str]:
    markers = _marker_lines(git, commit, paths)
    if before and markers:
        markers -= _marker_lines(git, before, paths)
    return sorted({path for path, _ in markers})


def _marker_lines(git: Program, commit: str, paths: Sequence[str]) -> set[tuple[str, bytes]]:
    # A row of "=" alone proves nothing: it also underlines a heading.
    search = ("grep", "-z", "--text", "--no-color", "--no-line-number", "--no-column", "-E", "^(<{7,}|>{7,}) ", commit)
    found = set()
    for start in range(0, len(paths), _PATHS_AT_ONCE):
        report = _literal(git).run(*search, "--", *paths[start : start + _PATHS_AT_ONCE], accept=(0, 1))
        for name, line in re.findall(rb"\w+:([^\0]*)\0(.*)\n", report):
            found.add((os.fsdecode(name), line))
    return found


def _literal(git: Program) -> Program:
    return git.with_variables(GIT_LITERAL_PATHSPECS="1")
