"""Leads a merge request that this engine has taken through the gates, and moves its ref.

The new commit is recorded before the ref moves, and the agent settles after that. So a crash between any two of
these finishes the same merge, and never makes a second.

The request whose turn it is leads a batch of those behind it through one check. It decides nothing for them but that
they land: one that conflicts, or may have failed the check, stays in the queue until it is the leader itself.
"""

import logging
from collections.abc import Sequence

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import CONTINUE, AwaitRef, Complete, Outcome, Park, Requeue
from desktop_app.domain.statuses import MergeState, Status
from desktop_app.engine.job import Job
from desktop_app.engine.merge import batches, conflicts, gates, halving
from desktop_app.engine.merge.batches import Member, Work
from desktop_app.engine.merge.gates import REVIEW_GATES, Claim
from desktop_app.engine.worktrees import preparation, project
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Agent, Branch, MergeRequest
from desktop_app.store.git import checks, merge_requests
from desktop_app.workspace import locations
from desktop_app.workspace.git import RefMovedError, Repository

log = logging.getLogger(__name__)


class MergeDriver:
    def drives(self, job: Job) -> bool:
        return job.lease.status == Status.MERGING

    async def step(self, job: Job) -> Outcome:
        request = merge_requests.open_of(job.agent.id)
        if request is None:  # it has just been cancelled, so this is refused
            return Park(Requeue())
        if request.state == MergeState.IN_REVIEW or job.branch is None:
            return await _review(job, request)
        job.show("Merging.")
        async with job.services.worktrees.lock(request.ref):
            if request.state == MergeState.LANDING:
                return await _land(job, job.branch, request)
            return await _merge(job, job.branch, request)


async def _review(job: Job, request: MergeRequest) -> Outcome:
    await preparation.require_files(job)
    own = locations.ref_of(job.branch, job.agent) if job.branch else None
    source = await job.services.worktrees.tip(job.branch, own) if job.branch and own else None
    work = Claim(request.result or "", source)
    for gate in REVIEW_GATES:
        if stop := await gate(job, work):
            return stop
    return Park(AwaitRef()) if source else Complete(work.result)


async def _merge(job: Job, branch: Branch, request: MergeRequest) -> Outcome:
    pool = job.services.worktrees
    await preparation.require_files(job)
    source = await pool.tip(branch, locations.ref_of(branch, job.agent) or "")
    onto = await pool.tip(branch, request.ref)
    if not batches.is_as_judged(job.agent, source):
        return Park(Requeue())  # so it is judged again
    leader = await batches.start(job, branch, Work(request, job.agent, source), onto)
    if leader.rebased.conflicts:
        return await conflicts.send_back(job, branch, leader)
    if leader.commit == onto or not batches.check_at_merge(job):
        return await _record_landing(job, branch, [leader], checked=False)
    tried = {check.content for check in checks.of_request(request)}
    return await _check(job, branch, await batches.extend(job, branch, leader, tried))


async def _check(job: Job, branch: Branch, batch: Sequence[Member]) -> Outcome:
    """Check a batch until a part of it can land, or its leader is found to be the culprit."""
    leader = batch[0]
    sizes = {member.content: size for size, member in enumerate(batch, 1)}
    while not merge_requests.is_recalled(job.agent.id):
        ran = checks.of_request(leader.work.request)
        known = [check for check in ran if check.content in sizes]
        results = [halving.Result(sizes[each.content], each.passed, not each.shared_with) for each in known]
        match halving.decide(len(batch), results, has_retried=len({each.content for each in ran}) < len(ran)):
            case halving.Blame():
                fault = f"The check failed on your work, merged with the other agents':\n{known[-1].output}"
                return await gates.send_back_rebased(job, branch, gates.CHECK, fault, leader.rebased)
            case halving.Land(size):
                return await _record_landing(job, branch, batch[:size], checked=True)
            case halving.Check(size):
                others = [member.work.request for member in batch[1:size]]
                if not merge_requests.are_waiting([request.id for request in others]):
                    return CONTINUE  # with a batch of those that are left
                last = batch[size - 1]
                is_retry = any(check.content == last.content for check in known)
                await project.check_commit(job, branch, last.commit, checks.Attempt(last.content, others, is_retry))
    return Park(Requeue())


async def _record_landing(job: Job, branch: Branch, batch: Sequence[Member], *, checked: bool) -> Outcome:
    await job.services.worktrees.refuse_if_checked_out(branch, batch[0].work.request.ref)
    await uninterrupted_thread(locations.repository(branch).share, batch[-1].commit)
    job.in_side_effect = True  # so that an engine which is leaving lets it land
    if merge_requests.record_landing(job.lease, [member.landing for member in batch], checked=checked):
        return CONTINUE
    job.in_side_effect = False
    return Park(Requeue()) if merge_requests.is_recalled(job.agent.id) else CONTINUE


async def _land(job: Job, branch: Branch, request: MergeRequest) -> Outcome:
    job.in_side_effect = True
    if request.leader_id is None:
        has_landed = await uninterrupted_thread(_move_ref, locations.repository(branch), request)
    else:
        has_landed = merge_requests.is_merged(request.leader_id)
    if not has_landed:
        log.info("%s was moved or checked out during the merge of agent %s", request.ref, job.agent.id)
        return Park(Requeue())
    try:
        await uninterrupted_thread(_remove_own_branch, branch, job.agent, request, queries.has_children(job.agent.id))
    except RetinueError as error:
        log.warning("Could not remove the merged branch of agent %s: %s", job.agent.id, error)
    return Complete(request.result or "")


def _move_ref(repository: Repository, request: MergeRequest) -> bool:
    """Move the ref to the batch's recorded tip. Return False if it was moved by another, or is checked out."""
    if repository.is_checked_out(request.ref) and repository.tip(request.ref) == request.old:
        return False
    new = request.tip or request.new
    try:
        repository.move(request.ref, new, request.old)
    except RefMovedError:
        tip = repository.tip(request.ref)
        return tip is not None and repository.merge_base(tip, new) == new
    return True


def _remove_own_branch(branch: Branch, agent: Agent, request: MergeRequest, has_children: bool) -> None:
    repository = locations.repository(branch)
    own = locations.ref_of(branch, agent)
    if own is None:
        return
    if has_children and (tip := repository.tip(own)):
        repository.move(locations.kept_ref(branch, agent), tip, None)
    landed = request.tip or request.new
    if request.ref == branch.ref and request.leader_id is None:
        repository.pin({"tip": landed})
    if not repository.is_checked_out(own):
        pins = [f"{repository.pin_prefix}agents/{agent.id}/{name}" for name in ("saved", "merged", "squashed")]
        expected = {own: request.source} if request.source else {}  # or a person has committed on it meanwhile
        repository.delete_refs([own, *repository.passing_refs(landed), *pins], expected)
