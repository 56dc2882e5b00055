"""Takes a run's own commits off a branch, and finds which commits' work a branch or the user still has."""

import re
from collections.abc import Collection, Sequence

from desktop_app.workspace.git import untracked
from desktop_app.workspace.git.merge import merging
from desktop_app.workspace.git.plumbing import commits, index
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import Program

REVERTS = "This reverts commit "  # as `git revert` words it
DROPS = "Dropped-From: earlier work"  # in the message, since a commit may outlive its run's rows
_MOST_COMMITS_TRIED = 20


def parents_by_commit(git: Program, tips: Sequence[str], outside: Sequence[str]) -> dict[str, list[str]]:
    """List the commits that lead to `tips` and not to `outside`, newest first. One that is gone is passed over."""
    feed = "".join([*(f"{tip}\n" for tip in tips), *(f"^{commit}\n" for commit in outside)]).encode()
    listing = git.line("rev-list", "--ignore-missing", "--topo-order", "--parents", "--stdin", feed=feed)
    return {commit: parents for commit, *parents in map(str.split, listing.splitlines())}


def without(location: Location, tip: str, own: Collection[str], outside: Sequence[str], message: str) -> str:
    """Return a commit with the branch's work minus the commits in `own`. Ancestors of `outside` stay.

    Those at its end are dropped. Those beneath another's commit are reverted, so that no commit of theirs is rewritten.
    """
    git = location.git
    history = parents_by_commit(git, [tip], outside)
    while tip in own and history.get(tip):
        tip = history[tip][0]
    history = parents_by_commit(git, [tip], outside)
    buried = {commit: parents[0] for commit, parents in history.items() if commit in own and len(parents) == 1}
    if not buried:
        return tip
    tree = tip
    claims: set[str] = set()
    for commit, parent in buried.items():
        tree = merging.reverted(location, tree, parent, commit)
        claims |= untracked.claimed(location, commit) - untracked.claimed(location, parent)
    released = claims - index.entries(git, tree).keys() if claims else set()
    message = "\n".join([message, "", *(f"{REVERTS}{commit}." for commit in buried)])
    return commits.commit_tree(
        git, commits.trees_of(git, tree)[0], [tip], untracked.message_claiming(message, (), released)
    )


def standing(git: Program, tips: Sequence[str], since: str) -> set[str]:
    """Find the commits after `since` that lead to one of `tips`, and that no later commit reverts."""
    found = set(parents_by_commit(git, tips, [since]))
    for commit, undone in reverts(git, tips, since).items():
        if commit in found:  # a revert that was itself reverted does not count
            found -= undone
    return found


def reverts(git: Program, tips: Sequence[str], since: str) -> dict[str, set[str]]:
    """List the commits after `since` that revert others, newest first, each with those others."""
    search = ("rev-list", "--ignore-missing", "--topo-order", "--format=%B%x00", f"--grep=^{REVERTS}")
    records = git.line(*search, *tips, f"^{since}").split("\0")[:-1]
    return {record.split()[1]: set(re.findall(rf"(?m)^{REVERTS}([0-9a-f]{{40,64}})", record)) for record in records}


def has_change(location: Location, head: str, old: str, new: str) -> bool:
    """Tell whether the change from `old` to `new` was made in a history by other commits, as by a squash merge."""
    git = location.git
    if commits.existing(git, [old, new]) != {old, new} or not (paths := index.differences(git, old, new)):
        return False
    touching = (
        git.with_variables(GIT_LITERAL_PATHSPECS="1")
        .line("rev-list", "--first-parent", "--reverse", head, f"^{old}", "--", *list(paths)[:100])
        .split()
    )
    tried = dict.fromkeys(touching[-1:] + touching[:_MOST_COMMITS_TRIED])
    return any(holds(location, commit, old, new) for commit in tried)


def holds(location: Location, commit: str, old: str, new: str) -> bool:
    """Tell whether a commit's files have the whole change from `old` to `new`."""
    tree, conflicts = merging.merge_contents(location, commit, new, base=old)
    return not conflicts and [tree] == commits.trees_of(location.git, commit)
