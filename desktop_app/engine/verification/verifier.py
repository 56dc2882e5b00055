"""What is particular to running a verifier: it gets a worktree whose changes are dropped, and ends with a verdict."""

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import CONTINUE, Complete, Outcome
from desktop_app.domain.verification import VerificationState
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.store.agents import verifications
from desktop_app.store.db.tables import Branch
from desktop_app.store.git import trees
from desktop_app.workspace import locations

_REMINDER = "Your reply held no verdict. Call the tool verdict now, to accept or reject the work."
_MOST_REPLIES = 25  # after which it is told to decide, so that judging never costs more than doing


async def open_worktree(job: Job, branch: Branch) -> str:
    """Lend a verifier a worktree with the work that it judges, and return its ID. Nothing in it is ever saved."""
    pool = job.services.worktrees
    tree = await pool.take(branch, job.agent.id)
    for abandoned in trees.held_elsewhere(job.agent.id):
        trees.abandon(abandoned.id)
    commit = await _commit(job, branch)
    await uninterrupted_thread(locations.repository(branch).fetch_commit, commit)
    await pool.check_out(branch, tree.id, commit, job.copied, to_keep=False)
    await pool.clear_ignored(branch, tree.id, job.copied)
    return tree.id


def is_judging(job: Job) -> bool:
    """Tell whether this is a verifier's own turn. A later one, which a person's message opens, is only talk."""
    return job.agent.is_verifier and job.agent.turn == 1


def owes_verdict(job: Job) -> bool:
    """Tell whether a verifier that has answered is still to be asked for its verdict."""
    if not is_judging(job) or "verdict" in job.conversation.reminded_at:
        return False
    return verifications.of_verifier(job.agent).state == VerificationState.PENDING


async def conclude(job: Job, *, has_answered: bool) -> Outcome | None:
    """End a verifier that has given its verdict, or that gave none when it was asked again."""
    judgement = verifications.of_verifier(job.agent)
    conversation = job.conversation
    if judgement.state == VerificationState.VERIFIED:
        return await finish(job, "Accepted.")
    if judgement.state == VerificationState.REJECTED:
        return await finish(job, "\n- ".join(["Rejected.", *judgement.findings]))
    reminded_at = conversation.reminded_at.get("verdict")
    if reminded_at is None and (has_answered or conversation.replies >= _MOST_REPLIES):
        job.remind("verdict", _REMINDER)
        return CONTINUE
    if reminded_at is not None and (has_answered or conversation.replies >= reminded_at + _MOST_REPLIES // 5):
        return await finish(job, "It gave no verdict.")
    return None


async def finish(job: Job, result: str) -> Complete:
    """Put the worktree back as it was lent, for the check or the next step to use."""
    services = job.services
    with job.excused():
        if job.agent.id in services.have_run_commands:
            services.have_run_commands.remove(job.agent.id)
            await uninterrupted_thread(shells.end_and_clear, services.mark, job.run.id, job.agent.id)
        if job.branch is not None and job.tree_id is not None:
            await services.worktrees.check_out(job.branch, job.tree_id, await _commit(job, job.branch), job.copied)
            job.free_worktree()
    return Complete(result)


async def _commit(job: Job, branch: Branch) -> str:
    """Find the commit to judge. An agent that only reads has none of its own, and is judged on the run's branch."""
    return verifications.of_verifier(job.agent).commit or await job.services.worktrees.tip(branch, branch.ref)
