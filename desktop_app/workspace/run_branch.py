"""How a run's branch stands to the user's files: where it starts, what it takes in, and what they still lack."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from desktop_app.store.db.tables import Branch
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, pull_requests
from desktop_app.workspace import locations
from desktop_app.workspace.git import Applied, GitError, Repository
from desktop_app.workspace.git.merge import reverting
from desktop_app.workspace.git.plumbing import commits, disk, gc, index
from desktop_app.workspace.git.plumbing.location import Start


def start(repository: Repository, included: Collection[str], copied: Sequence[str]) -> Start:
    """Record and pin the user's files for a new branch. `included` are the untracked paths that go on it."""
    with gc.paused(repository):
        found = repository.snapshot(
            "Your uncommitted changes", included=included, excluded=_from_top(repository, copied)
        )
        _pin(repository, found)
    return found


def take_in(branch: Branch, included: Collection[str], copied: Sequence[str]) -> Applied:
    """Merge the checkout's newer changes into the branch. A conflict changes nothing."""
    repository = locations.repository(branch)
    tip = require_tip(branch)
    refuse_if_checked_out(branch, branch.ref)
    with gc.paused(repository):
        # A file that an apply wrote is untracked in the checkout, and is the branch's all the same.
        on_branch = {*included, *index.entries(repository.git, tip), *index.entries(repository.git, branch.base)}
        parents = list(dict.fromkeys(filter(None, [branch.base, repository.tip("HEAD")])))
        newer = repository.snapshot("Your files", parents, included=on_branch, excluded=_from_top(repository, copied))
        untracked = _changed_untracked(repository, repository.starts[-1], newer)
        repository = replace(repository, starts=(*repository.starts, newer))
        if not untracked and not repository.changes(branch.base, newer.tracked):
            return Applied()
        merged = repository.merge(tip, newer.tracked, "Take in the checkout's newer changes", base=branch.base)
        if merged.conflicts:
            return Applied(conflicts=merged.conflicts)
        _pin(repository, newer)
        # A start counts only for the commits that are built on it, so it does no harm before the ref has moved.
        branches.change(branch.id, untracked=repository.starts)
        repository.move(branch.ref, merged.commit, tip)
    branches.change(branch.id, start=newer.tracked, base=newer.tracked)
    return Applied(tuple(sorted({*untracked, *(file.path for file in repository.changes(tip, merged.commit))})))


def has_unapplied_work(branch: Branch, repository: Repository) -> bool:
    """Tell whether another run in this repository should continue the branch."""
    if branch.discarded or branch.node != here() or Repository.from_record(branch.repository) != repository:
        return False
    git = locations.repository(branch)
    tip = git.tip(branch.ref)
    if tip is None:
        return False
    return bool(git.changes(branch.base, tip)) and not is_merged(branch, tip)


def is_merged(branch: Branch, tip: str) -> bool:
    """Tell whether the user's history has all of a branch's unapplied work: as it is, squashed or as shipped."""
    repository = locations.repository(branch)
    git = repository.git
    head = repository.tip("HEAD")
    if head is None:
        return False
    if commits.is_ancestor(git, tip, head):
        return True
    made = (each for row in pull_requests.of_branch(branch.id) for each in pull_requests.made_for(row))
    shipped = [(each.base, each.commit) for each in made if tip in each.sources]  # which hooks may have altered
    return any(
        reverting.has_change(repository, head, old, new) and not reverting.holds(repository, head, new, old)
        for old, new in [(branch.base, tip), *shipped]
    )


def require_tip(branch: Branch) -> str:
    tip = locations.repository(branch).tip(branch.ref)
    if tip is None:
        raise GitError(f"The branch {branch.name} no longer exists.")
    return tip


def refuse_if_checked_out(branch: Branch, *refs: str) -> None:
    for ref in refs:
        if locations.repository(branch).is_checked_out(ref):
            raise GitError(f"You have {ref.removeprefix('refs/heads/')} checked out: switch to another branch first.")


def _pin(repository: Repository, start: Start) -> None:
    repository.pin({f"starts/{commit}": commit for commit in start if commit})


def _changed_untracked(repository: Repository, old: Start, new: Start) -> set[str]:
    """List the untracked files that are new, changed or gone, other than by joining the tracked ones."""
    git = repository.git
    before, after = (index.entries(git, start.untracked) if start.untracked else {} for start in (old, new))
    changed = {name for name, _ in before.items() ^ after.items()}
    return changed - index.entries(git, new.tracked).keys() if changed else changed


def _from_top(repository: Repository, paths: Sequence[str]) -> set[str]:
    return {str(PurePosixPath(repository.prefix, disk.relative_name(path))) for path in paths}
