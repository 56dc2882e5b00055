"""Merges commits, with no working tree."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_app.workspace.git import submodules, untracked
from desktop_app.workspace.git.merge.drivers import Drivers
from desktop_app.workspace.git.plumbing import gc, index
from desktop_app.workspace.git.plumbing.commits import commit_tree, merge_base, on_base, trees_of
from desktop_app.workspace.git.plumbing.index import NO_MODE, SUBMODULE_MODE, Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, join_names, split_names

_BASE, _OURS, _THEIRS = "123"  # git's stages
_FILE_MODES = ("100644", "100755")
# A guessed move of a folder would be a conflict that leaves no marker, and sometimes names no file.
_SETTINGS = {"merge.directoryRenames": "false", "merge.renormalize": "false"}
SIDES = ("ours", "theirs")
Labels = tuple[str, str]  # what a conflict's markers call its two sides


@dataclass(frozen=True)
class Merged:
    commit: str
    conflicts: tuple[str, ...] = ()


def merge(location: Location, ours: str, theirs: str, message: str, base: str | None, labels: Labels = SIDES) -> Merged:
    git = location.git
    ancestor = merge_base(git, ours, theirs)
    if base in (None, ancestor) and ancestor in (ours, theirs):
        return Merged(theirs if ancestor == ours else ours)
    in_history = base in (None, ancestor)
    tree, conflicts = _merged_tree(location, ours, theirs, base or ancestor, in_history=in_history, labels=labels)
    parents = list(dict.fromkeys((ours, theirs)))
    return Merged(commit_tree(git, tree, parents, untracked.message_claiming(message, ())), conflicts)


def squash(location: Location, content: str, onto: str, message: str, claims: frozenset[str]) -> str:
    """Commit a tree with the one parent `onto`, or return `onto` if that changes nothing."""
    tree, old_tree = trees_of(location.git, content, onto)
    claims -= untracked.claimed(location, onto)
    if tree == old_tree and not claims:
        return onto
    return commit_tree(location.git, tree, [onto], untracked.message_claiming(message, claims))


def pick(location: Location, old: str, new: str, onto: str, message: str) -> Merged:
    """Make the change from `old` to `new` once more, as one commit on `onto`."""
    tree, conflicts = _merged_tree(location, onto, new, old, in_history=False)
    claims = untracked.claimed(location, new) - untracked.claimed(location, old)
    return Merged(squash(location, tree, onto, message, claims), conflicts)


def reverted(location: Location, content: str, old: str, new: str) -> str:
    """Write a tree with the change from `old` to `new` undone. A file whose later edits conflict stays as it is."""
    git = location.git
    tree, conflicts = merge_contents(location, content, old, base=new)
    if not conflicts:
        return tree
    damaged = index.differences(git, content, tree)
    # A conflict can also leave a file under a second name, and one in a submodule is beneath its entry.
    restored = {
        name: change.old
        for name, change in damaged.items()
        if any(path == name or path.startswith(f"{name}/") or name.startswith(f"{path}/") for path in conflicts)
    }
    return index.edited_tree(git, tree, restored)


def merge_contents(
    location: Location, ours: str, theirs: str, *, base: str, labels: Labels = SIDES
) -> tuple[str, tuple[str, ...]]:
    """Merge trees or commits, whatever their history. Return the tree and the paths in conflict."""
    git = location.git
    root = on_base(git, base, None)
    return _merge_commits(location, on_base(git, ours, root), on_base(git, theirs, root), labels)


def _merged_tree(
    location: Location, ours: str, theirs: str, base: str | None, *, in_history: bool, labels: Labels = SIDES
) -> tuple[str, tuple[str, ...]]:
    if base is not None:
        sides = untracked.aligned(location, ours, theirs, base)
        if not in_history or sides != [ours, theirs, base]:
            return merge_contents(location, sides[0], sides[1], base=sides[2], labels=labels)
    return _merge_commits(location, ours, theirs, labels)


def _merge_commits(location: Location, ours: str, theirs: str, labels: Labels) -> tuple[str, tuple[str, ...]]:
    labels = " ".join(labels[0].split()), " ".join(labels[1].split())
    # Markers quote a side as it was named, and a name in the form of `git describe` may start with any word.
    sides = [f"{side}-0-g{commit}" for side, commit in zip(SIDES, (ours, theirs), strict=True)]
    drivers = Drivers(location)
    with _with_attributes(location, ours) as git:
        tree, unmerged = _merge_tree(git.with_settings(_SETTINGS | drivers.held_back), *sides)
        commands = drivers.commands(git, list(unmerged))
    conflicts: list[str] = []
    resolved = {}
    for name, stages in unmerged.items():
        modes = [stages[stage].mode for stage in (_OURS, _THEIRS) if stage in stages]
        ids = {stage: entry.object_id for stage, entry in stages.items()}
        if name in commands and len(modes) == 2 and all(mode in _FILE_MODES for mode in modes):
            blob, is_clean = drivers.merge(
                commands[name], name, {"O": ids.get(_BASE), "A": ids[_OURS], "B": ids[_THEIRS]}, labels
            )
            kept_mode = _BASE in stages and stages[_BASE].mode == modes[0]
            resolved[name] = Entry(modes[1] if kept_mode else modes[0], blob)
            conflicts += [] if is_clean else [name]
        elif (
            modes == [SUBMODULE_MODE] * 2
            and _BASE in ids
            and (inner := submodules.having(location, name, *ids.values()))
        ):
            with gc.paused(inner):
                merged = merge(inner, ids[_OURS], ids[_THEIRS], "Merge the agents' work", ids[_BASE], labels)
                resolved[name] = Entry(SUBMODULE_MODE, submodules.keep(inner, merged.commit))
            conflicts += [f"{name}/{path}" for path in merged.conflicts]
        else:
            conflicts.append(name)
    if unresolved := [name for name in conflicts if name in unmerged and name not in resolved]:
        changes, moved = _relabelled(location.git, tree, unresolved, dict(zip(sides, labels, strict=True)))
        resolved |= changes
        conflicts = [moved.get(name, name) for name in conflicts]
    return index.edited_tree(location.git, tree, resolved) if resolved else tree, tuple(conflicts)


def _relabelled(
    git: Program, tree: str, paths: Sequence[str], labels: Mapping[str, str]
) -> tuple[dict[str, Entry], dict[str, str]]:
    """Replace git's names for the sides, in markers and in the names of files that it moved aside.

    Return the entries that change, and the new name of each such file.
    """
    entries = index.entries(git, tree)
    changes = {}
    moved = {}
    for path in (path for path in paths if path in entries):
        entry = entries[path]
        if entry.mode in _FILE_MODES:
            content = relabelled = git.run("cat-file", "blob", entry.object_id)
            for side, label in labels.items():
                relabelled = relabelled.replace(side.encode(), label.encode(errors="replace"))
            if relabelled != content:
                blob = git.line("hash-object", "-w", "--no-filters", "--stdin", feed=relabelled)
                entry = changes[path] = Entry(entry.mode, blob)
        stem, _, side = path.rpartition("~")
        plain = f"{stem}~{re.split('[ :]', labels[side])[0]}" if side in labels else path
        if plain not in entries:
            changes |= {path: Entry(NO_MODE, "0" * len(entry.object_id)), plain: entry}
            moved[path] = plain
    return changes, moved


def _merge_tree(git: Program, ours: str, theirs: str) -> tuple[str, dict[str, dict[str, Entry]]]:
    """Run git's own merge. Return the tree, and the stages of each path in conflict."""
    options = ("--write-tree", "-z", "--no-messages", "--allow-unrelated-histories")
    outcome = git.attempt("merge-tree", *options, ours, theirs, accept=(0, 1))
    if not outcome.stdout:
        raise GitError(f"git could not merge {ours} and {theirs}: {outcome.stderr.decode(errors='replace').strip()}.")
    tree, *lines = split_names(outcome.stdout)
    unmerged: dict[str, dict[str, Entry]] = defaultdict(dict)
    for line in lines:
        summary, _, name = line.partition("\t")
        mode, object_id, stage = summary.split()
        unmerged[name][stage] = Entry(mode, object_id)
    return tree, unmerged


@contextmanager
def _with_attributes(location: Location, commit: str) -> Iterator[Program]:
    """Give git a folder in which it finds the repository's attributes. A worker's clone has no checkout for that."""
    if not location.clone_marker.exists():
        yield location.git
        return
    with tempfile.TemporaryDirectory(prefix="retinue-attributes-") as folder:
        git = replace(location.git, folder=Path(folder))
        with index.scratch(git, commit) as listed:
            files = [name for name in index.names(listed) if name.rpartition("/")[2] == ".gitattributes"]
            listed.run("checkout-index", "-z", "--stdin", feed=join_names(files))
        yield git
