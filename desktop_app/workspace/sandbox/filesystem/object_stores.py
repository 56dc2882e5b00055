"""Finds the object stores from which git would give a command a file that is `unreadable`."""

import functools
import subprocess
from collections.abc import Iterable
from pathlib import Path

from desktop_app.workspace.files.symlinks import is_folder
from desktop_app.workspace.git.plumbing.program import git_environment
from desktop_app.workspace.sandbox.filesystem.tool_settings import borrowed_objects

_LONGEST_SEARCH = 60


def stores_holding(
    unreadable: Iterable[Path], repositories: Iterable[tuple[Path, Path]], cache_key: Path
) -> list[Path]:
    """List the stores. Each of `repositories` is a working folder and its git directory.

    Git is asked once for each `cache_key`, so that a later agent's answer takes in later commits.
    """
    stores = []
    for top, directory in repositories:
        names = tuple(path.relative_to(top).as_posix() for path in unreadable if path.is_relative_to(top))
        if names and is_folder(directory / "objects") and _has_recorded(directory, top, names, cache_key):
            stores += [directory / name for name in ("objects", "lfs", "modules")] + borrowed_objects(directory)
    return stores


@functools.lru_cache(maxsize=256)
def _has_recorded(directory: Path, top: Path, names: tuple[str, ...], _cache_key: Path) -> bool:
    """Tell whether a commit or the index holds one of the paths, or a submodule that it lies in."""
    git = ["git", f"--git-dir={directory}", f"--work-tree={top}", "--literal-pathspecs"]
    submodules = [
        above.as_posix() for name in names for above in Path(name).parents[:-1] if (top / above / ".git").is_file()
    ]
    for question in (["ls-files", "--cached"], ["rev-list", "-1", "--all", "--reflog", "--full-history"]):
        try:
            answer = subprocess.run(
                [*git, *question, "--", *names, *submodules],
                cwd=top,
                env=git_environment(workspaces=[top]),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_LONGEST_SEARCH,
            )
        except (OSError, subprocess.TimeoutExpired):
            return True
        if answer.stdout or answer.returncode:
            return True
    return False
