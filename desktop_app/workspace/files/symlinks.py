"""Follows a path through its links."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_MOST_LINKS = 40  # as in the kernel


@dataclass(frozen=True, slots=True)
class Route:
    target: Path  # with no link left in it
    links: tuple[tuple[Path, str], ...] = ()  # each link on the way, and what it says

    def has_link_in(self, folders: Iterable[Path]) -> bool:
        return any(link.is_relative_to(folder) for folder in folders for link, _ in self.links)


def follow(path: str | Path) -> Route:
    """Resolve an absolute path, which need not exist."""
    anchor, *ahead = Path(path).parts
    ahead.reverse()
    reached = anchor
    links: list[tuple[Path, str]] = []
    # Text, not Path: this runs for every program on a PATH.
    while ahead:
        step = os.path.normpath(os.path.join(reached, ahead.pop()))  # noqa: PTH118
        if len(links) < _MOST_LINKS and (text := link_text(step)) is not None:
            links.append((Path(step), text))
            ahead += reversed(Path(text).parts)
        else:
            reached = step
    return Route(Path(reached), tuple(links))


def link_text(path: str | Path) -> str | None:
    """Read a link. Anything else gives None."""
    try:
        return os.readlink(path)  # noqa: PTH115
    except (OSError, ValueError):
        return None


def exists(path: str | Path) -> bool:
    """Check for a file without failing at a closed folder or an impossible name, as `Path.exists` does."""
    return os.path.exists(path)  # noqa: PTH110


def is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113


def names_in(folder: Path) -> list[str]:
    """List a folder. One that is missing or closed is empty."""
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
