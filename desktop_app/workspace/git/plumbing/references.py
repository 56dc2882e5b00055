"""Reads, names and moves refs."""

import glob
import os
import re
import time
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from desktop_app.workspace.git.plumbing.commits import find_commit, was_made_here
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, exclusively, explaining, join_names, split_names
from desktop_app.workspace.git.worktrees.registration import Registration

LOCK_PATIENCE = 10.0
_OURS = ("refs/heads/retinue/", "refs/retinue/")
_PLAIN_NAME = re.compile(r"[\w-]+(/[\w-]+)+")
_LONGEST_SLUG = 48


class RefMovedError(GitError):
    pass


def tip(location: Location, ref: str) -> str | None:
    """Find a ref's commit. For one of Retinue's own, its file mostly tells, which spares asking git."""
    git_dir = location.git_dir
    if ref.startswith(_OURS) and _PLAIN_NAME.fullmatch(ref) and (git_dir / "refs" / "heads").is_dir():  # no reftable
        try:
            commit = (git_dir / ref).read_text().strip()
            if was_made_here(location.git, commit):
                return commit
        except FileNotFoundError:
            if not (git_dir / "packed-refs").exists():  # git writes that before it deletes a ref's own file
                return None
        except (OSError, ValueError):
            pass
    return find_commit(location.git, ref)


def refs(location: Location, prefix: str) -> dict[str, str]:
    folder = prefix.rpartition("/")[0] or "refs"
    listing = location.git.line("for-each-ref", "--format=%(refname) %(objectname)", "--", folder)
    return dict(line.split(" ") for line in listing.split("\n") if line and line.startswith(prefix))


def move(location: Location, ref: str, new: str, old: str | None) -> None:
    _check_name(ref)
    with explaining(f"move {ref}"), exclusively(location.shared_lock):
        try:
            _update(location, [ref], [f"update {ref}", new, old or "0" * len(new)])
        except GitError as error:
            found = find_commit(location.git, ref)
            if found == new:
                return
            if found == old:
                raise
            expected = f"was expected at {old[:12]}" if old else "was expected not to exist"
            actual = f"is at {found[:12]}" if found else "is gone"
            raise RefMovedError(
                f"{ref} {expected}, but {actual}. Something else changed it.", error.complaint
            ) from None


def pin(location: Location, commits: Mapping[str, str], dropped: Collection[str] = ()) -> None:
    """Keep these commits, each under a name below `pin_prefix`, in place of what had that name."""
    pins = {location.pin_prefix + name: commit for name, commit in commits.items()}
    unpinned = [location.pin_prefix + name for name in dropped]
    instructions = [word for ref, commit in pins.items() for word in (f"update {ref}", commit, "")]
    instructions += [word for ref in unpinned for word in (f"delete {ref}", "")]
    with explaining("keep a commit"), exclusively(location.shared_lock):
        _update(location, [*pins, *unpinned], instructions)


def delete(location: Location, names: Iterable[str], expected: Mapping[str, str] | None = None) -> None:
    """Delete all of these refs, or none if one is not at its `expected` commit."""
    names = list(dict.fromkeys(names))
    for name in names:
        _check_name(name)
    instructions = [word for name in names for word in (f"delete {name}", (expected or {}).get(name, ""))]
    if names:
        with explaining("delete branches"), exclusively(location.shared_lock):
            _update(location, names, instructions)


def is_checked_out(location: Location, ref: str) -> bool:
    """Tell whether the user has a branch checked out, or is rebasing it, in any worktree of theirs."""
    if _head_may_name(location, ref):
        folder = Path()
        for line in split_names(location.git.run("worktree", "list", "--porcelain", "-z")):
            if line.startswith("worktree "):
                folder = Path(line.removeprefix("worktree "))
            elif line == f"branch {ref}" and not Registration(location, folder).exists():
                return True
    # A rebase detaches HEAD, but comes back to its branch.
    for pattern in ("rebase-*/head-name", "worktrees/*/rebase-*/head-name"):
        for note in glob.glob(pattern, root_dir=location.git_dir):  # noqa: PTH207 - Path.glob fails if a folder goes
            with suppress(OSError):
                if os.fsdecode((location.git_dir / note).read_bytes()).strip() == ref:
                    return True
    return False


def _head_may_name(location: Location, ref: str) -> bool:
    """Read each HEAD, to spare asking git. Return False only if all are detached or plainly on other branches."""
    git_dir = location.git_dir
    if (git_dir / "reftable").is_dir():
        return True
    for name in ("HEAD", *glob.glob("worktrees/*/HEAD", root_dir=git_dir)):  # noqa: PTH207
        head = git_dir / name
        try:
            if head.is_symlink() or not head.is_file():
                return True
            text = os.fsdecode(head.read_bytes())
            if not text.startswith("ref:"):
                continue
            branch = text.removeprefix("ref:").strip()
            file = git_dir / branch
            is_alias = file.is_symlink() or (file.is_file() and file.read_bytes().startswith(b"ref:"))
            if branch == ref or is_alias or not branch.startswith("refs/heads/"):
                return True
        except (OSError, ValueError):
            return True
    return False


def free_branch_name(location: Location, title: str, taken: Collection[str]) -> str:
    # Many disks ignore case, and a branch is a file that cannot also be a folder.
    branches = [name.removeprefix("refs/heads/").lower() for name in (*refs(location, "refs/heads/"), *taken)]
    if "retinue" in branches:
        raise GitError(
            "A branch named retinue is in the way of Retinue's branches, which are named retinue/<name>. "
            "Rename it with `git branch -m retinue <new name>`."
        )
    used = {name.split("/")[1] for name in branches if name.startswith("retinue/")}
    letters = "".join(sign for sign in unicodedata.normalize("NFKD", title) if not unicodedata.combining(sign))
    slug = "-".join(re.findall("[a-z0-9]+", letters.casefold()))[:_LONGEST_SLUG].rstrip("-") or "run"
    candidates = (slug if number == 1 else f"{slug}-{number}" for number in count(1))
    return "retinue/" + next(name for name in candidates if name not in used)


def _check_name(ref: str) -> None:
    if not ref.startswith("refs/") or "\0" in ref or ".." in ref:
        raise GitError(f"{ref!r} is not the full name of a ref, such as refs/heads/retinue/name.")


def _update(location: Location, names: list[str], instructions: list[str]) -> None:
    deadline = time.monotonic() + LOCK_PATIENCE
    while True:
        last_try = time.monotonic() > deadline
        try:
            location.git.run(
                "update-ref", "--no-deref", "-m", "retinue", "-z", "--stdin", feed=join_names(instructions)
            )
            return
        except GitError as error:
            if not re.search(r"\.lock': File exists|cannot lock references", error.complaint):
                raise
            if _break_stale_locks(location, names):
                continue
            if last_try:
                advice = "If no git is running there, delete the lock file."
                raise GitError(f"The repository stayed locked: {error.complaint}. {advice}", error.complaint) from None
        time.sleep(0.05)


def _break_stale_locks(location: Location, names: list[str]) -> bool:
    """Delete old locks on Retinue's own refs, and tell whether there were any. A live git holds one only briefly."""
    broken = False
    for lock in (location.git_dir / f"{name}.lock" for name in names if name.startswith(_OURS)):
        with suppress(FileNotFoundError, NotADirectoryError):
            if time.time() - lock.stat().st_mtime >= LOCK_PATIENCE:
                lock.unlink()
                broken = True
    return broken
