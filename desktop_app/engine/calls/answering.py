"""Answers tool calls. A side effect runs at most once, since its intent is stored before it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from pydantic import BaseModel

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.domain.asks import AccessKind, AskKind, AskState, AskSubject, Rights
from desktop_app.domain.images import MOST_IMAGES
from desktop_app.domain.messages import Call, Entry, Image, ResultStatus
from desktop_app.domain.outcomes import (
    CONTINUE,
    AskPerson,
    Fail,
    Outcome,
    Park,
)
from desktop_app.engine import limits
from desktop_app.engine.calls import toolbox
from desktop_app.engine.calls.context import ToolContext
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.engine.launches import launching, waiting
from desktop_app.store.agents import asks, journal
from desktop_app.store.db.database import transaction
from desktop_app.store.db.errors import StoreError
from desktop_app.store.runs import access
from desktop_app.tools import registry
from desktop_app.tools.paging import shortened
from desktop_app.tools.tool import (
    RESULT_LIMIT,
    Answer,
    Approval,
    Content,
    LaunchRequest,
    Question,
    Stored,
    Surrender,
    Tool,
    WaitRequest,
)

INTERRUPTED = (
    "This call was interrupted before its result was stored, so its outcome is unknown: it may have done all, part "
    "or none of its work. It was not run again. Check what it did before you repeat it."
)
NOBODY_ANSWERS = "Nobody is there to answer. Decide for yourself, and state your assumption in your result."
_IMAGES_OF_A_RESULT = MOST_IMAGES // 2
_READS_AT_ONCE = 8


async def answer(job: Job, call: Call) -> Outcome:
    """Answer the first open call, and if it is a read, also the reads that follow it."""
    if call.id == job.agent.intent:
        return _record(job, call, INTERRUPTED, ResultStatus.UNKNOWN)
    reads = list(takewhile(partial(_is_concurrent, job), job.conversation.open_calls[:_READS_AT_ONCE]))
    if len(reads) > 1:
        return await _read_side_by_side(job, reads)
    return await _recording_errors(job, call, _run(job, call))


def _is_concurrent(job: Job, call: Call) -> bool:
    return not call.fault and toolbox.is_concurrent(job, call.name)


async def _read_side_by_side(job: Job, calls: Sequence[Call]) -> Outcome:
    """Run reads at once, and store their results in the order of the calls."""

    async def read(call: Call) -> Answer:
        tool = toolbox.find(job, call.name)
        return await tool.run(ToolContext(job), registry.parse_arguments(tool, call.arguments))

    async def store(call: Call, task: Awaitable[Answer]) -> Outcome:
        return await _act_on(job, call, await task)

    tasks = [asyncio.create_task(read(call)) for call in calls]
    try:
        for call, task in zip(calls, tasks, strict=True):
            await _recording_errors(job, call, store(call, task))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return CONTINUE


async def _recording_errors(job: Job, call: Call, work: Awaitable[Outcome]) -> Outcome:
    try:
        return await work
    except (StoreError, launching.WorkspaceError):
        raise
    except UnknownOutcomeError as error:
        return _record(job, call, str(error), ResultStatus.UNKNOWN)
    except RetinueError as error:
        return _record(job, call, str(error), ResultStatus.ERROR)
    finally:
        job.in_side_effect = False


async def _run(job: Job, call: Call) -> Outcome:
    if call.fault:
        raise RetinueError(call.fault)
    tool = toolbox.find(job, call.name)
    arguments = registry.parse_arguments(tool, call.arguments)
    if tool.repeatable:
        return await _act_on(job, call, await tool.run(ToolContext(job), arguments))
    if tool.approval is None:
        return await _cause_effect(job, call, tool, arguments)
    if question := _approval_needed(job, call, tool.approval(arguments)):
        return Park(question)
    # The slot comes before the intent, so that a command that was still queued at a crash is known not to have run.
    async with shells.command_slot(job):
        return await _cause_effect(job, call, tool, arguments)


async def _cause_effect(job: Job, call: Call, tool: Tool[Any], arguments: BaseModel) -> Outcome:
    if park := limits.before_acting(job):
        return park
    await job.note_origin()
    journal.begin_side_effect(job.lease, call.id)
    job.in_side_effect = True
    job.snapshot = None
    return await _act_on(job, call, await tool.run(ToolContext(job), arguments))


def _approval_needed(job: Job, call: Call, approval: Approval) -> AskPerson | None:
    """Say what a person must be asked before a command runs. Raise if they have denied it."""
    job.reload_run()
    rights = approval.rights if job.sandboxed else Rights.UNSANDBOXED
    ask = asks.about(job.agent.id, AskSubject.CALL, call.id)
    if ask is not None:
        if ask.rights == Rights.NETWORK and rights == Rights.UNSANDBOXED:
            raise RetinueError("The sandbox that this command was meant for is gone, so it was not run. Ask again.")
        if ask.state != AskState.ALLOWED:
            raise RetinueError(f"The command was denied, and was not run. {ask.answer or ''}".strip())
        return None
    question = AskPerson(AskSubject.CALL, call.id, AskKind.COMMAND, approval.command, rights=rights)
    if rights == Rights.NETWORK:
        return None if job.run.grants_all else _about_refusals(job, question)
    is_allowed = asks.is_allowed_by_person if job.sandboxed else asks.is_allowed  # `--yes` opens no sandbox
    if rights is None or is_allowed(job.run, rights, approval.prefix):
        return None
    return replace(question, prefix=approval.prefix, needs_person=job.sandboxed)


def _about_refusals(job: Job, question: AskPerson) -> AskPerson | None:
    """Ask about the hosts and logins that the agent was refused, unless it has waited for them all before."""
    refusals = access.unasked(job.agent)
    if not refusals:
        return None
    return replace(
        question,
        options=tuple(dict.fromkeys(refusal.subject for refusal in refusals)),
        needs_person=any(refusal.local or refusal.kind != AccessKind.HOST for refusal in refusals),
        refusal_ids=tuple(refusal.id for refusal in refusals),
    )


async def _act_on(job: Job, call: Call, answer: Answer) -> Outcome:
    match answer:
        case str():
            return _record(job, call, answer)
        case Content(text, images):
            job.record(_result(call, text, images=images))
            return CONTINUE
        case Stored(change):
            job.conversation.add(_store_with_result(job, call, change))
            return CONTINUE
        case LaunchRequest():
            return await launching.answer_call(job, call.id, answer)
        case WaitRequest(agent_ids):
            return await waiting.answer_call(job, call.id, agent_ids)
        case Question(text, options):
            ask = asks.about(job.agent.id, AskSubject.CALL, call.id)
            if ask is None and not job.run.grants_all:
                return Park(AskPerson(AskSubject.CALL, call.id, AskKind.QUESTION, text, options))
            if ask is None or ask.state != AskState.ALLOWED:
                return _record(job, call, NOBODY_ANSWERS)
            return _record(job, call, f"The person answered: {ask.answer}")
        case Surrender(reason):
            return Fail(reason, _result(call, "Your task was recorded as failed."))


@transaction
def _store_with_result(job: Job, call: Call, change: Callable[[], str]) -> Entry:
    return journal.append(job.lease, _result(call, change()))


def _record(job: Job, call: Call, text: str, status: ResultStatus = ResultStatus.OK) -> Outcome:
    job.record(_result(call, text, status))
    return CONTINUE


def _result(call: Call, text: str, status: ResultStatus = ResultStatus.OK, images: Sequence[Image] = ()) -> Entry:
    if len(images) > _IMAGES_OF_A_RESULT:
        text += f"\n[Only the first {_IMAGES_OF_A_RESULT} of {len(images)} images are shown.]"
    shown = shortened(text, RESULT_LIMIT, call.id)
    detail = {"whole": text} if shown != text else {}
    return Entry.result(shown, call_id=call.id, status=status, images=images[:_IMAGES_OF_A_RESULT], detail=detail)
