"""Takes commits, files and hunks out of a branch by adding commits to it, so that nobody's history is rewritten."""

import functools
import io
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from desktop_app.workspace.git import untracked
from desktop_app.workspace.git.merge import merging, reverting
from desktop_app.workspace.git.merge.merging import Merged
from desktop_app.workspace.git.plumbing import commits, disk, index
from desktop_app.workspace.git.plumbing.index import NO_MODE, Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program


class Reversal(NamedTuple):
    tip: str
    reverts: dict[str, str]  # for each commit, the one that takes it out
    conflicts: tuple[str, ...] = ()  # at which it stopped


def repeat(location: Location, old: str, new: str, onto: str, message: str) -> Merged:
    """Make the change from `old` to `new` as one commit on `onto`, even if that changes nothing.

    An untracked file of the user's that only `old` has claimed is released, and so is theirs again.
    """
    git = location.git
    tree, conflicts = merging.merge_contents(location, onto, new, base=old)
    before, after = untracked.claimed(location, old), untracked.claimed(location, new)
    released = before - after
    if released:  # but not one that later work has removed, or made anew
        released -= index.entries(git, tree).keys() | index.differences(git, old, onto).keys()
    message = untracked.message_claiming(message, after - before, released)
    return Merged(commits.commit_tree(git, tree, [onto], message), conflicts)


def revert(location: Location, tip: str, subjects: Mapping[str, str]) -> Reversal:
    """Revert each of these commits, which are given oldest first, in a commit with its subject."""
    reverts: dict[str, str] = {}
    for commit in reversed(list(subjects)):
        message = f"{' '.join(subjects[commit].split())}\n\n{reverting.REVERTS}{commit}."
        reverted = repeat(location, commit, parent(location.git, commit), tip, message)
        if reverted.conflicts:
            return Reversal(tip, reverts, reverted.conflicts)
        tip = reverts[commit] = reverted.commit
    return Reversal(tip, reverts)


def standing_on(location: Location, tip: str, removed: Sequence[str], conflicts: Collection[str]) -> list[str]:
    """Find the later commits that do not apply without those in `removed`, which are given oldest first.

    If none can be singled out, give all that changed one of the `conflicts`.
    """
    git = location.git
    changed = {path for commit in removed for path in paths_of(git, commit)}
    content = parent(git, removed[0])
    found = []
    suspects = []
    for commit in _later(git, tip, removed[0]):
        paths = {} if commit in removed else index.differences(git, f"{commit}^", commit)
        if not _overlap(paths, changed):
            continue
        suspects += [commit] * _overlap(paths, conflicts)
        tree, unmerged = merging.merge_contents(location, content, commit, base=f"{commit}^")
        may_have_moved = any(path in changed and not change.new.exists for path, change in paths.items())
        # Other files lack the commits that were passed over, so a conflict in one of them means nothing.
        if unmerged and (
            may_have_moved or _overlap([path.partition("~")[0] for path in unmerged] + [*unmerged], changed)
        ):
            found.append(commit)
        else:
            content = tree
    return found or suspects


def changing(git: Program, tip: str, since: str, paths: Collection[str]) -> list[str]:
    """List the commits after one that changed any of these paths, oldest first."""
    return [commit for commit in _later(git, tip, since) if _overlap(paths_of(git, commit), paths)]


def _later(git: Program, tip: str, since: str) -> list[str]:
    """List a branch's own commits after one, oldest first, less each that is reverted together with its revert."""
    left = dict.fromkeys(
        git.line("rev-list", "--first-parent", "--min-parents=1", "--reverse", tip, f"^{since}").split()
    )
    for commit, undone in reverting.reverts(git, [tip], since).items():
        if commit in left and undone and undone <= left.keys():
            for each in (commit, *undone):
                del left[each]
    return list(left)


def _overlap(paths: Collection[str], others: Collection[str]) -> bool:
    return any(disk.is_within(path, others) for path in paths) or any(disk.is_within(path, paths) for path in others)


def without_file(location: Location, old: str, new: str, paths: Collection[str]) -> str:
    """Commit `new` with a file as `old` has it. A renamed one has two `paths`."""
    git = location.git
    changes = index.differences(git, old, new)
    restored = {path: changes[path].old for path in paths if path in changes}
    released = (untracked.claimed(location, new) - untracked.claimed(location, old)) & set(paths)
    if not restored and not released:
        raise GitError(f"{min(paths)} is in a submodule, so it cannot be dropped by itself. Undo its step instead.")
    message = untracked.message_claiming("Without a file", (), released)
    return commits.commit_tree(git, index.edited_tree(git, new, restored), [new], message)


def without_hunk(location: Location, old: str, new: str, paths: tuple[str, str], lines: tuple[range, range]) -> str:
    """Commit `new` with some lines of a file as `old` has them. `paths` and `lines` (from 1) are of each side."""
    git = location.git
    absent = Entry(NO_MODE, "")
    sides = zip(untracked.aligned(location, old, new), paths, strict=True)
    before, after = (index.entries(git, side).get(path, absent) for side, path in sides)
    if not (before.mode.startswith("100") and after.mode.startswith("100")):  # so the hunk is all of the change
        return without_file(location, old, new, paths)
    if index.attribute(git, "filter", paths[1:])[paths[1]] not in ("unspecified", "unset"):
        raise GitError(f"Git keeps {paths[1]} through a filter, so only the whole file can be dropped.")
    was, now = (io.BytesIO(git.run("cat-file", "blob", each.object_id)).readlines() for each in (before, after))
    now[lines[1].start - 1 : lines[1].stop - 1] = was[lines[0].start - 1 : lines[0].stop - 1]
    blob = git.line("hash-object", "-w", "--no-filters", "--stdin", feed=b"".join(now))
    tree = index.edited_tree(git, new, {paths[1]: Entry(after.mode, blob)})
    return commits.commit_tree(git, tree, [new], "Without a hunk")


@functools.lru_cache(maxsize=256)  # so that a review that is read again has the same commits
def trimmed(location: Location, span: tuple[str, str], drop: tuple[str, str], whole_file: str | None) -> str:
    """Commit the end of a step's span as it would be after a drop that was made later, on other work."""
    old, new = span
    changed = index.differences(location.git, *untracked.aligned(location, old, new))
    if not paths_of(location.git, drop[1]).isdisjoint(changed):
        made = repeat(location, *drop, new, "Without what was dropped")
        if not made.conflicts:
            return made.commit
    return without_file(location, old, new, [whole_file]) if whole_file in changed and whole_file else new


@functools.lru_cache(maxsize=256)  # likewise
def joined(location: Location, spans: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    """Join spans of one branch, oldest first, leaving out the work between them. One that it stands on stays apart."""
    found: list[tuple[str, str]] = []
    for old, new in reversed(spans):
        if found and new == found[0][0]:
            found[0] = old, found[0][1]
        elif found and not (start := repeat(location, new, old, found[0][0], "Without an earlier turn")).conflicts:
            found[0] = start.commit, found[0][1]
        else:
            found.insert(0, (old, new))
    return tuple(found)


def parent(git: Program, commit: str) -> str:
    return commits.commit_id(git, f"{commit}^")


def paths_of(git: Program, commit: str) -> set[str]:
    return set(index.differences(git, f"{commit}^", commit))


def message_of(git: Program, commit: str) -> str:
    """Read a commit's message, without its claims."""
    return untracked.without_claims(git.line("rev-list", "--no-commit-header", "--format=%B", "-1", commit))
