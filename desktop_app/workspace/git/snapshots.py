"""Recording the user's files as they are, through a copy of their index."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from desktop_app import paths
from desktop_app.workspace.git import disk, index
from desktop_app.workspace.git.commits import commit_tree, find_commit, trees_of
from desktop_app.workspace.git.location import Location
from desktop_app.workspace.git.program import Program, explaining


def snapshot(location: Location, message: str, parents: Sequence[str] | None) -> str:
    with explaining("record the workspace's files"), current_files(location) as git:
        tree = git.line("write-tree")
    if parents is None:
        head = find_commit(location.git, "HEAD")
        if head and trees_of(location.git, head) == [tree]:
            return head
        parents = [head] if head else []
    return commit_tree(location.git, tree, parents, message)


@contextmanager
def current_files(location: Location) -> Iterator[Program]:
    """Git on a throwaway index that holds the user's files, less the ignored ones and nested repositories."""
    location.refuse_if_unfinished()
    with tempfile.TemporaryDirectory(prefix="retinue-index-") as folder:
        copy = Path(folder, "index")
        with suppress(FileNotFoundError), (location.checkout_git_dir / "index").open("rb") as original:
            with copy.open("wb") as duplicate:
                shutil.copyfileobj(original, duplicate)
            written = os.fstat(original.fileno()).st_mtime_ns
            os.utime(copy, ns=(written, written))  # an index's date tells git which entries to doubt
        git = location.git.with_index(copy)
        touched = index.touched(git)
        moved_submodules = [
            name
            for name in (index.layout(git).submodules.keys() & touched if touched else ())
            if disk.is_real_folder(location.top / name) and not disk.obstacle_above(location.top, name)
        ]
        index.record_touched(git, [name for name in touched if name not in moved_submodules])
        new_files = [name for name in index.untracked(git, _own_data(location.top)) if not name.endswith("/")]
        index.record_files(git, moved_submodules + new_files)
        yield git


def _own_data(top: Path) -> list[str]:
    places = (paths.data_folder().resolve(), paths.config_file().resolve())
    return [place.relative_to(top).as_posix() for place in places if place.is_relative_to(top)]
