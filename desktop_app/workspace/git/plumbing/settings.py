"""Reads git's settings, without asking git again while their files stay the same."""

import functools
import os
import time
from pathlib import Path

from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import split_names

_TRUSTED_SECONDS = 5  # a git that was built with another prefix has a system file that is not watched
_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")


def matching(location: Location, pattern: str) -> dict[str, str]:
    """Give the last value of each setting whose name matches."""
    contents = tuple(map(_content, _files(location)))
    if any(b"[include" in content.lower() for content in contents):
        return _ask(location, pattern)
    state = contents, tuple(map(os.environ.get, _VARIABLES)), time.monotonic() // _TRUSTED_SECONDS
    return dict(_remembered(location, pattern, state))


def _ask(location: Location, pattern: str) -> dict[str, str]:
    entries = split_names(location.git.run("config", "-z", "--get-regexp", pattern, accept=(0, 1)))
    return dict(entry.partition("\n")[::2] for entry in entries)


@functools.lru_cache(maxsize=32)
def _remembered(location: Location, pattern: str, _state: object) -> dict[str, str]:
    return _ask(location, pattern)


def _files(location: Location) -> list[Path]:
    home = os.environ.get("HOME") or os.environ.get("USERPROFILE", "")
    return [
        location.git_dir / "config",
        location.checkout_git_dir / "config.worktree",
        Path(os.environ.get("GIT_CONFIG_GLOBAL") or Path(home, ".gitconfig")),
        Path(os.environ.get("XDG_CONFIG_HOME") or Path(home, ".config"), "git", "config"),
        Path(os.environ.get("GIT_CONFIG_SYSTEM") or "/etc/gitconfig"),
    ]


def _content(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
