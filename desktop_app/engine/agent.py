"""The agent loop. Each step is decided by what is stored, so starting, waking and recovering are one path."""

import asyncio

from desktop_app.domain.messages import Entry, EntryKind, Finish
from desktop_app.domain.statuses import Status
from desktop_app.engine import finishing, launching
from desktop_app.engine.calls import answering
from desktop_app.engine.drivers import acp
from desktop_app.engine.drivers.acp import prompting, starting
from desktop_app.engine.drivers.acp.running import Programs
from desktop_app.engine.drivers.model import replies
from desktop_app.engine.job import Job
from desktop_app.engine.merge import queue
from desktop_app.engine.reports import report
from desktop_app.engine.worktrees import preparation
from desktop_app.store.agents import journal, launches, queries, transitions

REPEATS = 4  # before the agent is told, and as many again before it fails
LENGTH_REMINDERS = 2


async def advance(job: Job, programs: Programs) -> None:
    """Run an agent until it settles or parks."""
    async with job.services.worktrees.recordings.runner(job.run):
        await _advance(job, programs)


async def _advance(job: Job, programs: Programs) -> None:
    if job.agent.merge_into is not None:
        await queue.finish_recorded(lambda record: record.agent_id == job.agent.id)
        transitions.hold(job.lease)
    job.load_history()
    if job.conversation.prompt is None:
        job.record(Entry.of(EntryKind.PROMPT, _first_prompt(job)))
    await starting.take_over(job, programs)
    steps = launches.of_call(job.agent.id, None) if job.agent.parent_id is None else None
    nothing_to_do = steps is not None and steps.requested == [] and not steps.delivered
    if not nothing_to_do and not await preparation.enter(job):
        return
    if steps is not None and not steps.delivered and not await launching.carry_on(job, steps):
        return
    while await _step(job, programs):
        await asyncio.sleep(0)  # a run of steps that never wait must not shut out a cancel


async def _step(job: Job, programs: Programs) -> bool:
    conversation = job.conversation
    needs_files = job.agent.writes or conversation.open_calls
    if needs_files and job.worktree and not job.worktree.is_complete():
        job.tree = None
        return await preparation.enter(job)
    if not job.has_files and (conversation.plan_result is None or journal.has_messages(job.agent.id)):
        return await preparation.enter(job)
    if programs.is_at_work(job.agent.id):
        return await prompting.follow(job, programs.of_agent[job.agent.id])
    if conversation.open_calls:
        return await answering.answer(job, conversation.open_calls[0])
    if journal.has_messages(job.agent.id):
        for entry in journal.take_messages(job.lease):
            conversation.add(entry)
    if conversation.plan_result is not None:
        return await finishing.finish(job, conversation.plan_result)
    if conversation.answer is not None:
        return await _conclude(job, conversation.answer, programs)
    if acp.is_program(job.model):
        return await prompting.next_reply(job, programs)
    if conversation.repeats >= REPEATS:
        return _break_repetition(job)
    return await replies.next_reply(job)


def _first_prompt(job: Job) -> str:
    earlier = [agent for agent in queries.prerequisites(job.agent.id) if agent.status == Status.COMPLETED]
    if not earlier:
        return job.agent.prompt
    return f"{job.agent.prompt}\n\n# Results of the work that came before yours\n\n{report(earlier)}"


async def _conclude(job: Job, answer: Entry, programs: Programs) -> bool:
    reminders = job.conversation.reminders
    if answer.finish == Finish.REFUSED:
        transitions.fail(job.lease, f"The provider's filter stopped the reply. {answer.text}".strip())
    elif answer.finish == Finish.LENGTH and reminders["length"] < LENGTH_REMINDERS:
        job.remind(
            "length", "Your reply was cut off by the length limit. Give it again, shorter, or go on with a call."
        )
        return True
    elif answer.finish == Finish.LENGTH:
        transitions.fail(job.lease, "Its replies kept being cut off by the model's length limit.")
    elif answer.text.strip():
        with job.excused():
            await programs.end(job.agent.id, gently=True)
        return await finishing.finish(job, answer.text)
    elif not reminders["blank"]:
        job.remind("blank", "Your reply was blank. Go on with the task, or give your result, or call give_up.")
        return True
    else:
        transitions.fail(job.lease, "Its final answer was blank, twice.")
    return False


def _break_repetition(job: Job) -> bool:
    if job.conversation.reminders["repetition"]:
        transitions.fail(job.lease, "It kept repeating the same call with the same result, even after it was told.")
        return False
    job.remind(
        "repetition",
        "You keep repeating the same call and getting the same result. Do something else, give your result, "
        "or call give_up.",
    )
    return True
