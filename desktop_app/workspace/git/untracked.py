"""The user's untracked files, which are in every worktree and on no branch.

They are in a commit of their own, which only a local ref holds. A commit that changes or removes one claims it, with a
line in its message. From there on the file is the branch's, and what it is compared with is the user's version.
A commit that undoes the change releases the claim.
"""

import functools
import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from desktop_app.workspace.git.plumbing import commits, disk, index
from desktop_app.workspace.git.plumbing.index import Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import Program

_CLAIMS = "Untracked-File: "
_RELEASES = "Untracked-File-Released: "
_KEYS = f"({_CLAIMS}|{_RELEASES})"
_LINE = re.compile(rf'^{_KEYS}("(?:[^"\\\n]|\\.)*")$', re.MULTILINE)


def message_claiming(message: str, names: Collection[str], released: Collection[str] = ()) -> str:
    """Add the claims to a commit's message. A model's text that looks like one is set apart."""
    message = re.sub(f"(?m)^(?={_KEYS})", " ", message.replace("\0", "").strip())
    lines = [_CLAIMS + json.dumps(name) for name in sorted(names)]
    lines += [_RELEASES + json.dumps(name) for name in sorted(released)]
    return "\n".join([message or "A change", "", *lines])


def without_claims(message: str) -> str:
    return _LINE.sub("", message).strip()


def claimed(location: Location, commit: str) -> frozenset[str]:
    """Find the untracked files that this commit or an earlier one has changed or removed."""
    if not any(start.untracked for start in location.starts):
        return frozenset()
    return _claimed(location.top, location.checkout_git_dir, location.starts[0].tracked, commit)


def beside(location: Location, commit: str) -> tuple[str, set[str]]:
    """Give a worktree's files at this commit: their tree, and the names of the untracked ones among them."""
    files = _files(location, commit)
    return _adding(location.git, commit, {name: files[name] for name in files.keys() - claimed(location, commit)})


def aligned(location: Location, *ids: str) -> Sequence[str]:
    """Make commits comparable: each gets the user's version of the files that only others of them have claimed."""
    claims = [claimed(location, commit) for commit in ids]
    every_claim = frozenset().union(*claims)
    contents = []
    for commit, own in zip(ids, claims, strict=True):
        files = _files(location, commit) if own != every_claim else {}
        missing = {name: files[name] for name in files.keys() & (every_claim - own)}
        contents.append(_adding(location.git, commit, missing)[0] if missing else commit)
    return contents


@functools.lru_cache(maxsize=256)
def _claimed(top: Path, git_dir: Path, start: str, commit: str) -> frozenset[str]:
    options = ("--topo-order", "--reverse", "--format=%B", "--extended-regexp", f"--grep=^{_KEYS}")
    lines = _LINE.findall(Program(top, git_dir).line("rev-list", *options, commit, f"^{start}"))
    latest = {json.loads(name): key for key, name in lines}
    return frozenset(name for name, key in latest.items() if key == _CLAIMS)


def _files(location: Location, commit: str) -> dict[str, Entry]:
    """List the untracked files of the latest start that this commit is built on."""
    if not location.starts:
        return {}
    first, *later = location.starts
    built_on = (start for start in reversed(later) if commits.is_ancestor(location.git, start.tracked, commit))
    untracked = next(built_on, first).untracked
    return index.entries(location.git, untracked) if untracked else {}


def _adding(git: Program, commit: str, files: dict[str, Entry]) -> tuple[str, set[str]]:
    """Write the commit's tree with those of the files that it has room for. Return it, and their names."""
    if not files:
        return commits.trees_of(git, commit)[0], set()
    with index.scratch(git, commit) as both:
        tracked = set(index.names(both))
        taken = tracked | {folder for name in tracked for folder in disk.parents_of(name)}
        fitting = {name for name in files.keys() - taken if tracked.isdisjoint(disk.parents_of(name))}
        index.record_entries(both, {name: files[name] for name in fitting})
        return index.write_tree(both), fitting
