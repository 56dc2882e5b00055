"""The steps that a model and an outside program have in common. Each returns None if it has nothing to do."""

from desktop_app.domain.messages import Entry, EntryKind, Finish
from desktop_app.domain.outcomes import CONTINUE, Fail, Outcome
from desktop_app.engine import briefing, finishing, ordering
from desktop_app.engine.calls import answering
from desktop_app.engine.job import Job
from desktop_app.engine.launches import waiting
from desktop_app.engine.verification import verifier
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import journal

LENGTH_REMINDERS = 2


def record_prompt(job: Job) -> None:
    """Open a new history with the task, and what the agent should know of the work around it."""
    if job.conversation.prompt is not None:
        return
    job.record(Entry.of(EntryKind.PROMPT, briefing.task(job)))


async def get_files(job: Job) -> Outcome | None:
    """Give the agent its files, or rebuild a worktree that has been deleted."""
    uses_files = job.agent.writes or job.conversation.open_calls
    if job.has_files and not (uses_files and job.worktree and not job.worktree.is_complete()):
        return None
    job.tree_id = None
    return await preparation.prepare(job) or CONTINUE


async def take_input(job: Job) -> Outcome | None:
    """Answer an open call, or else take the queued messages."""
    conversation = job.conversation
    if conversation.open_calls:
        return await answering.answer(job, conversation.open_calls[0])
    if not journal.has_messages(job.agent.id):
        return None
    taken = journal.take_messages(job.lease)
    for entry in taken:
        conversation.add(entry)
    await waiting.after_input(job, taken)
    return CONTINUE


def is_final(answer: Entry | None) -> bool:
    return answer is not None and answer.finish == Finish.DONE and bool(answer.text.strip())


async def conclude(job: Job) -> Outcome | None:
    """Act on a reply that calls nothing: finish with it, ask again, or fail."""
    answer = job.conversation.answer
    if job.agent.is_orderer and job.agent.turn == 1:
        return ordering.conclude(job)
    if verifier.is_judging(job):
        return await verifier.conclude(job, has_answered=answer is not None)
    if answer is None:
        return None
    if is_final(answer) and job.agent.is_verifier:
        return await verifier.finish(job, answer.text)
    if is_final(answer):
        return waiting.before_finishing(job) or await finishing.finish(job, answer.text)
    if answer.finish == Finish.REFUSED:
        return Fail(f"The provider's filter stopped the reply. {answer.text}".strip())
    reminders = job.conversation.reminders
    if answer.finish == Finish.LENGTH:
        if reminders["length"] >= LENGTH_REMINDERS:
            return Fail("Its replies kept being cut off by the model's length limit.")
        job.remind(
            "length", "Your reply was cut off by the length limit. Give it again, shorter, or go on with a call."
        )
    elif answer.finish == Finish.UNKNOWN:
        if reminders["stopped"]:
            return Fail("The server stopped its reply twice, for a reason that is not known to mean that it finished.")
        job.remind("stopped", "The server stopped your reply before its end. Go on with the task, or give your result.")
    elif reminders["blank"]:
        return Fail("Its final answer was blank, twice.")
    else:
        job.remind("blank", "Your reply was blank. Go on with the task, or give your result, or call give_up.")
    return CONTINUE
