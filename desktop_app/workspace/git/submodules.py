"""Edits inside submodules. Each becomes a commit in the user's own repository of the submodule, held by a ref."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop_app.workspace.git.plumbing import commits, disk, references
from desktop_app.workspace.git.plumbing.location import Location


def having(location: Location, name: str, *wanted: str) -> Location | None:
    """Find the user's checkout of a submodule, if it has all of these commits."""
    inner = location.submodule(name)
    return inner if inner and commits.existing(inner.git, wanted) == set(wanted) else None


def holding(location: Location, path: str, contents: Sequence[str]) -> tuple[str, Location, list[str]] | None:
    """Find the submodule that a path is in: its name, its checkout, and its commit in each of these trees."""
    for name in disk.parents_of(path):
        if (location.top / name / ".git").exists():
            words = [f"{content}:{name}" for content in contents]
            found = location.git.attempt("rev-parse", *words, accept=(0, 128))
            ids = found.stdout.decode(errors="replace").split()
            inner = None if found.returncode else having(location, name, *ids)
            if inner:
                return name, inner, ids
    return None


def keep(inner: Location, commit: str) -> str:
    """Pin a submodule's commit, which the outer repository's refs do not protect. Return it."""
    references.pin(inner, {commit: commit})
    return commit


def release(location: Location) -> None:
    """Delete the pins that `keep` made for this branch, in every submodule."""
    for inner in _checkouts(location):
        references.delete(inner, references.refs(inner, inner.pin_prefix))


def copy_pins(location: Location, branch_id: str) -> None:
    """Pin for this branch what another has pinned, in every submodule."""
    for inner in _checkouts(location):
        if theirs := references.refs(inner, replace(inner, branch_id=branch_id).pin_prefix):
            references.pin(inner, {commit: commit for commit in theirs.values()})


def _checkouts(location: Location) -> Iterator[Location]:
    """Yield the user's checkout of each submodule, at any depth."""
    listing = location.git.line("config", "-z", "--file", ".gitmodules", "--get-regexp", r"\.path$", accept=(0, 1))
    for entry in listing.split("\0")[:-1]:
        inner = location.submodule(entry.partition("\n")[2])
        if inner and inner.top != location.top:
            yield inner
            yield from _checkouts(inner)
