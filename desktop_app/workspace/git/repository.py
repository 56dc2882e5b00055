"""The user's repository, and everything that can be done to it without a worktree."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.git import history, snapshots, untracked
from desktop_app.workspace.git.merge import applying, merging
from desktop_app.workspace.git.plumbing import commits, gc, references
from desktop_app.workspace.git.plumbing.location import Location, Start, locate


@dataclass(frozen=True)
class Repository(Location):
    """A git repository with the user's checkout.

    Methods block, and may be called from any thread. File paths are relative to `top`.

    A method that makes a commit leaves it unprotected: pin it or move a ref to it, all inside `gc.paused`.
    """

    @classmethod
    def open(cls, workspace: Path) -> "Repository | None":
        """Open the repository that holds a workspace. Return None for a plain folder, or an ignored one."""
        location = locate(workspace)
        if location is None:
            return None
        location.refuse_if_unfinished()
        return cls(location.top, location.git_dir, location.prefix, location.checkout_git_dir)

    @classmethod
    def from_record(cls, record: Mapping[str, str]) -> "Repository":
        return cls(Path(record["top"]), Path(record["git_dir"]), record["prefix"], Path(record["checkout_git_dir"]))

    def to_record(self) -> dict[str, str]:
        return {name: str(getattr(self, name)) for name in ("top", "git_dir", "prefix", "checkout_git_dir")}

    def current_branch(self) -> str | None:
        """Return the current branch's short name, or None on a detached HEAD."""
        return self.git.line("symbolic-ref", "--quiet", "HEAD", accept=(0, 1)).removeprefix("refs/heads/") or None

    def snapshot(
        self,
        message: str,
        parents: Sequence[str] | None = None,
        *,
        included: Collection[str] = (),
        excluded: Collection[str] = (),
    ) -> Start:
        """Commit the user's files as they are. With no `parents` that is on HEAD, or is HEAD if nothing differs.

        Untracked files under `included` count as tracked, and those under `excluded` are left out altogether.
        """
        ids = None if parents is None else [self._id(name) for name in parents]
        return snapshots.snapshot(self, message, ids, included, excluded)

    def pin(self, commits: Mapping[str, str]) -> None:
        """Keep these commits from git's garbage collection, each under a name of its own."""
        references.pin(self, commits)

    def tip(self, ref: str) -> str | None:
        return references.tip(self, ref)

    def move(self, ref: str, new: str, old: str | None) -> None:
        """Move a ref. Raise RefMovedError unless it is at `old` (None: it does not exist) or already at `new`."""
        references.move(self, ref, self._id(new), self._id(old) if old else None)

    def is_checked_out(self, ref: str) -> bool:
        """Tell whether the user has the branch checked out, or is rebasing it, in any worktree of theirs."""
        return references.is_checked_out(self, ref)

    def refs(self, prefix: str) -> dict[str, str]:
        """Return the full name and commit of each ref whose name starts with `prefix`."""
        return references.refs(self, prefix)

    def delete_refs(self, refs: Iterable[str], expected: Mapping[str, str] | None = None) -> None:
        """Delete all of these refs, or none if one is not at its `expected` commit."""
        references.delete(self, refs, expected)

    def share(self, commit: str) -> None:
        """Let other machines fetch a commit that no branch has yet, until its `passing_refs` are deleted."""

    def fetch_commit(self, commit: str) -> None:
        """Get a commit that another machine made, if this one lacks it."""

    def passing_refs(self, commit: str) -> list[str]:
        return []

    def free_branch_name(self, title: str, taken: Collection[str] = ()) -> str:
        """Choose an unused branch name, without reserving it.

        `taken` has the names that were given out but have no ref yet.
        """
        return references.free_branch_name(self, title, taken)

    def merge(
        self, ours: str, theirs: str, message: str, *, base: str | None = None, labels: merging.Labels = merging.SIDES
    ) -> merging.Merged:
        """Merge two commits. A conflict still gives one, with markers in its text files. A fast-forward makes none."""
        return merging.merge(self, self._id(ours), self._id(theirs), message, self._id(base) if base else None, labels)

    def squash(self, commit: str, onto: str, message: str) -> str:
        """Commit the files of `commit` with the one parent `onto`, or return `onto` if it has those files."""
        commit = self._id(commit)
        return merging.squash(self, commit, self._id(onto), message, untracked.claimed(self, commit))

    def merge_base(self, a: str, b: str) -> str | None:
        return commits.merge_base(self.git, self._id(a), self._id(b))

    def with_markers(self, commit: str, paths: Sequence[str], *, before: str | None = None) -> list[str]:
        """List the `paths` that hold conflict markers, other than marker lines that they had in `before`."""
        return history.with_markers(self, self._id(commit), paths, self._id(before) if before else None)

    def changes(self, old: str, new: str) -> list[history.FileChange]:
        with gc.paused(self):
            return history.changes(self, self._id(old), self._id(new))

    def diff(self, old: str, new: str, path: str | None = None, limit: int = history.DIFF_LIMIT) -> str:
        """Return a unified diff, cut with a note after `limit` bytes."""
        with gc.paused(self):
            return history.diff(self, self._id(old), self._id(new), path, limit)

    def blame(self, old: str, new: str, path: str) -> dict[int, str]:
        """Map each line of the file in `new`, counted from 1, to the commit after `old` that wrote it, if any."""
        return history.blame(self.git, self._id(old), self._id(new), path)

    def commits_by_file(self, old: str, new: str) -> dict[str, list[str]]:
        """List the commits after `old` that changed each file, oldest first and without merges."""
        return history.commits_by_file(self, self._id(old), self._id(new))

    def apply(
        self, base: str, tip: str, *, markers: bool = False, may_delete: bool = False, start: str | None = None
    ) -> applying.Applied:
        """Merge base..tip into the user's files.

        Nothing changes on a conflict, unless `markers`, or if a file would go that git does not hold, unless
        `may_delete`. What earlier applies wrote, from `start` to `base`, counts as held.
        """
        return applying.apply(self, self._id(base), self._id(tip), markers=markers, may_delete=may_delete, start=start)

    def _id(self, name: str) -> str:
        return commits.commit_id(self.git, name)
