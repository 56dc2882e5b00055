"""What a person's settings add to the paths that agents may read, and take from them."""

import glob
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from desktop_app.settings import Settings


@dataclass(frozen=True, slots=True)
class Visibility:
    """Absolute paths. Where one lies inside another the inner one decides, and on a tie `unreadable` does."""

    readable: tuple[Path, ...] = ()
    unreadable: tuple[Path, ...] = ()
    checkout: Path | None = None  # the user's own, for an agent that has a worktree in its place


def visibility_of(
    settings: Settings,
    project: Path,
    *,
    checkout: Path | None = None,
    worktree: Path | None = None,
    allowed: Iterable[str | Path] = (),
) -> Visibility:
    """Turn `readable`, `unreadable` and the paths that a person `allowed` into paths for one agent.

    `project` is the folder that the person chose. `checkout` and `worktree` are the tops of its repository and of the
    agent's copy. A path in the checkout also stands for that path in the worktree.
    """

    def with_twins(paths: Iterable[Path]) -> tuple[Path, ...]:
        found = []
        for path in paths:
            found.append(path)
            if checkout and worktree and (inside := _inside(path, checkout)) is not None:
                found.append(worktree / inside)
        return tuple(dict.fromkeys(found))

    def named(names: Iterable[str] | None) -> tuple[Path, ...]:
        paths = with_twins(_absolute(name, project) for name in names or () if name.strip())
        return tuple(dict.fromkeys(match for path in paths for match in _matches(path, (worktree, project))))

    return Visibility(
        readable=(*named(settings.readable), *map(Path, allowed)),
        unreadable=named(settings.unreadable),
        checkout=checkout if worktree else None,
    )


def _absolute(name: str, project: Path) -> Path:
    expanded = os.path.expanduser(os.path.expandvars(name.strip()))  # noqa: PTH111 (Path's fails on an unknown user)
    return Path(os.path.normpath(project / expanded))


def _inside(path: Path, top: Path) -> Path | None:
    """The path's place in `top`, however that is reached. A link below `top` is not followed."""
    real_top = os.path.realpath(top)
    above = (folder for folder in (*reversed(path.parents), path) if os.path.realpath(folder) == real_top)
    return next((path.relative_to(folder) for folder in above), None)


def _matches(path: Path, tops: Iterable[Path | None]) -> list[Path]:
    """The path itself, and what it matches as a pattern such as `*.pem`."""
    top = next((top for top in tops if top and path.is_relative_to(top)), Path(path.anchor))
    pattern = str(path.relative_to(top))
    if not any(sign in pattern for sign in "*?["):
        return [path]
    matches = glob.glob(pattern, root_dir=top, recursive=True, include_hidden=True)  # noqa: PTH207
    return [path, *(top / match for match in sorted(matches))]
