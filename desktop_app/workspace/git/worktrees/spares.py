"""Spares: checked-out files of a large repository, from which a new worktree is made in a moment.

A spare is a folder in the data folder, of which git has no record. It holds `files`, the `index` as it was before any
agent had them, and their `conversion`. Every file that is newer than that index is deleted before the spare is used,
so nothing passes from one run to the next. A spare is added and taken by one rename, so it needs no lock.
"""

import hashlib
import os
import shutil
import stat
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

from desktop_app.common import paths
from desktop_app.workspace import trash
from desktop_app.workspace.git.plumbing import disk, index
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, explaining, join_names, split_names
from desktop_app.workspace.git.worktrees import cone
from desktop_app.workspace.git.worktrees.checkouts import Checkout
from desktop_app.workspace.git.worktrees.registration import short_digest

FEWEST_FILES = 1000  # fewer are checked out as quickly as a spare is taken
MOST = 16  # of all repositories together
LONGEST_SECONDS = 7 * 24 * 3600
LEAST_ROOM = 5 * 10**9  # bytes that must be free on the disk

_FILES = "files"
_INDEX = "index"
_CONVERSION = "conversion"  # written last, so its date is the spare's
_DRAFT = ".draft"
_FILTERED = ":(exclude,attr:!filter)"


def is_worthwhile(index_file: Path) -> bool:
    """Tell whether an index lists enough files, on a system that dates every change to one."""
    try:
        with index_file.open("rb") as file:
            return sys.platform != "win32" and int.from_bytes(file.read(12)[8:]) >= FEWEST_FILES
    except FileNotFoundError:
        return False


def count(location: Location) -> int:
    return len(_newest_first(_key(location)))


def has_room() -> bool:
    return shutil.disk_usage(paths.data_folder()).free >= LEAST_ROOM


def make(location: Location) -> None:
    """Add a spare with the files of HEAD. This only reads the repository, and runs none of its filters."""
    draft = _shelf() / f"{uuid.uuid4().hex}{_DRAFT}"
    with explaining("prepare a worktree"):
        try:
            (draft / _FILES).mkdir(parents=True)
            git = Checkout(draft / _FILES, draft / _INDEX, location).listing_git
            hidden = cone.of_the_user(location, "HEAD").files
            index.load(git, "HEAD")
            index.drop(git, list(hidden))
            filtered = set(_filtered(git))
            plain = (name for name in index.names(git) if name not in filtered)
            git.run("checkout-index", "--index", "-z", "--stdin", feed=join_names(plain))
            _add(draft, location, conversion(git, location))
        finally:
            trash.put([draft])


def keep(folder: Path, clean_index: Path, converted_by: str, location: Location) -> None:
    """Make a spare of a worktree's folder. Ignored and decrypted files are not left lying in it."""
    git = Checkout(folder, clean_index, location).listing_git
    unwanted = [".git", *split_names(git.run("ls-files", "-z", "--others", "--directory")), *_filtered(git)]
    if (folder / ".gitmodules").exists():
        unwanted += index.layout(git).submodules
    names = (name.rstrip("/") for name in unwanted)
    trash.put(folder / name for name in names if not disk.obstacle_above(folder, name))
    draft = _beside(folder)
    draft.mkdir()
    shutil.copy2(clean_index, draft / _INDEX)
    folder.rename(draft / _FILES)
    _add(draft, location, converted_by)


def claim(folder: Path, location: Location) -> str | None:
    """Set a spare aside for a worktree that is to be made in this folder. Return its conversion, if there is one."""
    spare = _beside(folder)
    if not (spare / _FILES).is_dir():  # otherwise an earlier try was cut off
        trash.put([spare])
        for candidate in _newest_first(_key(location)):
            spare.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # another worktree has taken it
                candidate.rename(spare)
                break
        else:
            return None
    try:
        _undo_changes(spare)
        return (spare / _CONVERSION).read_text()
    except (OSError, GitError):
        release(folder)
        return None


def move_in(folder: Path, index_file: Path) -> None:
    """Give a worktree the files and index of the spare that was claimed for it."""
    spare = _beside(folder)
    shutil.copyfile(spare / _INDEX, index_file)  # with today's date, git need not read a file to trust its entry
    (spare / _FILES).rename(folder)
    disk.delete(spare)


def release(folder: Path) -> None:
    """Delete a spare that was on its way into or out of this folder."""
    _retire(_beside(folder))


def conversion(git: Program, location: Location) -> str:
    """Sum up what decides a checked-out file's bytes besides its blob, such as the rules for line endings."""
    pattern = r"^core\.(autocrlf|eol|symlinks|filemode|attributesfile)$"
    settings = git.run("config", "-z", "--type=path", "--get-regexp", pattern, accept=(0, 1))
    named = [entry.partition("\n")[2] for entry in split_names(settings) if entry.startswith("core.attributesfile")]
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", "attributes")
    digest = hashlib.sha256(settings + git.run("ls-files", "-z", "--stage", "--", ":(glob)**/.gitattributes"))
    for file in (location.git_dir / "info" / "attributes", usual, *map(Path, named)):
        with suppress(OSError):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def prune() -> None:
    """Delete the spares that are too old or too many, and all of them when the disk is short of room."""
    spares = _newest_first()
    most = MOST if spares and has_room() else 0
    for position, spare in enumerate(spares):
        if position >= most or time.time() - _date(spare) > LONGEST_SECONDS:
            _retire(spare)


def drop_all(location: Location) -> None:
    """Delete a repository's spares."""
    for spare in _newest_first(_key(location)):
        _retire(spare)


def drop_drafts() -> None:
    """Delete the spares that an earlier engine left half made."""
    trash.put(_shelf().glob(f"*{_DRAFT}"))


def _shelf() -> Path:
    return paths.data_folder().absolute() / "spares"


def _key(location: Location) -> str:
    return short_digest(location.checkout_git_dir)


def _beside(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.spare")


def _newest_first(key: str = "*") -> list[Path]:
    return sorted(_shelf().glob(f"{key}-*"), key=_date, reverse=True)


def _date(spare: Path) -> float:
    try:
        return (spare / _CONVERSION).stat().st_mtime
    except OSError:
        return 0


def _filtered(git: Program) -> list[str]:
    return split_names(git.run("ls-files", "-z", "--", _FILTERED))


def _add(draft: Path, location: Location, converted_by: str) -> None:
    (draft / _CONVERSION).write_text(converted_by)
    _shelf().mkdir(exist_ok=True)
    draft.rename(_shelf() / f"{_key(location)}-{uuid.uuid4().hex[:12]}")


def _undo_changes(spare: Path) -> None:
    """Delete each file that has changed since the index was written. No program can set a ctime back."""
    files = spare / _FILES
    changed = _find(files, "-cnewer", spare / _INDEX)
    _rescue(spare, changed)
    usual = stat.S_IMODE(spare.stat().st_mode)
    for name in changed:
        if disk.is_real_folder(files / name):
            (files / name).chmod(usual)
        else:
            (files / name).unlink()


def _retire(spare: Path) -> None:
    with suppress(OSError, GitError):  # it is half made, or has just been taken
        if (spare / _CONVERSION).exists():
            _rescue(spare, _find(spare / _FILES, "-newer", spare / _CONVERSION))
    trash.put([spare])


def _rescue(spare: Path, names: list[str]) -> None:
    """Copy the files that were written since it became a spare, as by a person whose shell was still in it."""
    since = (spare / _CONVERSION).stat().st_mtime_ns
    target = paths.data_folder() / "rescued" / "spares" / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {spare.stem[-12:]}"
    for name in names:
        status = (spare / _FILES / name).lstat()
        if status.st_mtime_ns > since and status.st_ctime_ns > since and not stat.S_ISDIR(status.st_mode):
            disk.copy_into(spare / _FILES, target, name)


def _find(folder: Path, test: str, reference: Path) -> list[str]:
    """List the paths that pass one of find's tests, outermost first. A walk in Python would hold up the engine."""
    command = ["find", ".", test, str(reference.absolute()), "-print0"]
    found = subprocess.run(command, cwd=folder, env={"PATH": os.defpath}, stdin=subprocess.DEVNULL, capture_output=True)
    if found.returncode:
        raise GitError(f"Could not read all of {folder}.")
    return [name.removeprefix("./") for name in split_names(found.stdout)]
