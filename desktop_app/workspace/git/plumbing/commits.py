"""Finds and makes commits, with no working tree."""

import functools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_app.workspace.git.plumbing.program import GitError, Program

_STAND_IN = {"NAME": "Retinue", "EMAIL": "retinue@localhost"}
_ROLES = ("AUTHOR", "COMMITTER")
_NO_IDENTITY = re.compile("auto-detection is disabled|empty ident|disallowed characters")
_FULL_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_MOST_REMEMBERED = 10_000


class _Made(NamedTuple):
    tree: str | None
    parents: tuple[str, ...]


_made: dict[tuple[Path | None, str], _Made] = {}  # by git directory and ID, to spare asking git about them


def was_made_here(git: Program, commit: str) -> bool:
    """Tell whether this process made the commit lately."""
    return (git.git_dir, commit) in _made


def find_commit(git: Program, name: str) -> str | None:
    return git.line("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}", accept=(0, 1)) or None


def commit_id(git: Program, name: str) -> str:
    found = name if _FULL_ID.fullmatch(name) else find_commit(git, name)
    if found is None:
        raise GitError(f"The repository at {git.folder} has no commit named {name}.")
    return found


def trees_of(git: Program, *commits: str) -> list[str]:
    """Look up the tree of each commit. The answer for a full ID is remembered, since it cannot change."""
    return [_tree_of(git.folder, git.git_dir, commit_id(git, commit)) for commit in commits]


@functools.lru_cache(maxsize=1024)
def _tree_of(folder: Path, git_dir: Path | None, commit: str) -> str:
    made = _made.get((git_dir, commit))
    return (made and made.tree) or Program(folder, git_dir).line("rev-parse", f"{commit}^{{tree}}")


def commit_tree(git: Program, tree: str, parents: Sequence[str], message: str) -> str:
    commit = _commit_tree(git, tree, parents, message)
    if len(_made) >= _MOST_REMEMBERED:
        _made.clear()
    _made[git.git_dir, commit] = _Made(tree if _FULL_ID.fullmatch(tree) else None, tuple(parents))
    return commit


def _commit_tree(git: Program, tree: str, parents: Sequence[str], message: str) -> str:
    arguments = ["commit-tree", "--no-gpg-sign", *(word for parent in parents for word in ("-p", parent)), tree]
    text = f"{message.strip()}\n".replace("\0", "").encode(errors="replace")
    try:
        return git.with_settings({"user.useConfigOnly": "true"}).line(*arguments, feed=text)
    except GitError as error:
        if not _NO_IDENTITY.search(error.complaint):
            raise
    return _as_retinue(git).line(*arguments, feed=text)


def merge_base(git: Program, one: str, other: str) -> str | None:
    for earlier, later in ((one, other), (other, one)):
        made = _made.get((git.git_dir, later))
        if _FULL_ID.fullmatch(earlier) and (earlier == later or (made and earlier in made.parents)):
            return earlier
    return git.line("merge-base", one, other, accept=(0, 1)) or None


def is_ancestor(git: Program, earlier: str, later: str) -> bool:
    return merge_base(git, earlier, later) == earlier


def existing(git: Program, ids: Sequence[str]) -> set[str]:
    """Find those of these commits that the repository still has."""
    answers = git.line("cat-file", "--batch-check", feed="".join(f"{each}\n" for each in ids).encode())
    return {words[0] for words in map(str.split, answers.splitlines()) if words[1] == "commit"}


def has_same_files(git: Program, commit: str, other: str) -> bool:
    """Tell whether two commits have the same files. `other` may be gone."""
    return commit == other or (bool(existing(git, [other])) and len(set(trees_of(git, commit, other))) == 1)


def on_base(git: Program, content: str, base: str | None) -> str:
    """Commit a tree on `base`, with a fixed author and date. Before git 2.40, merge-tree finds its base only so."""
    timeless = git.with_variables(**{f"GIT_{role}_DATE": "@0 +0000" for role in _ROLES})
    return commit_tree(_as_retinue(timeless), f"{content}^{{tree}}", [base] if base else [], "One side of a merge")


def _as_retinue(git: Program) -> Program:
    return git.with_variables(**{f"GIT_{role}_{part}": value for role in _ROLES for part, value in _STAND_IN.items()})
