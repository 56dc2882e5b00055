"""Lists the files of a workspace that git does not ignore."""

import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.access import FileAccess, explaining_failure
from desktop_app.workspace.files.reading import page_of
from desktop_app.workspace.git import Git

_CHOICE = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MOST_CHOICES = 64


def list_files(git: Git, confinement: FileAccess, pattern: str, *, offset: int, size: int) -> str:
    """List the files that match a pattern.

    Shallow ones come first, so that one page gives the shape of a large project.
    """
    with explaining_failure("list", pattern or "."):
        matches = matcher(confinement, pattern)
        names = [
            os.fsencode(name).decode(errors="replace")
            for name in files_under(git, confinement.root)
            if matches(name) and not confinement.hides(confinement.root / name)
        ]
    names.sort(key=lambda name: (name.count("/"), name))
    if not names:
        return "No files found. Those that .gitignore names are left out."
    if offset >= len(names):
        raise RetinueError(f"The list ends after {len(names)}. Use a lower offset.")
    return page_of(names, offset=offset, size=size, total=len(names))


def matcher(confinement: FileAccess, pattern: str) -> Callable[[str], bool]:
    """Make a test for paths in the workspace. A pattern with no slash matches in every folder."""
    globs = _globs(confinement, pattern)
    return lambda name: any(_matches(glob, name.split("/")) for glob in globs)


def files_under(git: Git, folder: Path) -> Iterator[str]:
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    with git.output(folder, *git.repository_options(folder), *listing) as output:
        names = {os.fsdecode(name).rstrip("/") for name in output.read().split(b"\0") if name}
    for name in names:
        path = folder / name
        try:
            mode = path.lstat().st_mode
        except OSError:  # tracked, but deleted since
            continue
        if not stat.S_ISDIR(mode):
            yield name
        elif os.path.lexists(path / ".git") and path.resolve() == path != folder:  # git stops at an inner repository
            yield from (f"{name}/{inner}" for inner in files_under(git, path))


def _globs(confinement: FileAccess, pattern: str) -> list[Sequence[str]]:
    """Expand the pattern's alternatives, each split into the parts of a path."""
    is_path = Path(pattern).is_absolute() or ".." in Path(pattern).parts
    if is_path:
        pattern = f"./{confinement.readable(pattern).relative_to(confinement.root).as_posix()}"
    # A real name such as app/[id] holds what a glob would read as a choice of letters.
    literal = [re.sub(r"([\[*?])", r"[\1]", pattern)] if "[" in pattern else []
    choices = [*islice(_choices(pattern), _MOST_CHOICES), *literal]
    return [Path(choice).parts if "/" in choice or not Path(choice).parts else ("**", choice) for choice in choices]


def _choices(pattern: str) -> Iterator[str]:
    choice = _CHOICE.search(pattern)
    if choice is None:
        yield pattern
        return
    for option in choice[1].split(","):
        yield from _choices(pattern[: choice.start()] + option + pattern[choice.end() :])


def _matches(glob: Sequence[str], parts: Sequence[str]) -> bool:
    """Tell whether the glob names the file or a folder above it."""
    matched_depths = [0]
    for piece in glob:
        if piece == "**":
            matched_depths = list(range(matched_depths[0], len(parts) + 1))
        else:
            matched_depths = [n + 1 for n in matched_depths if n < len(parts) and fnmatchcase(parts[n], piece)]
        if not matched_depths:
            return False
    return True
