"""Puts a fork's work in the place of the step that it was forked from. These calls run git.

It is a redo in which the step's new work is the fork's, so the steps after it are put back as after any redo.
"""

from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.undo import redoing
from desktop_app.client.undo.redoing import RedoView, Replacement
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Branch, Fork
from desktop_app.store.git import branches, merge_requests
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git import submodules
from desktop_app.workspace.git.merge import undoing
from desktop_app.workspace.git.plumbing import commits, gc


def preview(fork_id: str) -> tuple[str, RedoView]:
    """Name the step that keeping a fork replaces, and say what becomes of the steps after it."""
    _, _, step = _keepable(fork_id)
    return step.name, redoing.preview(step.id)


def keep(session: Session, fork_id: str, *, shown: RedoView | None = None) -> str:
    """Replace the step's work with the fork's, and return the step's ID. The fork's own run stays as it is."""
    fork, branch, step = _keepable(fork_id)
    target = branches.of_run(runs.get(step.run_id))
    assert target is not None and fork.tip is not None
    repository = locations.repository(target)
    tip = run_branch.require_tip(branch)
    with gc.paused(repository):
        revert = undoing.repeat(repository, tip, fork.tip, tip, "Without the fork's work").commit
        repository.pin({f"kept/{revert}": revert})  # so that the fork can be deleted at once
    submodules.copy_pins(repository, branch.id)
    repository.share(revert)
    merged = {merge.new for merge in merge_requests.made_by([forked_runs.forked_agent(fork.run_id).id])}
    is_judged = merged.issuperset(repository.git.line("rev-list", tip, f"^{fork.tip}").split())
    redoing.redo(session, step.id, shown=shown, replacement=Replacement(fork.run_id, revert, is_judged))
    return step.id


def _keepable(fork_id: str) -> tuple[Fork, Branch, Agent]:
    run = runs.get(reading.run_id_of(fork_id))
    name = reading.require(run.id).name
    fork = forked_runs.of_run(run.id)
    if fork is None:
        raise RetinueError(f"{name} is not a fork.")
    step = queries.agent(fork.source_id)
    branch = branches.of_run(run)
    if step is None or runs.get(step.run_id).discarded:
        raise RetinueError(f"The run that {name} was forked from is gone. Apply or commit the fork itself.")
    if step.depth != 1 or branch is None:
        raise RetinueError(f"{name} is not a fork of a run's step, so it has no place to take. Apply or commit it.")
    if run.discarded:
        raise RetinueError(f"The work of {name} was discarded.")
    forked = forked_runs.forked_agent(run.id)
    if not runs.is_finished(run.id) or forked.status != Status.COMPLETED:
        raise RetinueError(f"{name} has not completed, so it cannot be kept.")
    free_worktrees.save_all_edits(branch)
    if reading.verification_view(forked, verifications.latest(forked.id)).is_skipped:
        raise RetinueError(f"The work of {name} was undone or skipped, so there is nothing to keep.")
    latest_start = locations.starts_of(branch)[-1].tracked
    if not commits.is_ancestor(locations.repository(branch).git, latest_start, fork.tip or latest_start):
        raise RetinueError(
            f"{name} has taken in your newer files, which would pass for the step's work. Apply or commit the fork."
        )
    if not Status(step.status).settled:
        raise RetinueError(f"{step.name} is still at work. Let it end, or stop it.")
    return fork, branch, step
