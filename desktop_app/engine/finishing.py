"""What stands between an agent's final answer and its completion: saving, merging, and the last check."""

import itertools

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.agents import Child
from desktop_app.domain.statuses import LaunchState
from desktop_app.engine import launching
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.engine.merge import queue
from desktop_app.engine.worktrees import project
from desktop_app.instructions import roles
from desktop_app.store.agents import launches, transitions
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Launch
from desktop_app.store.git import branches
from desktop_app.workspace import locations
from desktop_app.workspace.git import Worktree
from desktop_app.workspace.git.worktrees.checkouts import NESTED_REPOSITORY

REPAIRS = 2
_MOST_NAMED = 40


async def finish(job: Job, result: str) -> bool:
    """True if a person's message came first, and the agent goes on."""
    agent = job.agent
    branch = job.branch
    tree = job.tree
    await job.end_servers()
    if agent.writes and branch is not None and tree is not None:
        with job.excused():
            if agent.id in job.services.have_run_commands:  # or they could write while its files are saved
                job.services.have_run_commands.remove(agent.id)
                await uninterrupted_thread(shells.end_and_clear, job.services.mark, job.run.id, agent.id)
            await job.services.worktrees.save(branch, agent, tree, job.settings.copy_ or ())
            if not await _is_all_committed(job, locations.worktree(branch, tree)):
                return False
            if agent.left_out:
                result += f"\n\nThese nested repositories' own folders are in no commit: {', '.join(agent.left_out)}."
            if agent.parent_id is not None:
                queue.leave_worktree(job)
            if agent.branch is not None:
                await queue.merge(job, branch, result)
                return False
            if marked := await queue.markers_left(job, branch, tree.commit or "", branch.base):
                queue.send_back(job, f"Conflict markers remain in: {', '.join(marked)}.")
                return False
    if agent.parent_id is None and job.run.prepared and not await _passes_last_check(job):
        return False
    return not transitions.complete(job.lease, result)


async def _is_all_committed(job: Job, worktree: Worktree) -> bool:
    """Send the agent back if it changed files that no commit can hold. Its work is not done without them."""
    left_out = worktree.left_out()
    if nested := {path for path, reason in left_out.items() if reason == NESTED_REPOSITORY}:
        branches.change_agent(job.agent, left_out=sorted({*job.agent.left_out, *nested}))  # a reused worktree forgets
    missing = sorted(left_out.keys() - nested)
    if not missing:
        return True
    await uninterrupted_thread(worktree.rescue_left_out)
    listing = "".join(f"\n- {path}: {left_out[path]}" for path in missing[:_MOST_NAMED])
    queue.send_back(
        job,
        f"These changes cannot be committed. Copies are in {worktree.rescue_folder}.{listing}",
        "Do the task without them and take them back, or call give_up.",
    )
    return False


async def _passes_last_check(job: Job) -> bool:
    """Checks what no merge has, and hands a failure to a repair worker. False when parked or failed."""
    repairs = _repairs(job)
    if repairs and not repairs[-1].delivered and not await launching.carry_on(job, repairs[-1]):
        return False
    job.reload_run()
    branch = job.branch
    tree = job.tree
    commit = tree.commit if tree else None
    if not job.settings.check or (branch is not None and commit == branch.checked):
        return True
    async with project.leaving_no_trace(job):
        failure = await project.run_check(job)
    if failure is None:
        if branch is not None:
            branches.change(branch.id, checked=commit)
        return True
    if len(repairs) >= REPAIRS or (repairs and launches.get(repairs[-1].id).state == LaunchState.CANCELLED):
        transitions.fail(job.lease, f"The check still fails on the whole result.\n{failure}")
    else:
        await launching.carry_on(job, _begin_repair(job, len(repairs) + 1, failure))
    return False


def _repairs(job: Job) -> list[Launch]:
    found = (launches.of_call(job.agent.id, _repair_id(job, number)) for number in itertools.count(1))
    return [launch for launch in itertools.takewhile(bool, found) if launch]


def _repair_id(job: Job, number: int) -> str:
    return f"{launching.OWN_CALL}repair:{job.agent.turn}:{number}"


@transaction
def _begin_repair(job: Job, number: int, failure: str) -> Launch:
    transitions.hold(job.lease)
    worker = Child("Repair the check" + (" again" if number > 1 else ""), roles.prompt("repair", failure=failure))
    return launches.create(job.agent, _repair_id(job, number), [worker], plan_id=None, fail_fast=False, ask=False)
