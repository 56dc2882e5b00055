"""Changes files in a folder where any part of a path may be a link."""

import os
import shutil
import stat
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

from desktop_app.common.files import write_atomically
from desktop_app.workspace.git.plumbing.program import GitError, join_names, split_names


def parents_of(name: str) -> Iterator[str]:
    """Yield the folders above a path in git's spelling, outermost first."""
    return (name[:position] for position, sign in enumerate(name) if sign == "/")


def is_within(name: str, places: Collection[str]) -> bool:
    """Tell whether a path is one of these or beneath one. The place "" is the top."""
    return bool(places) and any(place in places for place in (name, "", *parents_of(name)))


def relative_name(path: str) -> str:
    """Convert a typed path to git's spelling. Raise GitError if it leaves the workspace."""
    plain = PurePath(os.path.normpath(path))
    if plain.anchor or not plain.parts or plain.parts[0] == ".." or "\0" in path:
        raise GitError(f"{path!r} is not a path inside the workspace. Give one relative to it.")
    return plain.as_posix()


def is_real_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def obstacle_above(root: Path, name: str) -> str | None:
    """Find the file or link that stands where the path needs a folder."""
    for parent in parents_of(name):
        if not is_real_folder(root / parent):
            return parent if os.path.lexists(root / parent) else None
    return None


def is_file_or_link(root: Path, name: str) -> bool:
    return not obstacle_above(root, name) and ((root / name).is_symlink() or (root / name).is_file())


def make_folders(root: Path, name: str) -> None:
    """Create a folder and its parents. A file or link that stands in their place is deleted."""
    if obstacle := obstacle_above(root, f"{name}/"):
        (root / obstacle).unlink()
    (root / name).mkdir(parents=True, exist_ok=True)


def delete(path: Path) -> None:
    """Delete a file or a folder, if it exists. A link is deleted, not followed."""
    if not is_real_folder(path):
        path.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(path)
    except PermissionError:
        make_writable(path)
        shutil.rmtree(path)


def make_writable(folder: Path) -> None:
    """Give the owner full rights to a folder tree, since some tools leave read-only ones."""
    folder.chmod(folder.stat().st_mode | stat.S_IRWXU)
    for path in folder.iterdir():
        if is_real_folder(path):
            make_writable(path)
        elif os.name == "nt" and not path.is_symlink():
            path.chmod(stat.S_IWRITE)


def put(path: Path, content: bytes) -> None:
    """Write a file atomically, unless it has this content. A link or folder in its place is deleted."""
    is_plain_file = not path.is_symlink() and path.is_file()
    if is_plain_file and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    if not is_plain_file:
        delete(path)
    write_atomically(path, content, mode=0o666, sync=False)  # with a mode, it keeps none that an agent has set


def note_name(file: Path, name: str) -> None:
    """Add a path to a file that lists them."""
    with file.open("ab") as listing:
        listing.write(join_names([name]))


def noted_names(file: Path) -> frozenset[str]:
    try:
        return frozenset(split_names(file.read_bytes()))
    except FileNotFoundError:
        return frozenset()


def walk(root: Path, name: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yield a path and everything beneath it, outermost first. Links are not followed."""
    try:
        status = os.lstat(f"{root}/{name}")
        inside = os.listdir(f"{root}/{name}") if stat.S_ISDIR(status.st_mode) else []  # noqa: PTH208 - a hot path
    except (FileNotFoundError, NotADirectoryError):
        return
    except PermissionError:
        make_writable(root / name)
        yield from walk(root, name)
        return
    yield name, status
    for inner in inside:
        yield from walk(root, f"{name}/{inner}")


def copy_into(source: Path, target: Path, name: str) -> None:
    """Copy a file, a link or a folder to the same path under `target`, over what is there."""
    if obstacle_above(source, name):
        return
    for inner, status in walk(source, name):
        if stat.S_ISDIR(status.st_mode):
            make_folders(target, inner)
        elif stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
            make_folders(target, inner.rpartition("/")[0])
            delete(target / inner)
            shutil.copy2(source / inner, target / inner, follow_symlinks=False)
