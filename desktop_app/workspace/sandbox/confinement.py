"""What a sandboxed command is allowed, and the error for a sandbox that cannot be made."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.visibility import Visibility

if TYPE_CHECKING:
    from desktop_app.workspace.sandbox.proxy.gateway import Gateway


@dataclass(frozen=True, slots=True)
class Confinement:
    """What a sandboxed command may read, write and reach. Where one path lies inside another, the inner one decides."""

    writable: Path
    read_only: tuple[Path, ...]  # readable even inside a folder that is out of sight
    hidden: tuple[Path, ...]
    temporary: Path  # the owner's own, seen as /tmp
    cache: Path  # shared with other owners
    index_logins: bool = False  # whether the logins in package managers' settings can be read
    visibility: Visibility = field(default_factory=Visibility)
    also_writable: tuple[Path, ...] = ()
    sockets: tuple[Path, ...] = ()  # of the host's, to which it may connect
    reads_only: bool = False  # `writable` too is only read
    other_cache: Path | None = None  # seen in place of `cache`, whose path package managers write down
    git_entry: Path | None = None  # of the worktree in its repository, from which commands get a git directory
    gateway: "Gateway | None" = field(default=None, compare=False)  # without one, it has no way out


class SandboxError(RetinueError):
    """The command has not run."""

    def __init__(self, cause: str) -> None:
        self.cause = " ".join(cause.split()).rstrip(".") or "it gave no reason"
        super().__init__(f"The sandbox could not start: {self.cause}.")


def real(path: str | Path) -> Path:
    """Resolve a path. Unlike `Path.resolve`, this does not fail at a loop of links."""
    return Path(os.path.realpath(path))
