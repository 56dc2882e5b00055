"""Matches paths against the patterns of a role, such as the `docs/**` of `Edit(docs/**)`."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

_CHOICE = re.compile(r"\{([^{}]*,[^{}]*)\}")


def allows(pattern: str, path: str, project: Path) -> bool:
    """Tell whether the pattern names this path, which is relative to the project, or a folder above it."""
    if pattern.startswith("*") and "/" not in pattern:
        pattern = f"**/{pattern}"
    return _covers(pattern, path, project.as_posix())


def denies(pattern: str, path: str, project: Path) -> bool:
    """Match as `allows` does, but case is ignored, as on many disks, and a bare name counts in every folder."""
    pattern = os.path.expanduser(pattern)  # noqa: PTH111 (never raises)
    if "/" not in pattern.rstrip("/"):
        pattern = f"**/{pattern}"
    return _covers(pattern.casefold(), path.casefold(), project.as_posix().casefold())


def _covers(pattern: str, path: str, project: str) -> bool:
    if choice := _CHOICE.search(pattern):
        before = pattern[: choice.start()]
        after = pattern[choice.end() :]
        return any(_covers(before + option + after, path, project) for option in choice[1].split(","))
    glob = PurePosixPath(os.path.expanduser(pattern).lstrip("/")).parts  # noqa: PTH111
    # Claude Code writes //x for a full path and /x for the project's, but people write /x for both.
    from_root = pattern.startswith(("/", "~/")) and _matches(glob, PurePosixPath(project.lstrip("/"), path).parts)
    return from_root or (not pattern.startswith(("//", "~/")) and _matches(glob, PurePosixPath(path).parts))


def _matches(glob: Sequence[str], parts: Sequence[str]) -> bool:
    if not glob:
        return True
    if glob[0] == "**":
        return any(_matches(glob[1:], parts[skipped:]) for skipped in range(len(parts) + 1))
    return bool(parts) and (parts[0] == glob[0] or fnmatchcase(parts[0], glob[0])) and _matches(glob[1:], parts[1:])
