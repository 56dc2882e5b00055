"""Makes a run's changes once more on the user's own commit, without their uncommitted and untracked files.

The outcome is a chain of drafts: commits with the right files, that no hook has seen and nobody has signed.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from desktop_app.workspace.git import Repository, submodules, untracked
from desktop_app.workspace.git.merge import merging, reverting
from desktop_app.workspace.git.plumbing import commits, index
from desktop_app.workspace.git.plumbing.location import Start
from desktop_app.workspace.shipping.own_programs import RefusedError

_SNAPSHOT = "Your uncommitted changes"
_REVERTS = re.compile(rf"(?m)^{reverting.REVERTS}([0-9a-f]{{40,64}})")
_BOOKKEEPING = re.compile(
    rf"(?m)^(Untracked-File(-Released)?: |{reverting.REVERTS}[0-9a-f]{{40}}|{reverting.DROPS}).*\n?"
)


@dataclass(frozen=True)
class Change:
    old: str
    new: str
    message: str
    sources: tuple[str, ...]  # the commits of the run's branch that it stands for


class NeedsFilesError(RefusedError):
    """The steps changed lines or files that the commit does not have."""

    def __init__(self, files: Sequence[str], base: str) -> None:
        names = "".join(f"\n  {name}" for name in files)
        super().__init__(
            f"Nothing was committed. The run's changes stand on uncommitted, untracked or newer work of yours, which "
            f"the commit {base[:8]} lacks, in:{names}\nCommit those files and try again, or apply the run instead."
        )
        self.files = tuple(files)


def last_start(repository: Repository, tip: str) -> Start:
    first, *later = repository.starts
    return next((start for start in reversed(later) if commits.is_ancestor(repository.git, start.tracked, tip)), first)


def users_commit(repository: Repository, tip: str) -> str | None:
    """Find the commit that the user was on when the run began, or last took in their files."""
    start = last_start(repository, tip)
    parents, subject = _described(repository, start.tracked)
    if start == repository.starts[0]:
        return next(iter(parents), None) if subject == _SNAPSHOT else start.tracked
    first = repository.starts[0].tracked
    is_unborn = len(parents) == 1 and _described(repository, first) == ([], _SNAPSHOT)
    return None if is_unborn else parents[-1]


def left_out(repository: Repository, tip: str, base: str) -> list[str]:
    """List the user's files that the agents saw, and that `base` lacks or has in another version."""
    git = repository.git
    start = last_start(repository, tip)
    seen = index.entries(git, start.untracked) if start.untracked else {}
    if (own := users_commit(repository, tip)) != start.tracked:
        before = own or index.edited_tree(git, None, {})
        seen |= {name: change.new for name, change in index.differences(git, before, start.tracked).items()}
    held = index.entries(git, base) if seen else {}
    return sorted(name for name, entry in seen.items() if held.get(name) != (entry if entry.exists else None))


def changes(repository: Repository, tip: str, base: str, own: Collection[str], kept: Collection[str]) -> list[Change]:
    """List the changes on the run's branch, oldest first. `own` are the commits that Retinue made.

    One that was undone is left out with its undo, and what was dropped is left out of its step, but for those `kept`.
    """
    git = repository.git
    starts = {start.tracked for start in repository.starts}
    outside = (f"^{repository.starts[0].tracked}", f"^{base}")
    options = ("--first-parent", "--reverse", "--no-commit-header", "--format=%H %P%n%B%x00")
    found: dict[str, Change] = {}
    drops = set()
    for record in git.run("rev-list", *options, tip, *outside).decode(errors="replace").split("\0")[:-1]:
        header, _, message = record.lstrip("\n").partition("\n")
        commit, *parents = header.split()
        if not parents:
            continue
        if commit in starts or (len(parents) > 1 and commit not in own and _is_users(repository, parents[1], starts)):
            found = _still_lacking(repository, found, base, commit, kept)
            continue
        if reverting.DROPS in message.splitlines():
            drops.add(commit)
        change = Change(parents[0], commit, _BOOKKEEPING.sub("", message).strip(), (commit,))
        undone = [found[each] for each in _REVERTS.findall(message) if each in found and each not in kept]
        if undone and _cancels(repository, change, undone, list(found.values())):
            found = {key: each for key, each in found.items() if each not in undone}
        else:
            found[commit] = change
    listed: list[Change] = []
    for change in found.values():
        earlier = _with_drop(repository, listed, change, kept) if change.new in drops else None
        listed = [*listed, change] if earlier is None else earlier
    return listed


def replay(repository: Repository, base: str, wanted: Sequence[Change]) -> list[Change]:
    """Make a draft for each change that alters anything, each on the one before."""
    drafts: list[Change] = []
    needed: dict[str, None] = {}
    waiting: Change | None = None  # in conflict, which the change right after it may take back
    conflicts: tuple[str, ...] = ()
    for change in wanted:
        if waiting and waiting.new == change.old:
            message = f"{waiting.message}\n\n{change.message}"
            change = Change(waiting.old, change.new, message, waiting.sources + change.sources)
        else:
            needed |= dict.fromkeys(conflicts)
        onto = drafts[-1].new if drafts else base
        # `onto` is not aligned, so a change to an untracked file is a conflict, and the file stays out.
        old, new = untracked.aligned(repository, change.old, change.new)
        tree, conflicts = merging.merge_contents(repository, onto, new, base=old)
        waiting = change if conflicts else None
        if not conflicts and [tree] != commits.trees_of(repository.git, onto):
            drafts.append(replace(change, old=onto, new=commits.on_base(repository.git, tree, onto)))
    if needed or conflicts:
        raise NeedsFilesError(sorted({*needed, *conflicts}), base)
    for name in _edited_submodules(repository, base, drafts[-1].new) if drafts else ():
        raise RefusedError(
            f"Nothing was committed, since the run changed files in the submodule {name}, which needs a commit of "
            "its own. Apply the run, and commit there."
        )
    return drafts


def one_for_each(repository: Repository, drafts: Sequence[Change], authors: Mapping[str, str]) -> list[Change]:
    """Fold a step's later drafts into its first, unless they stand on the lines of one in between.

    `authors` gives the agent of each commit on the run's branch.
    """
    folded: list[Change] = []
    for draft in drafts:
        author = authors.get(draft.sources[0])
        own = [at for at, each in enumerate(folded) if author and authors.get(each.sources[0]) == author]
        amended = _amended(repository, folded[own[-1] :], draft) if own else None
        folded = [*folded[: own[-1]], *amended] if amended else [*folded, draft]
    return folded


def _amended(repository: Repository, earlier: Sequence[Change], later: Change) -> list[Change] | None:
    """Make the later change part of the first of these. Return None if one of the others is in the way."""
    git = repository.git
    amended: list[Change] = []
    for change in earlier:
        tree, conflicts = merging.merge_contents(repository, change.new, later.new, base=later.old)
        old = amended[-1].new if amended else change.old
        if conflicts or [tree] == commits.trees_of(git, old):
            return None
        amended.append(replace(change, old=old, new=commits.on_base(git, tree, old)))
    first = amended[0]
    message = "\n\n".join(filter(None, [first.message, later.message.partition("\n")[2].strip()]))
    return [joined([first, later], first.old, first.new, message), *amended[1:]]


def joined(drafts: Sequence[Change], old: str, new: str, message: str) -> Change:
    return Change(old, new, message, tuple(source for draft in drafts for source in draft.sources))


def _described(repository: Repository, commit: str) -> tuple[list[str], str]:
    text = repository.git.line("rev-list", "-1", "--no-commit-header", "--format=%P%n%s", commit)
    parents, _, subject = text.partition("\n")
    return parents.split(), subject


def _is_users(repository: Repository, commit: str, starts: Collection[str]) -> bool:
    """Tell whether a merge of this commit only brought in the user's own files or history."""
    if commit in starts:
        return True
    head = repository.tip("HEAD")
    return head is not None and commits.is_ancestor(repository.git, commit, head)


def _still_lacking(
    repository: Repository, earlier: dict[str, Change], base: str, merge: str, kept: Collection[str]
) -> dict[str, Change]:
    """Leave out of the changes before a merge of the user's files each file that `base` has as the merge has it.

    The user has committed that work, and perhaps mended or removed it, so making it again would take that back.
    """
    git = repository.git
    lacking = index.differences(git, base, merge)
    left = {}
    for commit, change in earlier.items():
        changed = index.differences(git, change.old, change.new)
        had = {path: each.new for path, each in changed.items() if path not in lacking}
        if commit in kept or not had:
            left[commit] = change
        elif len(had) < len(changed):
            left[commit] = replace(
                change, old=commits.on_base(git, index.edited_tree(git, change.old, had), change.old)
            )
    return left


def _cancels(repository: Repository, undo: Change, undone: Sequence[Change], earlier: Sequence[Change]) -> bool:
    """Tell whether the changes, less those that were undone, lead to the very files that the undo left."""
    tree = undo.old
    for change in reversed([each for each in earlier if each in undone]):
        files, old, new = untracked.aligned(repository, undo.old, change.old, change.new)
        tree, conflicts = merging.merge_contents(repository, files if tree == undo.old else tree, old, base=new)
        if conflicts:
            return False
    return not index.differences(repository.git, tree, untracked.aligned(repository, undo.old, undo.new)[1])


def _with_drop(
    repository: Repository, earlier: Sequence[Change], drop: Change, kept: Collection[str]
) -> list[Change] | None:
    """Rewrite the earlier changes as if what was dropped had never been written. Return None if that cannot be done."""
    git = repository.git
    dropped = index.differences(git, drop.old, drop.new)
    touching = [each for each in earlier if dropped.keys() & index.differences(git, each.old, each.new).keys()]
    is_kept = any(source in kept for each in touching for source in each.sources)
    if not touching or (is_kept and drop.new not in kept):
        return None
    is_whole = not dropped.keys() & index.differences(git, touching[0].old, drop.new).keys()

    def without(commit: str) -> str:
        if is_whole:
            tree = index.edited_tree(git, commit, {path: change.new for path, change in dropped.items()})
        else:
            tree, conflicts = merging.merge_contents(repository, commit, drop.new, base=drop.old)
            if conflicts:
                return commit
        return commit if [tree] == commits.trees_of(git, commit) else commits.on_base(git, tree, commit)

    rewritten = {  # with the subject alone, since the rest describes what was dropped too
        each: Change(without(each.old), without(each.new), each.message.partition("\n")[0], each.sources + drop.sources)
        for each in touching
    }
    starts_alike = rewritten[touching[0]].old == touching[0].old
    if not starts_alike or dropped.keys() & index.differences(git, rewritten[touching[-1]].new, drop.new).keys():
        return None
    return [rewritten.get(each, each) for each in earlier]


def _edited_submodules(repository: Repository, old: str, new: str) -> Iterator[str]:
    """Yield the submodules that are at a commit which only Retinue's pin holds, so that nobody could fetch it."""
    for name, change in index.differences(repository.git, old, new).items():
        commit = change.new.object_id
        inner = submodules.having(repository, name, commit) if change.is_within_submodule else None
        if inner and commits.find_commit(inner.git, inner.pin_prefix + commit):
            yield name
