"""Reading, applying and discarding a run's changes. These calls run git, so a window makes them off its thread."""

from pathlib import Path

from desktop_app.client import reading
from desktop_app.client.views import AppliedView, FileView, WorkView
from desktop_app.errors import RetinueError
from desktop_app.settings import Settings
from desktop_app.store import branches, merges, runs, trees
from desktop_app.store.database import transaction
from desktop_app.store.node import here
from desktop_app.store.tables import Agent, Branch
from desktop_app.workspace import places


def work(agent_id: str) -> WorkView | None:
    """A root's is the whole run's. None when the run has no branch."""
    agent = reading.require(agent_id)
    if (branch := branches.of_run(runs.get(agent.run_id))) is None:
        return None
    if branch.discarded:
        return WorkView(None, (), False, False, True, None, None, None)
    git = places.repository(branch)
    tip = git.tip(branch.ref)
    checked = agent if agent.parent_id is not None else _last_checked(branch, agent, tip)
    unapplied = {file.path for file in git.changes(branch.base, tip)} if tip and branch.base != branch.start else None
    spans = places.spans(branch, agent)
    files = (file for span in spans for file in _files(branch, agent, span, None if agent.parent_id else unapplied))
    return WorkView(
        branch=branch.name if agent.parent_id is None else agent.branch,
        files=tuple(files),
        merged=agent.parent_id is not None and agent.branch is None,
        applied=unapplied == set(),
        discarded=False,
        folder=_folder(branch, agent, tip),
        check_passed=checked.check_passed if checked else None,
        check_output=checked.check_output if checked else None,
    )


def _last_checked(branch: Branch, root: Agent, tip: str | None) -> Agent | None:
    """Whose check speaks for the branch as it now is. A root's own may date from before any change."""
    if tip is not None and tip == branch.checked:
        merger = merges.authors(branch.id, [tip]).get(tip)
        return whole if merger and (whole := reading.require(merger.id)).check_passed else root
    still_checks = Settings.of_run(runs.get(root.run_id).settings).check
    return root if still_checks and root.check_passed is False else None


def _files(branch: Branch, agent: Agent, span: tuple[str, str], unapplied: set[str] | None) -> list[FileView]:
    """`unapplied` is None if nothing has been applied."""
    git, (old, new) = places.repository(branch), span
    by_file = git.commits_by_file(old, new)
    authors = merges.authors(branch.id, [commit for commits in by_file.values() for commit in commits])

    def authors_of(path: str) -> tuple[tuple[str, str], ...]:
        agents = [authors.get(commit, agent) for commit in by_file.get(path, ())] or [agent]
        return tuple(dict.fromkeys((author.id, author.name) for author in agents))

    return [
        FileView(
            file.path,
            file.old_path,
            file.status,
            file.added,
            file.removed,
            file.binary,
            old,
            new,
            authors_of(file.path),
            unapplied is not None and file.path not in unapplied,
        )
        for file in git.changes(old, new)
    ]


def _folder(branch: Branch, agent: Agent, tip: str | None) -> Path | None:
    tree = trees.held_by(agent.id)
    if tree is None and agent.parent_id is None:
        tree = next(
            (tree for tree in trees.of_branch(branch.id) if tree.holder_id is None and tree.commit == tip), None
        )
    return places.worktree(branch, tree).folder if tree and tree.commit else None


def diff(agent_id: str, file: FileView) -> str:
    return places.repository(_branch_of(agent_id)).diff(file.old, file.new, file.path)


def author_of_line(agent_id: str, file: FileView, line: int | None) -> str:
    """The ID of the agent that wrote this line of the new file; for any other line, the last that changed the file."""
    branch = _branch_of(agent_id)
    commit = places.repository(branch).blame(file.old, file.new, file.path).get(line) if line else None
    if commit is None:
        return file.authors[-1][0]
    author = merges.authors(branch.id, [commit]).get(commit)
    return author.id if author else agent_id


def apply(agent_id: str, *, markers: bool = False) -> AppliedView:
    """Merge the run's branch into the user's files, uncommitted. A conflict changes nothing, unless `markers`."""
    branch = _branch_of_checkout(agent_id)
    tip = _tip(branch)
    applied = places.repository(branch).apply(branch.base, tip, markers=markers)
    if markers or not applied.conflicts:
        branches.change(branch.id, base=tip)
        if not branches.is_in_use(branch.id):
            places.remove_free_trees(branch)
    return AppliedView(tuple(applied.files), tuple(applied.conflicts))


def update(agent_id: str) -> AppliedView:
    """Bring the checkout's newer changes into the run's branch. A conflict changes nothing."""
    branch = _branch_of_checkout(agent_id)
    git, tip = places.repository(branch), _tip(branch)
    _refuse_if_checked_out(branch, branch.ref)
    git.refuse_if_unfinished()
    theirs = git.snapshot("Your files", parents=list(dict.fromkeys(filter(None, [branch.base, git.tip("HEAD")]))))
    if not git.changes(branch.base, theirs):
        return AppliedView((), ())
    merged = git.merge(tip, theirs, "Take in the checkout's newer changes", base=branch.base)
    if merged.conflicts:
        return AppliedView((), merged.conflicts)
    git.move(branch.ref, merged.commit, tip)
    branches.change(branch.id, start=theirs, base=theirs)
    return AppliedView(tuple(file.path for file in git.changes(tip, merged.commit)), ())


def discard(agent_id: str) -> None:
    """Remove the run's branches and worktrees. Its transcripts stay, and its plan's steps are open again."""
    run = runs.get(reading.run_id_of(agent_id))
    if (branch := branches.of_run(run)) is None:
        raise RetinueError("This run has no branch, so there is nothing to discard.")
    _refuse_if_checked_out(branch, *places.all_refs(branch))
    _mark_discarded(branch)
    places.repository(branch).delete_refs(places.all_refs(branch))
    places.remove_free_trees(branch)
    for run_id in branches.run_ids(branch.id):
        places.remove_scratch(run_id)


@transaction
def _mark_discarded(branch: Branch) -> None:
    if branches.is_in_use(branch.id):
        raise RetinueError("Agents are still working on this branch: cancel the run first.")
    branches.change(branch.id, discarded=True)
    for tree in trees.of_branch(branch.id):
        trees.free(tree)


def _branch_of(agent_id: str) -> Branch:
    branch = branches.of_run(runs.get(reading.run_id_of(agent_id)))
    if branch is None:
        raise RetinueError("This run has no branch: in a folder that is not a git repository, agents work in place.")
    if branch.discarded:
        raise RetinueError("This run's branch was discarded.")
    return branch


def _branch_of_checkout(agent_id: str) -> Branch:
    if (branch := _branch_of(agent_id)).node != here():
        instead = f", or fetch {branch.name} from {branch.remote}" if branch.remote else ""
        raise RetinueError(f"This run's workspace is on {branch.node}: do this there{instead}.")
    return branch


def _tip(branch: Branch) -> str:
    if (tip := places.repository(branch).tip(branch.ref)) is None:
        raise RetinueError(f"The branch {branch.name} no longer exists.")
    return tip


def _refuse_if_checked_out(branch: Branch, *refs: str) -> None:
    for ref in refs:
        if places.repository(branch).is_checked_out(ref):
            raise RetinueError(
                f"You have {ref.removeprefix('refs/heads/')} checked out: switch to another branch first."
            )
