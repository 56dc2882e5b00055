"""The gates that work passes on its way to a branch. Each passes it, sends it back or fails it."""

import itertools
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import Fail, Park, Rebased, SendBack, Stop
from desktop_app.domain.verification import VerificationState
from desktop_app.engine.job import Job
from desktop_app.engine.verification import judging
from desktop_app.instructions import roles
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import merge_requests
from desktop_app.workspace import locations

SEND_BACKS = 2  # in one turn, by the verifier; and as many by the other gates together
VERIFIER = "verifier"
CONFLICT = "rebase"
MARKERS = "markers"
CHECK = "check"
RESOLVE = "Each conflict in a text file is between markers: keep what both sides meant, and remove the markers."
_NO_REPAIR = "Weakening, skipping or removing a test or the check is no repair."
_MEND = "Your files now hold both. Mend this, test, and say what you changed, which is added to your earlier result."


@dataclass(frozen=True, slots=True)
class Claim:
    """An agent's work, as it comes to be reviewed."""

    result: str
    source: str | None  # the tip of the agent's own branch, if it has one


ReviewGate = Callable[[Job, Claim], Awaitable[Stop | None]]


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


REVIEW_GATES: tuple[ReviewGate, ...] = (markers, verify)  # for any number of agents at once


def send_back(job: Job, gate: str, fault: str, *, advice: str = _MEND, rebased: Rebased | None = None) -> Stop:
    """Return work to its agent, or fail it if it has come back too often."""
    earlier = [request.gate or "" for request in merge_requests.sent_back(job.agent.id, job.agent.turn)]
    if is_out_of_tries(earlier, gate):
        return Fail(f"Its latest work was sent back {SEND_BACKS} times, and is not merged. {fault}")
    model = job.settings.escalate_model if job.agent.parent_id else None
    return Park(SendBack(gate, f"{fault}\n\n{advice} {_NO_REPAIR}", rebased, model))


def is_out_of_tries(earlier: Sequence[str], gate: str) -> bool:
    """Tell whether work that `gate` stops has used up its send-backs, given the gates that stopped it before.

    A conflict only means that other work landed first, so it counts only if the agent then left its markers. That
    still ends: each conflict takes another landing, and the others are finite.
    """
    if gate == VERIFIER:
        return earlier.count(VERIFIER) >= SEND_BACKS
    stops = [each for each in (*earlier, gate) if each != VERIFIER]
    counted = sum(each != CONFLICT or following == MARKERS for each, following in itertools.pairwise(stops))
    return gate != CONFLICT and counted >= SEND_BACKS


async def send_back_rebased(job: Job, branch: Branch, gate: str, fault: str, rebased: Rebased) -> Stop:
    """Return work with the ref's tip brought into it."""
    await uninterrupted_thread(locations.repository(branch).share, rebased.commit)
    return send_back(job, gate, fault, rebased=rebased)


async def refuse_markers(job: Job, branch: Branch, commit: str, before: str | None) -> Stop | None:
    """Send back work in which the markers of an earlier conflict remain."""
    if not job.agent.conflicts:
        return None
    repository = locations.repository(branch)
    marked = await uninterrupted_thread(repository.with_markers, commit, job.agent.conflicts, before=before)
    return send_back(job, MARKERS, f"Conflict markers remain in: {', '.join(marked)}. {RESOLVE}") if marked else None
