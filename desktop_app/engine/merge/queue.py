"""The merge queue: a finished subagent's work joins its parent's branch, one at a time, before it settles."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from typing import Any

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted
from desktop_app.common.threads import uninterrupted_thread as git
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.engine.drivers import acp
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import branching, project
from desktop_app.store.agents import queries, transitions
from desktop_app.store.db.tables import Agent, Branch, Merge
from desktop_app.store.git import authorship, branches, merge_requests, trees
from desktop_app.workspace import locations
from desktop_app.workspace.git import GitError, Merged, RefMovedError, Repository
from desktop_app.workspace.git.plumbing import gc

log = logging.getLogger(__name__)
RETURNS = 2
_MEND = "Your files now hold both. Mend this, test, and give your result again."
_TURN_SECONDS = 0.05


async def merge(job: Job, branch: Branch, result: str) -> None:
    """The agent's files are saved. It leaves here settled, or parked to mend its work."""
    agent = job.agent
    worktrees = job.services.worktrees
    target = branching.target_ref(branch, agent)
    job.enter_merge_queue(target)
    job.show("Waiting to merge.")
    async with worktrees.lock(target):
        while merge_requests.first_in_queue(target) not in (agent.id, None):  # another machine's turn
            await asyncio.sleep(_TURN_SECONDS)
        job.show("Merging.")
        await finish_recorded(lambda record: record.ref == target and record.agent_id != agent.id)
        while not await _try_once(job, branch, target, result):
            log.info("%s moved during the merge of agent %s", target, agent.id)


async def _try_once(job: Job, branch: Branch, target: str, result: str) -> bool:
    """False if the target was moved from outside meanwhile."""
    agent = job.agent
    worktrees = job.services.worktrees
    repository = locations.repository(branch)
    own = await worktrees.tip(branch, locations.ref_of(branch, agent) or "")
    onto = await worktrees.tip(branch, target)
    if marked := await markers_left(job, branch, own, agent.origin):
        send_back(job, _conflict(marked, "Conflict markers remain in"))
        return True
    merged, new = await git(_merge_and_squash, repository, agent, own, onto, result)
    if merged.commit not in (own, onto):
        authorship.note_commits(agent.run_id, [merged.commit])
    brought_in: dict[str, Any] = {"incoming": merged.commit, "origin": onto, "conflicts": list(merged.conflicts)}
    if merged.conflicts:
        await git(repository.share, merged.commit)
        send_back(
            job,
            _conflict(merged.conflicts, "Work that was merged before yours has a conflict with it in"),
            **brought_in,
        )
        return True
    if new != onto and job.settings.check and job.settings.check_at == "merge":
        if failure := await _check(job, branch, new):
            await git(repository.share, merged.commit)
            send_back(job, f"The check failed on your work, merged with the other agents':\n{failure}", **brought_in)
            return True
    elif agent.check_passed is not None:
        branches.change_agent(agent, check_passed=None, check_output=None)
    await worktrees.refuse_if_checked_out(branch, target)
    await git(repository.share, new)
    record = merge_requests.record(job.lease, branch.id, target, onto, new, own, result)
    return record is None or await uninterrupted(finish(record))


def _merge_and_squash(repository: Repository, agent: Agent, own: str, onto: str, result: str) -> tuple[Merged, str]:
    """Make the merge that goes back to the agent if anything is wrong, and the one commit that lands otherwise."""
    with gc.paused(repository):
        merged = repository.merge(own, onto, "Bring in the other agents' work", base=agent.origin)
        new = onto if merged.conflicts else repository.squash(merged.commit, onto, f"{agent.name}\n\n{result[:4000]}")
        repository.pin({f"agents/{agent.id}/merged": merged.commit, f"agents/{agent.id}/squashed": new})
    return merged, new


async def finish_recorded(is_ours: Callable[[Merge], bool]) -> None:
    """Finish these merges, whose runners died after recording them."""
    for record in filter(is_ours, merge_requests.unfinished()):
        with contextlib.suppress(GitError):  # its agent then tries again, and meets the error itself
            await uninterrupted(finish(record))


async def finish(record: Merge) -> bool:
    """Swap the ref of a recorded merge, then settle its agent. Recovery calls this too."""
    branch = branches.get(record.branch_id)
    agent = queries.agent(record.agent_id)
    repository = locations.repository(branch)
    try:
        # The user may have switched to the branch while no engine ran.
        if await git(repository.is_checked_out, record.ref) and await git(repository.tip, record.ref) == record.old:
            merge_requests.abandon(record)
            return False
        await git(repository.move, record.ref, record.new, record.old)
    except RefMovedError:
        tip = await git(repository.tip, record.ref)
        if tip is None or await git(repository.merge_base, tip, record.new) != record.new:
            merge_requests.abandon(record)
            return False
    except RetinueError:
        merge_requests.abandon(record)
        raise
    if agent is not None and (own := locations.ref_of(branch, agent)):
        try:
            if queries.has_children(agent.id) and (tip := await git(repository.tip, own)):
                await git(repository.move, locations.kept_ref(branch, agent), tip, None)
            if record.ref == branch.ref:
                await git(repository.pin, {"tip": record.new})
            if not await git(repository.is_checked_out, own):
                pins = [f"{repository.pin_prefix}agents/{agent.id}/{name}" for name in ("saved", "merged", "squashed")]
                expected = {own: record.source} if record.source else {}  # or a person has committed on it meanwhile
                await git(repository.delete_refs, [own, *repository.passing_refs(record.new), *pins], expected)
        except RetinueError as error:
            log.warning("Could not remove the merged branch %s: %s", own, error)
    merge_requests.finish(record)
    return True


async def markers_left(job: Job, branch: Branch, commit: str, before: str | None) -> list[str]:
    if not job.agent.conflicts:
        return []
    return await git(locations.repository(branch).with_markers, commit, job.agent.conflicts, before=before)


def send_back(job: Job, trouble: str, advice: str = _MEND, **changes: object) -> None:
    if job.agent.returns >= RETURNS:
        transitions.fail(job.lease, f"Its work was not merged, though it came back to it {RETURNS} times. {trouble}")
    else:
        merge_requests.send_back(job.lease, Entry.of(EntryKind.NOTICE, f"{trouble}\n\n{advice}"), **changes)


def _conflict(paths: Sequence[str], opening: str) -> str:
    advice = "Each conflict in a text file is between markers: keep what both sides meant, and remove the markers."
    return f"{opening}: {', '.join(paths)}. {advice}"


async def _check(job: Job, branch: Branch, commit: str) -> str | None:
    """In a worktree that is lent for the check alone, so that nothing it leaves passes for the agent's work."""
    worktrees = job.services.worktrees
    copied = job.settings.copy_ or ()
    tree = job.tree = await worktrees.take(branch, job.agent.id)
    try:
        await worktrees.check_out(branch, tree, commit, copied, to_keep=False)
        await worktrees.clear_ignored(branch, tree, copied)
        failure = await project.run_check(job)
        await worktrees.check_out(branch, tree, commit, copied)  # so that a later difference is a person's edit
        return failure
    finally:
        leave_worktree(job)


def leave_worktree(job: Job) -> None:
    """Its files are saved. An outside program's conversation is tied to the folder, which it keeps until it settles."""
    if job.tree is not None and acp.is_program(job.model):
        trees.change(job.tree, commit=None)
        job.tree = None
        job.has_files = False
    else:
        job.free_worktree()
