"""Making and merging commits, with no working tree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.workspace.git.program import GitError, Program, split_names

_STAND_IN = {"NAME": "Retinue", "EMAIL": "retinue@localhost"}
_ROLES = ("AUTHOR", "COMMITTER")
_NO_IDENTITY = re.compile("auto-detection is disabled|empty ident|disallowed characters")
_FULL_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_PLAIN_MERGE = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1"


@dataclass(frozen=True)
class Merged:
    commit: str
    conflicts: tuple[str, ...] = ()


def find_commit(git: Program, name: str) -> str | None:
    return git.line("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}", accept=(0, 1)) or None


def commit_id(git: Program, name: str) -> str:
    found = name if _FULL_ID.fullmatch(name) else find_commit(git, name)
    if found is None:
        raise GitError(f"The repository at {git.folder} has no commit named {name}.")
    return found


def trees_of(git: Program, *commits: str) -> list[str]:
    return git.line("rev-parse", *(f"{commit}^{{tree}}" for commit in commits)).split()


def commit_tree(git: Program, tree: str, parents: Sequence[str], message: str) -> str:
    arguments = ["commit-tree", "--no-gpg-sign", *(word for parent in parents for word in ("-p", parent)), tree]
    text = f"{message.strip()}\n".replace("\0", "").encode(errors="replace")
    try:
        return git.with_settings({"user.useConfigOnly": "true"}).line(*arguments, feed=text)
    except GitError as error:
        if not _NO_IDENTITY.search(error.complaint):
            raise
    return _as_retinue(git).line(*arguments, feed=text)


def merge_base(git: Program, one: str, other: str) -> str | None:
    return git.line("merge-base", one, other, accept=(0, 1)) or None


def merge(git: Program, ours: str, theirs: str, message: str, base: str | None) -> Merged:
    ancestor = merge_base(git, ours, theirs)
    if base is None or base == ancestor:
        if ancestor in (ours, theirs):
            return Merged(theirs if ancestor == ours else ours)
        tree, conflicts = merge_trees(git, ours, theirs)
    else:
        tree, conflicts = merge_trees(git, on_base(git, ours, base), on_base(git, theirs, base))
    return Merged(commit_tree(git, tree, list(dict.fromkeys((ours, theirs))), message), conflicts)


def on_base(git: Program, content: str, base: str) -> str:
    """A throwaway commit, always the same one. Before 2.40, merge-tree takes its base from history alone."""
    timeless = git.with_variables(**{f"GIT_{role}_DATE": "@0 +0000" for role in _ROLES})
    return commit_tree(_as_retinue(timeless), f"{content}^{{tree}}", [base], "One side of a merge")


def merge_trees(
    git: Program, ours: str, theirs: str, labels: tuple[str, str] = ("ours", "theirs")
) -> tuple[str, tuple[str, ...]]:
    """The merged tree and the paths in conflict."""
    # A merge driver is a program, which would be run on an agent's text in the user's checkout.
    settings = dict.fromkeys(git.configured(r"^merge\..*\.driver$"), _PLAIN_MERGE)
    # A guessed move of a folder would be a conflict that leaves no marker, and sometimes names no file.
    settings |= {"merge.directoryRenames": "false", "merge.renormalize": "false"}
    # Markers quote a side as it was named, and a name in the form of `git describe` may start with any word.
    sides = [f"{label}-0-g{commit}" for label, commit in zip(labels, (ours, theirs), strict=True)]
    options = ("--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories")
    outcome = git.with_settings(settings).attempt("merge-tree", *options, *sides, accept=(0, 1))
    if not outcome.stdout:
        raise GitError(f"git could not merge {ours} and {theirs}: {outcome.stderr.decode(errors='replace').strip()}.")
    tree, *conflicts = split_names(outcome.stdout)
    return tree, tuple(dict.fromkeys(conflicts))


def _as_retinue(git: Program) -> Program:
    return git.with_variables(**{f"GIT_{role}_{part}": value for role in _ROLES for part, value in _STAND_IN.items()})
