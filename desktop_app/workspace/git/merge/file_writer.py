"""Writes a merge's files into the user's checkout, each whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from desktop_app.workspace.git.plumbing import disk, index
from desktop_app.workspace.git.plumbing.index import Difference
from desktop_app.workspace.git.plumbing.program import GitError, Program, join_names

_DRAFT = ".retinue-draft"


def delete_drafts(git: Program, names: Collection[str]) -> None:
    """Delete the drafts that a killed attempt may have left beside these files."""
    places = {name[: name.rfind("/") + 1] + _DRAFT for name in names}
    drafts = [name for name in places if disk.is_file_or_link(git.folder, name)]
    index.drop(git, drafts)
    for name in drafts:
        (git.folder / name).unlink()


def write(git: Program, staging: Path, changes: Mapping[str, Difference], exact: Mapping[str, Path]) -> None:
    """Carry out the changes. `exact` has files to copy into place, where git would convert what it has stored."""
    # Attributes decide how the other files are converted, so they go first.
    first = {
        name
        for name in changes
        if name.rpartition("/")[2] == ".gitattributes" and not disk.obstacle_above(git.folder, name)
    }
    for names in (first, changes.keys() - first):
        if names:
            _write_together(git, staging, {name: changes[name] for name in sorted(names)}, exact)


def _write_together(git: Program, staging: Path, changes: Mapping[str, Difference], exact: Mapping[str, Path]) -> None:
    """Write the files in a staging folder and then rename them into place, so none is ever half written."""
    written = {name: change.new for name, change in changes.items() if change.new.exists}
    disk.delete(staging)
    staging.mkdir()
    scratch = git.with_index(staging / "index")
    index.record_entries(scratch, written)
    scratch.run("checkout-index", f"--prefix={staging.as_posix()}/files/", "-z", "--stdin", feed=join_names(written))
    for name in written.keys() & exact.keys():
        (staging / "files" / name).unlink()
        shutil.copy(exact[name], staging / "files" / name, follow_symlinks=False)
    git.run("update-index", "-q", "--ignore-submodules", "--refresh", accept=(0, 1))
    if edited := sorted(changes.keys() & index.touched(git)):
        raise GitError(f"{edited[0]} was edited while the changes were being applied. Apply them again.")
    for name in changes.keys() - written.keys():
        (git.folder / name).unlink(missing_ok=True)
        for parent in reversed(list(disk.parents_of(name))):
            with suppress(OSError):  # it still holds something
                (git.folder / parent).rmdir()
    for name in written:
        _put_in_place(staging / "files" / name, git.folder / name, changes[name])
    disk.delete(staging)


def _put_in_place(staged: Path, target: Path, change: Difference) -> None:
    if disk.is_real_folder(target):
        for folder, _, _ in os.walk(target, topdown=False):
            Path(folder).rmdir()
    elif target.is_file() and not target.is_symlink() and not staged.is_symlink():
        permissions = stat.S_IMODE(target.stat().st_mode)
        if change.old.mode != change.new.mode:
            executable = (permissions & 0o444) >> 2 if change.new.mode == "100755" else 0
            permissions = permissions & ~0o111 | executable
        staged.chmod(permissions)
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        staged.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        Path(shutil.copy(staged, target.with_name(_DRAFT), follow_symlinks=False)).replace(target)
