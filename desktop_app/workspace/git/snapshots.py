"""Commits the user's files as they are, through a copy of their index."""

import os
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop_app.common import paths
from desktop_app.workspace.git import by_products, submodules
from desktop_app.workspace.git.filters import Filters
from desktop_app.workspace.git.plumbing import disk, gc, index
from desktop_app.workspace.git.plumbing.commits import commit_tree, find_commit, trees_of
from desktop_app.workspace.git.plumbing.index import SUBMODULE_MODE, Entry
from desktop_app.workspace.git.plumbing.location import Location, Start
from desktop_app.workspace.git.plumbing.program import GitError, Program, explaining


def snapshot(
    location: Location,
    message: str,
    parents: Sequence[str] | None,
    included: Collection[str],
    excluded: Collection[str],
) -> Start:
    """Commit the tracked files with the untracked ones under `included`, and the other untracked ones apart."""
    with explaining("record the workspace's files"), tracked_files(location) as git:
        others = [name for name in untracked_files(location, git, included) if not disk.is_within(name, excluded)]
        index.record_files(git, (name for name in others if disk.is_within(name, included)))
        tracked = _commit_tracked(location, git, message, parents)
        others = [name for name in others if not disk.is_within(name, included)]
        if not others:
            return Start(tracked, None)
        with index.scratch(git) as apart:
            index.record_files(apart, others)
            return Start(tracked, commit_tree(git, index.write_tree(apart), [], "Your untracked files"))


def untracked_files(location: Location, git: Program | None = None, included: Collection[str] = ()) -> list[str]:
    """List what git neither tracks nor ignores, less nested repositories, Retinue's own data and by-products.

    A by-product stays if `included` names it, or a part of it.
    """
    git = git or location.git
    places = (paths.data_folder().resolve(), paths.config_file().resolve())
    own_data = [place.relative_to(location.top).as_posix() for place in places if place.is_relative_to(location.top)]
    names = [name for name in index.untracked(git, own_data) if not name.endswith("/")]
    generated = by_products.among(git, names, lambda: index.names(git))

    def is_named(name: str) -> bool:
        return any(len(place) >= len(generated[name]) and place in included for place in (name, *disk.parents_of(name)))

    return [name for name in names if name not in generated or is_named(name)]


@contextmanager
def tracked_files(location: Location) -> Iterator[Program]:
    """Give git a throwaway index that holds the user's tracked files as they are on the disk."""
    location.refuse_if_unfinished()
    with index.scratch(location.git.with_settings(Filters(location).storing)) as git:
        copy = Path(git.variables["GIT_INDEX_FILE"])
        with suppress(FileNotFoundError), (location.checkout_git_dir / "index").open("rb") as original:
            with copy.open("wb") as duplicate:
                shutil.copyfileobj(original, duplicate)
            written = os.fstat(original.fileno()).st_mtime_ns
            os.utime(copy, ns=(written, written))  # an index's date tells git which entries to doubt
        touched = index.touched(git)
        moved_submodules = [
            name
            for name in (index.layout(git).submodules.keys() & touched if touched else ())
            if disk.is_real_folder(location.top / name) and not disk.obstacle_above(location.top, name)
        ]
        index.record_touched(git, [name for name in touched if name not in moved_submodules])
        index.record_files(git, moved_submodules)
        yield git


def _commit_tracked(location: Location, git: Program, message: str, parents: Sequence[str] | None) -> str:
    for name, commit in index.layout(git).submodules.items():
        if inner := submodules.having(location, name, commit):
            with gc.paused(inner), tracked_files(inner) as inner_git:
                edited = _commit_tracked(inner, inner_git, message, None)
                if edited != commit:
                    index.record_entries(git, {name: Entry(SUBMODULE_MODE, submodules.keep(inner, edited))})
    tree = index.write_tree(git)
    head = find_commit(git, "HEAD")
    if head is None or trees_of(git, head) != [tree]:
        _refuse_unfiltered(location, git, head or index.edited_tree(git, None, {}), tree)
    elif parents is None:
        return head
    return commit_tree(git, tree, [head] if head and parents is None else parents or [], message)


def _refuse_unfiltered(location: Location, git: Program, old: str, new: str) -> None:
    for path, name in Filters(location).lacking(git, index.differences(git, old, new)).items():
        raise GitError(
            f"You have changed {path}, which must go through the git filter {name}, and that is not set up in "
            f"{location.top}. Set it up or unlock the repository, then try again."
        )
