"""Leads a merge request that this engine has taken through the gates, and moves its ref.

The new commit is recorded before the ref moves, and the agent settles after that. So a crash between any two of
these finishes the same merge, and never makes a second.
"""

import logging

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import CONTINUE, AwaitRef, Complete, Outcome, Park, Requeue
from desktop_app.domain.statuses import MergeState, Status
from desktop_app.engine.job import Job
from desktop_app.engine.merge.gates import MERGE_GATES, REVIEW_GATES, Candidate, Claim
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Branch, MergeRequest
from desktop_app.store.git import merge_requests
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
    judged = verifications.latest(job.agent.id)
    if judged and judged.commit and judged.turn == job.agent.turn and judged.commit != source:
        return Park(Requeue())  # a person has committed on its branch since, so it is judged again
    work = Candidate(branch, request.result or "", source, onto, commit=onto)
    for gate in MERGE_GATES:
        if stop := await gate(job, work):
            return stop
    await pool.refuse_if_checked_out(branch, request.ref)
    await uninterrupted_thread(locations.repository(branch).share, work.commit)
    job.in_side_effect = True  # so that an engine which is leaving lets it land
    return CONTINUE if merge_requests.record_landing(job.lease, source, onto, work.commit) else Park(Requeue())


async def _land(job: Job, branch: Branch, request: MergeRequest) -> Outcome:
    job.in_side_effect = True
    repository = locations.repository(branch)
    if not await uninterrupted_thread(_move_ref, repository, request):
        log.info("%s was moved or checked out during the merge of agent %s", request.ref, job.agent.id)
        return Park(Requeue())
    try:
        await uninterrupted_thread(_remove_own_branch, branch, job.agent, request, queries.has_children(job.agent.id))
    except RetinueError as error:
        log.warning("Could not remove the merged branch of agent %s: %s", job.agent.id, error)
    return Complete(request.result or "")


def _move_ref(repository: Repository, request: MergeRequest) -> bool:
    """Move the ref to the recorded commit. Return False if it was moved by another, or is checked out."""
    if repository.is_checked_out(request.ref) and repository.tip(request.ref) == request.old:
        return False
    try:
        repository.move(request.ref, request.new, request.old)
    except RefMovedError:
        tip = repository.tip(request.ref)
        return tip is not None and repository.merge_base(tip, request.new) == request.new
    return True


def _remove_own_branch(branch: Branch, agent: Agent, request: MergeRequest, has_children: bool) -> None:
    repository = locations.repository(branch)
    own = locations.ref_of(branch, agent)
    if own is None:
        return
    if has_children and (tip := repository.tip(own)):
        repository.move(locations.kept_ref(branch, agent), tip, None)
    if request.ref == branch.ref:
        repository.pin({"tip": request.new})
    if not repository.is_checked_out(own):
        pins = [f"{repository.pin_prefix}agents/{agent.id}/{name}" for name in ("saved", "merged", "squashed")]
        expected = {own: request.source} if request.source else {}  # or a person has committed on it meanwhile
        repository.delete_refs([own, *repository.passing_refs(request.new), *pins], expected)
