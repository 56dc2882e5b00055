"""Discarding a run: its own unapplied work goes, and nothing else. These calls run git."""

from dataclasses import dataclass, replace

from desktop_app.client.changes.applying import ChangedSinceError
from desktop_app.client.plans import progress
from desktop_app.client.queries import reading
from desktop_app.client.views import DiscardView
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import queries
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Branch, Run
from desktop_app.store.git import authorship, branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git import Repository, submodules
from desktop_app.workspace.git.merge import applying, reverting
from desktop_app.workspace.git.plumbing import gc
from desktop_app.workspace.git.worktrees import cone
from desktop_app.workspace.shipping import worktrees


@dataclass(frozen=True)
class _Plan:
    tip: str | None
    new_tip: str | None
    deleted: dict[str, str]  # refs, each with its commit
    staying: list[str]
    ends_branch: bool  # no run is left that uses it


def preview(agent_id: str) -> DiscardView:
    """Say what `discard` would do."""
    run = _finished_run(agent_id)
    branch = branches.of_run(run)
    if branch is None:
        return _preview_in_place(run)[0]
    free_worktrees.save_all_edits(branch)
    with gc.paused(locations.repository(branch)):
        return _view(run, branch, _plan(run, branch))


def discard(agent_id: str, *, shown: str | None = None) -> DiscardView:
    """Remove the run's unapplied work, and open its steps again. `shown` is the tip that the person was told about."""
    run = _finished_run(agent_id)
    branch = branches.of_run(run)
    done = _discard_in_place(run) if branch is None else _discard_branch(run, branch, shown)
    locations.remove_scratch(run.id)
    progress.refresh_plans_of(run.id)
    return done


def release(branch: Branch, *, keep_applies: bool) -> None:
    """Delete the refs that keep a branch's commits, and the copy of the user's untracked files, from git's gc."""
    git = locations.repository(branch)
    applies = authorship.applications(branch.id) if keep_applies else []
    needed = {commit for application in applies for commit in (application.before, application.after)}
    pins = Repository.refs(git, git.pin_prefix).items()
    Repository.delete_refs(git, [ref for ref, commit in pins if commit not in needed])
    if not applies:
        applying.delete_backups(git)
        cone.forget_widenings(git)


def drop_side_branches(run: Run, branch: Branch) -> None:
    """Delete the refs of a run's own agents that have no commit of a person's, and leave the run's branch as it is."""
    git = locations.repository(branch)
    with gc.paused(git):
        deleted = _plan(run, branch).deleted
    unused = {ref: commit for ref, commit in deleted.items() if ref != branch.ref and not git.is_checked_out(ref)}
    git.delete_refs(unused, unused)


def _discard_branch(run: Run, branch: Branch, shown: str | None) -> DiscardView:
    git = locations.repository(branch)
    free_worktrees.save_all_edits(branch)
    with gc.paused(git):
        plan = _plan(run, branch)
        if shown not in (None, plan.tip):
            raise ChangedSinceError(branch)
        view = _view(run, branch, plan)
        is_moved = branch.ref not in plan.deleted and plan.new_tip != plan.tip
        run_branch.refuse_if_checked_out(branch, *plan.deleted, *([branch.ref] if is_moved else []))
        worktrees.take_back(branch, run)
        _mark_discarded(run, branch, plan)
        free_worktrees.remove(branch)
        if is_moved and plan.new_tip:
            git.move(branch.ref, plan.new_tip, plan.tip)
            git.pin({"tip": plan.new_tip})
    git.delete_refs(plan.deleted, plan.deleted)
    if plan.ends_branch:
        release(branch, keep_applies=True)
        # The user's own history may point at its commits in submodules.
        if not plan.staying and plan.new_tip == branch.start:
            submodules.release(git)
    return view


def _plan(run: Run, branch: Branch) -> _Plan:
    git = locations.repository(branch)
    # The name of a branch that was discarded may be a later run's by now.
    is_ours = not branch.discarded or (run.discarded and branch.name not in branches.names())
    tip = git.tip(branch.ref) if is_ours else None
    sharing = [runs.get(run_id) for run_id in branches.run_ids(branch.id)]
    gone = [each.id for each in sharing if each.discarded or each.id == run.id]
    refs = git.refs(f"{branch.ref}--")
    unnoted = _unnoted_commits(run, git, [*filter(None, [tip]), *refs.values()], branch)
    own = authorship.commits_of([run.id]) | unnoted
    discarded = authorship.commits_of(gone) | unnoted
    reverts = reverting.reverts(git.git, [tip], branch.start) if tip else {}
    for commit, undone in reversed(reverts.items()):  # oldest first, since one may revert another
        if undone and undone <= discarded:
            discarded.add(commit)

    def is_ours_alone(end: str, *outside: str) -> bool:
        history = reverting.parents_by_commit(git.git, [end], [branch.start, *outside])
        return all(commit in discarded or len(parents) > 1 for commit, parents in history.items())

    agents = [agent.id for agent in queries.agents_of(run.id)]
    names = tuple(f"{branch.ref}--{agent_id[:8]}" for agent_id in agents)
    theirs = {ref: commit for ref, commit in refs.items() if ref.startswith(names)}
    deleted = {ref: commit for ref, commit in theirs.items() if is_ours_alone(commit, *filter(None, [tip]))}
    staying = [ref for ref in theirs if ref not in deleted]
    ends_branch = len(gone) == len(sharing)
    for ref, commit in git.refs(f"refs/retinue/{branch.id}/").items():
        if ends_branch or ref.rpartition("/")[2].partition("-")[0] in agents:
            deleted[ref] = commit
    if tip is None:
        return _Plan(None, None, deleted, staying, ends_branch)
    if ends_branch and is_ours_alone(tip):
        deleted[branch.ref] = tip
    else:
        staying.append(branch.ref)
    outside = [branch.base, *filter(None, [git.tip("HEAD")])]
    unreverted = own & reverting.standing(git.git, [tip], branch.start)
    new_tip = reverting.without(git, tip, unreverted, outside, f"Discard {reading.require(run.id).name}")
    return _Plan(tip, new_tip, deleted, staying, ends_branch)


def _unnoted_commits(run: Run, git: Repository, tips: list[str], branch: Branch) -> set[str]:
    """Find the commits of a run that was stored before they were noted. Each has an agent's name for its subject."""
    if authorship.has_noted(run.id) or not tips:
        return set()
    names = {agent.name for agent in queries.agents_of(run.id)}
    subjects = names | {f"Merge the changes of {name}" for name in names}
    listing = git.git.line("rev-list", "--no-commit-header", "--format=%H %ct %s", *tips, f"^{branch.start}")
    lines = [line.split(" ", 2) for line in listing.split("\n") if line]
    found = {commit for commit, at, subject in lines if subject in subjects and int(at) >= int(run.created_at)}
    return found - authorship.commits_of(set(branches.run_ids(branch.id)) - {run.id})


def _view(run: Run, branch: Branch, plan: _Plan) -> DiscardView:
    git = locations.repository(branch)
    files: set[str] = set()
    touched: set[str] = set()
    if plan.tip and plan.new_tip:
        files = {file.path for file in git.changes(plan.new_tip, plan.tip)}
        own = authorship.commits_of([run.id])
        by_file = git.commits_by_file(branch.base, plan.tip) if branch.ref in plan.staying else {}
        touched = {path for path, commits in by_file.items() if not own.isdisjoint(commits)}
        touched &= {file.path for file in git.changes(branch.base, plan.new_tip)}
    kept_files = touched - files
    for ref, commit in plan.deleted.items():  # work that was never merged, such as a rejected step's
        if ref.startswith(f"{branch.ref}--") and (base := git.merge_base(plan.tip or branch.start, commit)):
            files |= {file.path for file in git.changes(base, commit)}
    return DiscardView(
        files=tuple(sorted(files)),
        branches=tuple(ref.removeprefix("refs/heads/") for ref in plan.deleted if ref.startswith("refs/heads/")),
        staying=tuple(ref.removeprefix("refs/heads/") for ref in plan.staying),
        kept_files=tuple(sorted(kept_files)),
        tip=plan.tip,
    )


@transaction
def _mark_discarded(run: Run, branch: Branch, plan: _Plan) -> None:
    _refuse_if_in_use(run)
    runs.configure(run.id, discarded=True)
    branches.change(branch.id, discarded=plan.ends_branch)
    holders = queries.agents([tree.holder_id for tree in trees.of_branch(branch.id) if tree.holder_id])
    for tree in trees.of_branch(branch.id):
        holder = holders.get(tree.holder_id or "")
        if holder and (holder.run_id == run.id or plan.ends_branch):
            trees.abandon(tree.id)


def _preview_in_place(run: Run) -> tuple[DiscardView, str, str]:
    """Say what a discard in a plain folder would do. Also return commits of the folder as it is, and as it would be."""
    recording = locations.recording(run)
    last_write = queries.last_result_at(run.id)
    recording.end(last_write)
    span = recording.span(last_write)
    if span is None:
        raise RetinueError("This run has no branch, and its folder was not recorded, so there is nothing to discard.")
    present, without = recording.reversal()
    files = {file.path for file in recording.repository.changes(without, present)}
    still_changed = {file.path for file in recording.repository.changes(span[0], without)}
    kept = {file.path for file in recording.repository.changes(*span)} & still_changed
    return DiscardView(tuple(sorted(files)), (), (), tuple(sorted(kept - files)), in_place=True), present, without


def _discard_in_place(run: Run) -> DiscardView:
    if run.discarded:
        return DiscardView((), (), (), (), in_place=True)
    view, present, without = _preview_in_place(run)
    repository = locations.recording(run).repository
    applied = repository.apply(present, without, may_delete=True)
    if applied.receipt is None:
        raise RetinueError(f"Nothing was discarded, since {applied.conflicts[0]} has just changed. Try again.")
    runs.configure(run.id, discarded=True)
    return replace(view, backup=applying.backup_folder(repository, applied.receipt) if view.files else None)


def _finished_run(agent_id: str) -> Run:
    run = runs.get(reading.run_id_of(agent_id))
    _refuse_if_in_use(run)
    return run


def _refuse_if_in_use(run: Run) -> None:
    if branches.is_in_use(run.branch_id) if run.branch_id else not runs.is_finished(run.id):
        raise RetinueError("Agents are still working on this: cancel the run first.")
