"""What a person's settings add to the paths that agents may read, and take from them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from desktop_app.config.settings import Settings
from desktop_app.workspace.files.symlinks import follow


@dataclass(frozen=True, slots=True)
class Visibility:
    """The absolute paths that are opened and closed to an agent. The inner of two wins, and on a tie `unreadable`."""

    readable: tuple[Path, ...] = ()
    unreadable: tuple[Path, ...] = ()
    checkout: Path | None = None  # the user's own, for an agent that has a worktree in its place


def visibility_of(
    settings: Settings,
    project: Path,
    *,
    checkout: Path | None = None,
    worktree: Path | None = None,
    origin: Path | None = None,
    allowed: Iterable[str | Path] = (),
) -> Visibility:
    """Turn `readable`, `unreadable` and the paths that a person `allowed` into paths for one agent.

    `project` is the folder that the person chose. `checkout` and `worktree` are the tops of its repository and of the
    agent's copy. A path in the checkout also stands for that path in the worktree. So does one in `origin`, the top
    on the machine that started the run, where `checkout` is a worker's clone.
    """

    def named(names: Iterable[str] | None) -> tuple[Path, ...]:
        paths = [_absolute(name, project) for name in names or () if name.strip()]
        if checkout and worktree:
            ways = [way for path in paths for way in (path, follow(path).target)]
            places = [_inside(way, top) for way in ways for top in {checkout, origin or checkout}]
            paths += [worktree / place for place in places if place is not None]
        return tuple(dict.fromkeys(paths))

    return Visibility(
        readable=(*named(settings.readable), *map(Path, allowed)),
        unreadable=named(settings.unreadable),
        checkout=checkout if worktree else None,
    )


def _absolute(name: str, project: Path) -> Path:
    expanded = os.path.expanduser(name.strip())  # noqa: PTH111 (Path's fails on an unknown user)
    return Path(os.path.normpath(project / expanded))


def _inside(path: Path, top: Path) -> Path | None:
    """Find the path's place in `top`, however that is reached. A link below `top` is not followed."""
    real_top = os.path.realpath(top)
    above = (folder for folder in (*reversed(path.parents), path) if os.path.realpath(folder) == real_top)
    return next((path.relative_to(folder) for folder in above), None)
