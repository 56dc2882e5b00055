"""Which paths an agent's file tools may touch."""

import functools
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.startup_files import start_up_paths
from desktop_app.workspace.files.symlinks import follow

_OWN_DATA = "is Retinue's own data, which agents may not use"
_CREDENTIALS = "holds credentials, which agents may not use"
_UNREADABLE = "is closed to agents by the setting `unreadable`"


class FileAccess:
    """A workspace, less whatever in it is Retinue's own, a credential store or `unreadable`.

    `may_read` is a role's rule, and gets a file's path in the workspace.
    """

    def __init__(
        self, workspace: Path, unreadable: Iterable[Path] = (), may_read: Callable[[str], bool] | None = None
    ) -> None:
        self.root = workspace.resolve()
        if not self.root.is_dir():
            raise RetinueError(f"The workspace {workspace} is gone. Give up, and name this as the reason.")
        inside = _prefix(self.root)
        standing = _standing_bans(Path.home(), paths.data_folder(), int(time.monotonic()))
        self._bans = {path: reason for prefix, path, reason in standing if prefix.startswith(inside)}
        for path, reason in _by_every_name(dict.fromkeys(unreadable, _UNREADABLE)):
            # A worktree lies in the data folder, which may lie in an unreadable one.
            data = paths.data_folder().resolve()
            if not (self.root.is_relative_to(data) and _folded(data).is_relative_to(path)):
                self._bans[path] = reason
        self._may_read = may_read

    def readable(self, name: str) -> Path:
        """Resolve `name` to a path with no link in it. Raise RetinueError if the agent may not read it."""
        try:
            path = (self.root / name).resolve()
            # resolve() stops following links at a loop, so its answer counts only if it is final.
            followed_to_the_end = path == path.resolve()
        except (RuntimeError, ValueError):
            followed_to_the_end = False
        if not followed_to_the_end:
            raise RetinueError(f"{name!r} is not a usable path. Find the file with list_files.")
        if not path.is_relative_to(self.root):
            raise RetinueError(f"{name} leads outside the workspace. Give a path relative to it, such as src/main.py.")
        if reason := self._ban_on(path):
            raise RetinueError(f"{name} {reason}. Work on the project's other files.")
        return path

    def writable(self, name: str) -> Path:
        path = self.readable(name)
        named_parts = Path(name).parts[len(self.root.parts) :] if Path(name).is_absolute() else Path(name).parts
        parts = (*named_parts, *path.relative_to(self.root).parts)
        if any(map(_names_git_folder, parts)) or path.is_relative_to((self.root / ".git").resolve()):
            raise RetinueError(f"{name} is under .git, which file tools never change. Edit the project's files.")
        start_up = (_folded(follow(entry).target) for entry in start_up_paths(self.root))
        if any(map(_folded(path).is_relative_to, start_up)):
            raise RetinueError(
                f"{name} is a start-up or settings file of the home folder. Ask the person to change it."
            )
        return path

    def hides(self, path: Path) -> bool:
        """Tell whether a file is left out of lists, searches and diffs."""
        if self._ban_on(path):
            return True
        if self._may_read is None:
            return False
        return not self._may_read(Path(os.path.relpath(path, self.root)).as_posix())

    def _ban_on(self, path: Path) -> str | None:
        if not self._bans:
            return None
        folded = _folded(path)
        return next((reason for banned, reason in self._bans.items() if folded.is_relative_to(banned)), None)


@contextmanager
def explaining_failure(action: str, name: str) -> Iterator[None]:
    """Turn an OSError into a RetinueError that tells the model what to do."""
    try:
        yield
    except FileNotFoundError:
        raise RetinueError(f"{name} does not exist. Find the file with list_files.") from None
    except (NotADirectoryError, FileExistsError):
        raise RetinueError(f"A part of {name} is a file, not a folder. Check the path with list_files.") from None
    except OSError as error:
        raise RetinueError(f"Could not {action} {name}: {error.strerror}. Fix that or use another path.") from None


@functools.lru_cache(maxsize=1)
def _standing_bans(_home: Path, data: Path, _second: int) -> list[tuple[str, Path, str]]:
    """List Retinue's own data and the credential stores, each as a prefix, a path and a reason.

    The list is kept for a second, since looking up some 170 paths costs far more than reading a file.
    """
    # Importing the sandbox package is slow.
    from desktop_app.workspace.sandbox.filesystem.credentials import credential_stores

    own = (data.resolve(), paths.config_file().resolve())
    reasons = dict.fromkeys(own, _OWN_DATA) | dict.fromkeys(credential_stores(), _CREDENTIALS)
    return [(_prefix(path), path, reason) for path, reason in _by_every_name(reasons)]


def _prefix(path: Path) -> str:
    return str(path).casefold().rstrip(os.sep) + os.sep


def _by_every_name(reasons: dict[Path, str]) -> Iterator[tuple[Path, str]]:
    for path, reason in reasons.items():
        yield _folded(path), reason
        if os.path.lexists(path):
            yield _folded(follow(path).target), reason


def _folded(path: Path) -> Path:
    """Fold a path's case, since many disks ignore it and so a ban must too."""
    return Path(str(path).casefold())


def _names_git_folder(part: str) -> bool:
    # Windows drops trailing dots, spaces and stream names, and knows the folder by a short name too.
    return part.partition(":")[0].rstrip(". ").casefold() in (".git", "git~1")
