"""Which paths an agent's file tools may touch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop_app import paths
from desktop_app.errors import RetinueError


class Confinement:
    """A workspace, less whatever of Retinue's own lies inside it."""

    def __init__(self, workspace: Path) -> None:
        self.root = workspace.resolve()
        if not self.root.is_dir():
            raise RetinueError(f"The workspace {workspace} is gone. Give up, and name this as the reason.")
        own = (paths.data_folder().resolve(), paths.config_file().resolve())
        self._private = [_folded(path) for path in own if _folded(path).is_relative_to(_folded(self.root))]

    def readable(self, name: str) -> Path:
        """The real path that `name` stands for, with no link left in it."""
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
        if self.hides(path):
            raise RetinueError(f"{name} is Retinue's own data, which agents may not use. Work on the project's files.")
        return path

    def writable(self, name: str) -> Path:
        path = self.readable(name)
        named_parts = Path(name).parts[len(self.root.parts) :] if Path(name).is_absolute() else Path(name).parts
        parts = (*named_parts, *path.relative_to(self.root).parts)
        if any(map(_names_git_folder, parts)) or path.is_relative_to((self.root / ".git").resolve()):
            raise RetinueError(f"{name} is under .git, which file tools never change. Edit the project's files.")
        return path

    def hides(self, path: Path) -> bool:
        return any(_folded(path).is_relative_to(private) for private in self._private)


@contextmanager
def explaining_failure(action: str, name: str) -> Iterator[None]:
    """Turn the system's refusal into a sentence for the model."""
    try:
        yield
    except FileNotFoundError:
        raise RetinueError(f"{name} does not exist. Find the file with list_files.") from None
    except (NotADirectoryError, FileExistsError):
        raise RetinueError(f"A part of {name} is a file, not a folder. Check the path with list_files.") from None
    except OSError as error:
        raise RetinueError(f"Could not {action} {name}: {error.strerror}. Fix that or use another path.") from None


def _folded(path: Path) -> Path:
    """Many disks ignore case, so a ban must too."""
    return Path(str(path).casefold())


def _names_git_folder(part: str) -> bool:
    # Windows drops trailing dots, spaces and stream names, and knows the folder by a short name too.
    return part.partition(":")[0].rstrip(". ").casefold() in (".git", "git~1")
