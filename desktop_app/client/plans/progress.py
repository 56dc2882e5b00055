"""Which of a plan's completed steps still count as done: those whose work is on the branch, applied or merged.

Finding that out runs git, so the answer is stored, and brought up to date before anything is decided by it.
"""

import contextlib
from collections.abc import Sequence

from desktop_app.domain.statuses import LaunchKind, Status
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Branch, MergeRequest, Run
from desktop_app.store.engines.node import here
from desktop_app.store.git import agent_branches, authorship, branches, merge_requests
from desktop_app.store.runs import runs
from desktop_app.store.undo import records
from desktop_app.workspace import locations, run_branch, stale_results
from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.merge import reverting
from desktop_app.workspace.git.plumbing import commits


def refresh(plan_id: str) -> None:
    plan_runs = [runs.get(launch.run_id) for launch in queries.step_launches(plan_id)]
    with_branch = [run for run in plan_runs if run.branch_id]
    for run in plan_runs:
        # A new run continues only the latest branch, so what is on an earlier one would not be in its files.
        _refresh_run(run, is_continued=bool(with_branch) and run.branch_id == with_branch[-1].branch_id)


def refresh_branch(branch_id: str) -> None:
    for run_id in branches.run_ids(branch_id):
        refresh_plans_of(run_id)


def refresh_plans_of(run_id: str) -> None:
    for launch in queries.launches_of(run_id):
        if launch.kind == LaunchKind.PLAN and launch.plan_id:
            refresh(launch.plan_id)


def _refresh_run(run: Run, *, is_continued: bool) -> None:
    steps = queries.steps_of(run.id)
    branch = branches.of_run(run)
    completed = [step for step in steps if step.status == Status.COMPLETED]
    lost = {step.id for step in steps if run.discarded}
    if branch is not None and completed:
        if branch.node != here() and not run.discarded:
            return
        lost -= {step.id for step in completed}
        with contextlib.suppress(GitError):  # a repository that cannot be read is reported when a run starts
            lost |= _lost(run, branch, completed, is_continued)
            if records.drops(branch.id):  # those made while agents were at work have yet to be weighed
                stale_results.withdraw(branch.id)
    lost |= verifications.undone_in(run.id)
    for step in steps:
        if step.lost != (step.id in lost):
            agent_branches.mark_lost(step, step.id in lost)


def _lost(run: Run, branch: Branch, steps: Sequence[Agent], is_continued: bool) -> set[str]:
    git = locations.repository(branch)
    tip = git.tip(branch.ref) if is_continued and not branch.discarded else None
    made = [merge for merge in merge_requests.made_by([step.id for step in steps]) if merge.new != merge.old]
    missing = _missing(branch, made, tip) if made else []
    if run.discarded and missing:  # git collects a discarded commit in time, and then the last answer stands
        gone = {merge.new for merge in missing} - commits.existing(git.git, [merge.new for merge in missing])
        kept = {step.id for step in steps if not step.lost}
        missing = [merge for merge in missing if merge.new not in gone or merge.agent_id not in kept]
    lost = {merge.agent_id for merge in missing}
    if (run.discarded or tip is None) and (lost or (run.discarded and not made)):
        lost |= {step.id for step in steps} - {merge.agent_id for merge in made}  # they changed no file, and go with it
    return lost


def _missing(branch: Branch, made: Sequence[MergeRequest], tip: str | None) -> list[MergeRequest]:
    """Find the merges whose commits are neither at `tip`, applied, nor in the user's own history."""
    git = locations.repository(branch)
    head = git.tip("HEAD")
    applied = [branch.base, *(application.after for application in authorship.applications(branch.id))]
    standing = reverting.standing(git.git, [*filter(None, [tip, head]), *applied], made[0].old)
    missing = [merge for merge in made if merge.new not in standing]
    if head is None or not missing:
        return missing
    last = git.tip(branch.ref) if tip is None and not branch.discarded else None
    if last and run_branch.is_merged(branch, last):  # with what a person dropped or added
        standing = reverting.standing(git.git, [last, head], made[0].old)
        return [merge for merge in missing if merge.new not in standing]
    if missing[-1].new in reverting.parents_by_commit(git.git, [head], [made[0].old]):
        return missing  # they were merged as they are, and then reverted
    on_branch = merge_requests.made_on(branch.id, branch.ref)
    # A squash merge may hold these steps alone, or with later ones that changed the same lines.
    ends = dict.fromkeys(merge.new for merge in [missing[-1], *on_branch[-1:]])
    is_squashed = any(reverting.has_change(git, head, missing[0].old, end) for end in ends)
    return [] if is_squashed else missing
