"""The gates that work passes on its way to a branch. Each passes it, sends it back or fails it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import Fail, Park, Rebased, SendBack, Stop
from desktop_app.domain.verification import VerificationState
from desktop_app.engine.job import Job
from desktop_app.engine.verification import judging
from desktop_app.engine.worktrees import project
from desktop_app.instructions import roles
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.git import authorship, merge_requests
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import gc

SEND_BACKS = 2  # in one turn, by the verifier; and as many by the other gates together
VERIFIER = "verifier"
_NO_REPAIR = "Weakening, skipping or removing a test or the check is no repair."
_MEND = "Your files now hold both. Mend this, test, and give your result again."
_RESOLVE = "Each conflict in a text file is between markers: keep what both sides meant, and remove the markers."
_MESSAGE_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Claim:
    """An agent's work, as it comes to be reviewed."""

    result: str
    source: str | None  # the tip of the agent's own branch, if it has one


@dataclass(slots=True)
class Candidate:
    """An agent's work, on its way onto a ref."""

    branch: Branch
    result: str
    source: str  # the tip of the agent's own branch
    onto: str  # the tip of the ref that it is going to
    commit: str  # what that ref would move to
    rebased: Rebased | None = None


ReviewGate = Callable[[Job, Claim], Awaitable[Stop | None]]
MergeGate = Callable[[Job, Candidate], Awaitable[Stop | None]]


async def markers(job: Job, work: Claim) -> Stop | None:
    return await refuse_markers(job, job.branch, work.source, job.agent.origin) if job.branch and work.source else None


async def verify(job: Job, work: Claim) -> Stop | None:
    """Find the work's signals, and have a verifier judge it. Only a rejection stops it."""
    judgement = await judging.judge_step(job, work.result, work.source)
    if judgement is None or isinstance(judgement, Park):
        return judgement
    if judgement.state != VerificationState.REJECTED:
        return None
    fault = "\n- ".join(["A verifier rejected the work:", *judgement.findings])
    return send_back(job, VERIFIER, fault, advice=roles.prompt("rejected"))


async def rebase(job: Job, work: Candidate) -> Stop | None:
    """Bring in the branch's tip, and make the one commit that would land."""
    rebased, work.commit = await uninterrupted_thread(_rebase, locations.repository(work.branch), job.agent, work)
    work.rebased = rebased
    if rebased.commit not in (work.source, work.onto):
        authorship.note_commits(job.run.id, [rebased.commit])
    if not rebased.conflicts:
        return None
    fault = f"Work that was merged before yours has a conflict with it in: {', '.join(rebased.conflicts)}. {_RESOLVE}"
    return await _send_back_rebased(job, work, "rebase", fault)


async def check(job: Job, work: Candidate) -> Stop | None:
    """Run the project's check on the commit that would land."""
    if work.commit == work.onto or not job.settings.check or job.settings.check_at != "merge":
        return None
    failure = await project.check_commit(job, work.branch, work.commit)
    if failure is None:
        return None
    fault = f"The check failed on your work, merged with the other agents':\n{failure}"
    return await _send_back_rebased(job, work, "check", fault)


REVIEW_GATES: tuple[ReviewGate, ...] = (markers, verify)  # for any number of agents at once
MERGE_GATES: tuple[MergeGate, ...] = (rebase, check)  # for one at a time on each ref


def send_back(job: Job, gate: str, fault: str, *, advice: str = _MEND, rebased: Rebased | None = None) -> Stop:
    """Return work to its agent, or fail it if it has come back too often."""
    earlier = merge_requests.sent_back(job.agent.id, job.agent.turn)
    if sum((request.gate == VERIFIER) == (gate == VERIFIER) for request in earlier) >= SEND_BACKS:
        return Fail(f"Its work was not merged, though it came back to it {SEND_BACKS} times. {fault}")
    model = job.settings.escalate_model if job.agent.parent_id else None
    return Park(SendBack(gate, f"{fault}\n\n{advice} {_NO_REPAIR}", rebased, model))


async def refuse_markers(job: Job, branch: Branch, commit: str, before: str | None) -> Stop | None:
    """Send back work in which the markers of an earlier conflict remain."""
    if not job.agent.conflicts:
        return None
    repository = locations.repository(branch)
    marked = await uninterrupted_thread(repository.with_markers, commit, job.agent.conflicts, before=before)
    return send_back(job, "markers", f"Conflict markers remain in: {', '.join(marked)}. {_RESOLVE}") if marked else None


async def _send_back_rebased(job: Job, work: Candidate, gate: str, fault: str) -> Stop:
    assert work.rebased is not None
    await uninterrupted_thread(locations.repository(work.branch).share, work.rebased.commit)
    return send_back(job, gate, fault, rebased=work.rebased)


def _rebase(repository: Repository, agent: Agent, work: Candidate) -> tuple[Rebased, str]:
    """Make the merge that goes back to the agent if anything is wrong, and the commit that lands otherwise."""
    with gc.paused(repository):
        merged = repository.merge(work.source, work.onto, "Bring in the other agents' work", base=agent.origin)
        message = f"{agent.name}\n\n{work.result[:_MESSAGE_LENGTH]}"
        commit = work.onto if merged.conflicts else repository.squash(merged.commit, work.onto, message)
        repository.pin({f"agents/{agent.id}/merged": merged.commit, f"agents/{agent.id}/squashed": commit})
    return Rebased(merged.commit, work.onto, merged.conflicts), commit
