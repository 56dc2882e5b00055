"""Copies ignored paths into a worktree."""

import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import explaining


def copy_paths(source: Path, target: Path, paths: Iterable[str], tracked: Collection[Path] = ()) -> None:
    """Replace each path in `target` with a copy of that in `source`, through which the original cannot be changed.

    The `tracked` files in `target` stay as they are, since a run may have changed them.
    """
    spared = {path.parent.resolve() / path.name for path in tracked}
    above_spared = {folder for path in spared for folder in path.parents}
    source = source.resolve()
    target = target.resolve()
    if source == target:
        return
    for name in [disk.relative_name(path) for path in paths]:
        with explaining(f"copy {name}"):
            original = Path(os.path.realpath(source / name))
            if not original.is_relative_to(source) or original == source:
                raise RetinueError(
                    f"{name} leads outside the workspace, so it cannot be copied. Remove it from `copy`."
                )
            if ".git" in name.casefold().split("/") or target.is_relative_to(original):
                raise RetinueError(f"{name} holds a repository's or a worktree's own files. Remove it from `copy`.")
            if not original.exists():
                continue
            disk.make_folders(target, name.rpartition("/")[0])
            _replace(original, target / name, source, target, spared, above_spared)


def _replace(original: Path, copy: Path, source: Path, target: Path, spared: set[Path], above: set[Path]) -> None:
    if copy in above and disk.is_real_folder(copy):
        for inner in original.iterdir() if disk.is_real_folder(original) else ():
            if inner.name != ".git":
                _replace(inner, copy / inner.name, source, target, spared, above)
    elif copy not in spared:
        disk.delete(copy)
        _copy(original, copy, source, target)


def _copy(original: Path, copy: Path, source: Path, target: Path) -> None:
    if original.is_symlink():
        destination = Path(os.path.realpath(original))
        written = original.readlink()
        if not destination.is_relative_to(source):  # such as an interpreter, or a package that is linked in
            if destination.is_file():
                shutil.copy2(destination, copy)
        elif written.is_absolute() or not Path(os.path.normpath(copy.parent / written)).is_relative_to(target):
            copy.symlink_to(os.path.relpath(target / destination.relative_to(source), copy.parent))
        else:
            copy.symlink_to(written)
    elif original.is_dir():
        copy.mkdir()
        for inner in original.iterdir():
            if inner.name != ".git" or disk.is_real_folder(inner):  # a .git file is a link in all but name
                _copy(inner, copy / inner.name, source, target)
    elif original.is_file():
        shutil.copy2(original, copy)
