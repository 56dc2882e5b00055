"""Reading a run's changes. These calls run git, so a window makes them off its thread."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.views import FileView, WorkView
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import UndoKind, UndoState
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Agent, Branch, CheckRun, Run, Tree
from desktop_app.store.engines.node import here
from desktop_app.store.git import authorship, branches, checks, merge_requests, trees
from desktop_app.store.runs import runs
from desktop_app.store.undo import records
from desktop_app.workspace import free_worktrees, locations, stale_results
from desktop_app.workspace.git import FileChange, GitError, Repository
from desktop_app.workspace.git.merge import reverting, undoing


class CheckState(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not run"


def work(agent_id: str) -> WorkView | None:
    """Give an agent's changes; a root's are the whole run's. None if they are not known, as before the run starts."""
    agent = reading.require(agent_id)
    run = runs.get(agent.run_id)
    branch = branches.of_run(run)
    can_undo = branch is not None and agent.parent_id is None and bool(authorship.applications(branch.id))
    if run.discarded:
        return WorkView(None, (), False, False, True, None, None, None, can_undo=can_undo)
    if branch is None:
        return _work_in_place(run, agent) if agent.parent_id is None else None
    free_worktrees.save_all_edits(branch)
    git = locations.repository(branch)
    tip = git.tip(branch.ref)
    check = checks.latest(agent.id) if agent.parent_id is not None else _last_check(branch, agent, tip)
    unapplied = {file.path for file in git.changes(branch.base, tip)} if tip and branch.base != branch.start else None
    if agent.parent_id is None:
        files = _files(branch, agent, (branch.start, tip), unapplied) if tip else []
        if tip and (hidden := (unapplied or set()) - {file.path for file in files}):  # applied, and since taken out
            files += [file for file in _files(branch, agent, (branch.base, tip), unapplied) if file.path in hidden]
    else:
        spans = [_less_drops(branch, agent, span) for span in _spans(branch, agent)]
        files = [file for span in spans for file in _files(branch, agent, span, None)]
    tree = _tree(branch, agent, tip)
    rescued = locations.rescue_folder(branch.id)
    return WorkView(
        branch=branch.name if agent.parent_id is None else agent.branch,
        files=tuple(files),
        merged=agent.parent_id is not None and agent.branch is None,
        applied=unapplied == set(),
        discarded=False,
        folder=locations.worktree(branch, tree.id).folder if tree else None,
        check_passed=check.passed if check else None,
        check_output=check.output if check else None,
        tip=tip,
        can_undo=can_undo,
        set_aside=tuple(
            ref.removeprefix("refs/heads/") for ref in Repository.refs(git, locations.edits_prefix(branch))
        ),
        rescued=rescued if rescued.exists() else None,
    )


def has_unapplied(run_id: str) -> bool:
    """Tell cheaply whether a run's branch has moved since the user's files last had all of it."""
    branch = branches.of_run(runs.get(run_id))
    try:
        return branch is not None and locations.repository(branch).tip(branch.ref) not in (None, branch.base)
    except GitError:  # the repository has gone
        return False


def _spans(branch: Branch, agent: Agent) -> list[tuple[str, str]]:
    """List the spans of an agent's work, with its merged turns as one wherever the work between them allows."""
    spans = locations.spans(branch, agent)
    merged = len(merge_requests.made_by([agent.id]))
    return [*undoing.joined(locations.repository(branch), tuple(spans[:merged])), *spans[merged:]]


def _less_drops(branch: Branch, agent: Agent, span: tuple[str, str]) -> tuple[str, str]:
    """Leave out of a step's span what a person has since dropped from it."""
    old, new = span
    for drop in records.drops(branch.id):
        if drop.state == UndoState.STANDING and agent.id in records.effects_of(drop).trimmed:
            whole_file = drop.path if drop.kind == UndoKind.FILE else None
            new = undoing.trimmed(locations.repository(branch), (old, new), (drop.old, drop.new), whole_file)
    return old, new


def _work_in_place(run: Run, root: Agent) -> WorkView | None:
    recording = locations.recording(run)
    span = recording.span(queries.last_result_at(run.id))
    if span is None:
        return None
    files = (_view(file, span, ((root.id, root.name),), True) for file in recording.repository.changes(*span))
    check = checks.latest(root.id)
    passed, output = (check.passed, check.output) if check else (None, None)
    return WorkView(None, tuple(files), False, True, False, recording.folder, passed, output, in_place=True)


def check_of_result(run_id: str) -> CheckState | None:
    """Say how the check stands on a finished run's branch as it now is. Return None if there is none to speak of.

    Verdicts that a person's commits have outdated are withdrawn too.
    """
    run = runs.get(run_id)
    branch = branches.of_run(run)
    if branch is None or run.discarded or branch.node != here() or branches.is_in_use(branch.id):
        return None
    with suppress(GitError):  # a report can be read without the repository
        stale_results.withdraw(branch.id)
        tip = locations.repository(branch).tip(branch.ref)
        if tip not in (None, branch.start) and Settings.of_run(run.settings).check:
            check = _last_check(branch, reading.require(run.id), tip)
            if check and not check.passed:
                return CheckState.FAILED
            return CheckState.PASSED if tip == branch.checked else CheckState.NOT_RUN
    return None


def note_opened(agent_id: str, folder: Path) -> None:
    """Note that a person has opened this worktree, which is then not lent to another agent or to a check."""
    branch = branches.of_run(runs.get(reading.run_id_of(agent_id)))
    for tree in trees.of_branch(branch.id) if branch else ():
        if branch and locations.worktree(branch, tree.id).folder == folder:
            trees.note_opened(tree.id)


def _last_check(branch: Branch, root: Agent, tip: str | None) -> CheckRun | None:
    """Find the check that speaks for the branch as it now is. A root's own may date from before any change."""
    own = checks.latest(root.id)
    if tip is not None and tip == branch.checked:
        merger = merge_requests.authors(branch.id, [tip]).get(tip)
        at_merge = checks.latest(merger.id) if merger else None
        return at_merge if at_merge and at_merge.passed and not (own and own.id > at_merge.id) else own
    still_checks = Settings.of_run(runs.get(root.run_id).settings).check
    return own if still_checks and own and not own.passed else None


def _files(branch: Branch, agent: Agent, span: tuple[str, str], unapplied: set[str] | None) -> list[FileView]:
    """List the files that changed in a span. `unapplied` is None if nothing has been applied."""
    git = locations.repository(branch)
    (old, new) = span
    by_file = git.commits_by_file(old, new)
    if agent.parent_id is None and records.has_any(branch.id):  # neither undone work nor its revert has an author
        kept = reverting.standing(git.git, [new], old) - reverting.reverts(git.git, [new], old).keys()
        kept -= {drop.new for drop in records.drops(branch.id)}
        by_file = {path: [commit for commit in commits if commit in kept] for path, commits in by_file.items()}
    authors = merge_requests.authors(branch.id, [commit for commits in by_file.values() for commit in commits])

    def authors_of(path: str) -> tuple[tuple[str, str], ...]:
        agents = [authors.get(commit, agent) for commit in by_file.get(path, ())] or [agent]
        return tuple(dict.fromkeys((author.id, author.name) for author in agents))

    return [
        _view(file, span, authors_of(file.path), unapplied is not None and file.path not in unapplied)
        for file in git.changes(old, new)
    ]


def _view(file: FileChange, span: tuple[str, str], authors: tuple[tuple[str, str], ...], applied: bool) -> FileView:
    return FileView(
        file.path, file.old_path, file.status, file.added, file.removed, file.binary, *span, authors, applied
    )


def _tree(branch: Branch, agent: Agent, tip: str | None) -> Tree | None:
    """Find a worktree with the agent's files: its own, or for a root, a free one with the files of the branch's tip."""
    held = trees.held_by(agent.id)
    if held is not None or agent.parent_id is not None:
        return held if held and held.commit else None
    free = [tree for tree in trees.of_branch(branch.id) if tree.holder_id is None and tree.idle_commit]
    git = locations.repository(branch)
    return next(
        (tree for tree in free if tip and (tree.idle_commit == tip or not git.changes(tree.idle_commit or tip, tip))),
        None,
    )


def require_work(agent_id: str) -> WorkView:
    found = work(agent_id)
    if found is None and reading.require(agent_id).parent_id is not None:
        raise RetinueError("In a folder that is not a git repository, only the whole run's changes are known.")
    if found is None:
        raise RetinueError("This run's changes are not known: it has not started, or its folder was not recorded.")
    if found.discarded:
        raise RetinueError("This run was discarded.")
    return found


def repository_of(agent_id: str) -> Repository:
    """Give the repository with an agent's commits, which for a plain folder is Retinue's record of it."""
    run = runs.get(reading.run_id_of(agent_id))
    return locations.repository(live_branch(agent_id)) if run.branch_id else locations.recording(run).repository


def author_of_line(agent_id: str, file: FileView, line: int | None) -> str:
    """Find the agent that wrote this line of the new file; for any other line, the last that changed the file."""
    if runs.get(reading.run_id_of(agent_id)).branch_id is None:
        return agent_id
    branch = live_branch(agent_id)
    commit = locations.repository(branch).blame(file.old, file.new, file.path).get(line) if line else None
    if commit is None:
        return file.authors[-1][0]
    author = merge_requests.authors(branch.id, [commit]).get(commit)
    return author.id if author else agent_id


def live_branch(agent_id: str) -> Branch:
    run = runs.get(reading.run_id_of(agent_id))
    branch = branches.of_run(run)
    if branch is None:
        raise RetinueError("This run has no branch: in a folder that is not a git repository, agents work in place.")
    if run.discarded:
        raise RetinueError("This run was discarded.")
    return branch
