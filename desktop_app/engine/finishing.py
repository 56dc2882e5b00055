"""What follows an agent's final answer: its files are saved, and go to the merge queue or the last check."""

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.agents import Child, NewLaunch
from desktop_app.domain.outcomes import Complete, Fail, Outcome, Park, Stop, Submit
from desktop_app.domain.statuses import LaunchKind, LaunchState
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.engine.launches import launching
from desktop_app.engine.merge import gates, reports
from desktop_app.engine.verification import judging
from desktop_app.engine.worktrees import project
from desktop_app.instructions import roles
from desktop_app.store.agents import launches
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import agent_branches, branches, checks, trees
from desktop_app.workspace import locations
from desktop_app.workspace.git.worktrees.checkouts import NESTED_REPOSITORY

REPAIRS = 2
_MOST_NAMED = 40


async def finish(job: Job, result: str) -> Outcome:
    """Save an agent's files, and submit its work for review or complete it."""
    await job.end_servers()
    branch = job.branch
    result = reports.with_earlier(job, result)
    if job.agent.writes and branch is not None and job.tree_id is not None:
        with job.excused():
            if stop := await _save_files(job, branch, job.tree_id):
                return reports.kept(stop, result)
        result += reports.left_out(job)
        if job.agent.parent_id is not None:
            project.leave_worktree(job)
        if job.agent.branch is not None:
            return Park(Submit(branch.id, locations.target_ref(branch, job.agent), result))
    if job.agent.parent_id is None:
        outcome = await _check_whole_result(job) if job.run.prepared else None
        return outcome or await _audit(job) or Complete(result)
    may_have_changed_files = branch is None and job.agent.writes and job.conversation.call_ids and job.has_had_effects
    if job.agent.step_id is not None or may_have_changed_files:
        return Park(Submit(branch.id if branch else None, "", result))
    return Complete(result)


async def _save_files(job: Job, branch: Branch, tree_id: str) -> Stop | None:
    """Commit the agent's files, and send it back if no commit can hold them as they are."""
    services = job.services
    if job.agent.id in services.have_run_commands:  # or they could write while its files are saved
        services.have_run_commands.remove(job.agent.id)
        await uninterrupted_thread(shells.end_and_clear, services.mark, job.run.id, job.agent.id)
    job.agent = await services.worktrees.save(branch, job.agent.id, tree_id, job.copied)
    worktree = locations.worktree(branch, tree_id)
    left_out = worktree.left_out()
    nested = {path for path, reason in left_out.items() if reason == NESTED_REPOSITORY}
    if nested:  # a worktree forgets them once it is reused
        job.agent = agent_branches.note_left_out(job.agent, nested)
    if missing := sorted(left_out.keys() - nested):
        await uninterrupted_thread(worktree.rescue_left_out)
        listing = "".join(f"\n- {path}: {left_out[path]}" for path in missing[:_MOST_NAMED])
        fault = f"These changes cannot be committed. Copies are in {worktree.rescue_folder}.{listing}"
        return gates.send_back(
            job, "commit", fault, advice="Do the task without them and take them back, or call give_up."
        )
    if agent_branches.has_unseen(job.agent):
        fault = "Files that a sparse checkout left out were replaced unread."
        return gates.send_back(job, "commit", fault, advice="Restore what should have stayed, and say what you did.")
    if job.agent.parent_id is None:  # whose work passes no gate
        return await gates.refuse_markers(job, branch, trees.get(tree_id).commit or "", branch.base)
    return None


async def _audit(job: Job) -> Park | None:
    """Have a plan's whole result audited, which fails nothing."""
    with job.excused():
        audit = await judging.audit(job)
    if not isinstance(audit, Park):
        return None
    job.free_worktree()  # for the auditor
    return audit


async def _check_whole_result(job: Job) -> Outcome | None:
    """Check what no merge has, and hand a failure to a repair worker. Return None if it passes."""
    repairs = launches.of_turn(job.agent, LaunchKind.REPAIR)
    if repairs and not repairs[-1].delivered:
        return await launching.advance(job, repairs[-1])
    job.reload_run()
    branch = job.branch
    tree = job.tree
    commit = tree.commit if tree else None
    if not job.settings.check or (branch is not None and commit == branch.checked):
        return None
    async with project.leaving_no_trace(job):
        failure = await project.run_check(job, commit)
    if failure is not None:  # a flaky failure is not worth a repair
        async with project.leaving_no_trace(job):
            failure = await project.run_check(job, commit, checks.Attempt(is_retry=True))
    if failure is None:
        if branch is not None:
            branches.change(branch.id, checked=commit)
        return None
    if len(repairs) >= REPAIRS or (repairs and repairs[-1].state == LaunchState.CANCELLED):
        return Fail(f"The check still fails on the whole result.\n{failure}")
    worker = Child("Repair the check" + (" again" if repairs else ""), roles.prompt("repair", failure=failure))
    return await launching.advance(job, launches.create(job.lease, NewLaunch(LaunchKind.REPAIR, (worker,))))
