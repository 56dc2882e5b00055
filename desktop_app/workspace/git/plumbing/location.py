"""Finds a repository's top folder and git directories."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import GitError, GitMissingError, Program, complaint_in, split_names

OLDEST_GIT = (2, 38)
_UNFINISHED = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase or `git am`",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick or revert",
}


class Start(NamedTuple):
    """The user's files at one time, as two commits."""

    tracked: str
    untracked: str | None


@dataclass(frozen=True)
class Location:
    top: Path
    git_dir: Path
    prefix: str
    checkout_git_dir: Path
    """Holds the user's HEAD and index. It differs from `git_dir` when their checkout is a linked worktree."""
    branch_id: str = field(default="any", kw_only=True, compare=False)
    """Of the run's branch that is being worked on. The fields below describe it too."""
    starts: tuple[Start, ...] = field(default=(), kw_only=True, compare=False)
    """When it began, and each time that it took in the user's changes."""
    filters: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    """The names of the git filters that the user has set up, which another machine may lack."""

    @property
    def git(self) -> Program:
        return Program(self.top, self.checkout_git_dir, may_fetch=True)

    @property
    def private_dir(self) -> Path:
        if not self.git_dir.is_dir():  # or making our folder would leave a broken .git behind
            raise GitError(f"The repository at {self.top} is gone.")
        return self.git_dir / "retinue"

    @property
    def shared_lock(self) -> Path:
        return self.private_dir / "shared.lock"

    @property
    def clone_marker(self) -> Path:
        """The file that exists only in a worker's own clone, which has no checkout."""
        return self.git_dir / "retinue" / "clone"

    @property
    def pin_prefix(self) -> str:
        """The prefix of the refs that keep a branch's commits from git's garbage collection. They are never pushed."""
        return f"refs/retinue/local/{self.branch_id}/"

    def submodule(self, name: str) -> "Location | None":
        """Find the user's own checkout of a submodule, if they have one."""
        folder = self.top / name
        if disk.obstacle_above(self.top, f"{name}/.git") or not (folder / ".git").exists():
            return None
        try:
            found = Program(folder, folder / ".git").line("rev-parse", "--git-common-dir", "--git-dir")
        except GitError:
            return None
        common, own = ((folder / line).resolve() for line in found.split("\n"))
        return Location(folder, common, "", own, branch_id=self.branch_id)

    def refuse_if_unfinished(self) -> None:
        for name, operation in _UNFINISHED.items():
            if (self.checkout_git_dir / name).exists():
                raise GitError(f"A {operation} is in progress in {self.top}. Finish or abort it first.")
        if self.git.attempt("ls-files", "--unmerged", most=1).stdout:
            raise GitError(f"{self.top} has an unresolved conflict. Resolve it first; `git status` names the files.")


def locate(workspace: Path) -> Location | None:
    workspace = workspace.resolve()
    if not workspace.is_dir():
        raise GitError(f"The workspace {workspace} is not a folder.")
    if not _finds_upwards(workspace, ".git") and not _finds_upwards(
        workspace, "HEAD"
    ):  # a bare repository has only the second
        return None
    git = Program(workspace)
    try:
        questions = ("--is-bare-repository", "--is-inside-work-tree", "--show-prefix")
        answer = git.attempt("rev-parse", *questions, accept=(0, 128))
    except GitMissingError:
        if _finds_upwards(workspace, ".git"):
            raise
        return None
    if answer.returncode:
        _refuse_unless_plain(workspace, complaint_in(answer.stderr))
        return None
    is_bare, has_files, prefix = os.fsdecode(answer.stdout).split("\n", 2)
    if has_files != "true":
        kind = "a bare repository" if is_bare == "true" else "inside a git directory"
        raise GitError(f"{workspace} is {kind}, which has no files to work on. Choose a checkout.")
    prefix = prefix.removesuffix("\n").removesuffix("/")
    if prefix and git.run("check-ignore", "--no-index", ".", accept=(0, 1)):
        return None
    _refuse_old_git(git)
    options = ("--show-toplevel", "--git-common-dir", "--git-dir")
    names = git.line("rev-parse", *options).split("\n")
    if len(names) != len(options):  # a path holds a newline
        names = [git.line("rev-parse", option) for option in options]
    top, common, own = ((workspace / name).resolve() for name in names)
    return Location(top, common, prefix, own)


def ignored_paths(workspace: Path) -> list[Path]:
    """List the files and folders of the user's checkout that git ignores. A plain folder has none."""
    location = locate(workspace)
    if location is None:
        return []
    listing = Program(location.top).run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return [location.top / name for name in split_names(listing)]


def _finds_upwards(workspace: Path, name: str) -> bool:
    """Tell whether the workspace or a folder above it has an entry of this name."""
    return any(os.path.lexists(folder / name) for folder in (workspace, *workspace.parents))


def _refuse_unless_plain(workspace: Path, complaint: str) -> None:
    if "dubious ownership" in complaint or "unsafe repository" in complaint:
        raise GitError(
            f"git does not trust the repository at {workspace}, which another user owns (dubious ownership). "
            "If you trust it, add its top folder with `git config --global --add safe.directory`.",
            complaint,
        )
    if not complaint.startswith("not a git repository (or any") or os.path.lexists(workspace / ".git"):
        raise GitError(f"git cannot read the repository at {workspace}: {complaint}.", complaint)


def _refuse_old_git(git: Program) -> None:
    version = git.line("version")
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_GIT:
        needed = ".".join(map(str, OLDEST_GIT))
        raise GitError(f"Working in a repository needs git {needed} or newer, and this is {version}. Update git.")
