"""Answers one tool call. A side effect runs at most once, since its intent is stored before it."""

from typing import Any

from pydantic import BaseModel

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.domain.asks import AskKind, AskState, Rights
from desktop_app.domain.messages import Call, Entry, ResultStatus
from desktop_app.engine import launching, limits
from desktop_app.engine.calls import toolbox
from desktop_app.engine.calls.context import ToolContext
from desktop_app.engine.commands import shells
from desktop_app.engine.job import Job
from desktop_app.store.agents import asks, journal, launches, transitions
from desktop_app.store.db.database import transaction
from desktop_app.store.db.errors import StoreError
from desktop_app.tools import registry
from desktop_app.tools.paging import shortened
from desktop_app.tools.tool import RESULT_LIMIT, Answer, Approval, LaunchRequest, Question, Stored, Surrender, Tool

INTERRUPTED = (
    "This call was interrupted before its result was stored, so its outcome is unknown: it may have done all, part "
    "or none of its work. It was not run again. Check what it did before you repeat it."
)
NOBODY_ANSWERS = "Nobody is there to answer. Decide for yourself, and state your assumption in your result."


async def answer(job: Job, call: Call) -> bool:
    """False when the agent has been parked or has settled."""
    if call.id == job.agent.intent:
        job.record(_result(call, INTERRUPTED, ResultStatus.UNKNOWN))
        return True
    try:
        return await _run(job, call)
    except (StoreError, launching.WorkspaceError):
        raise
    except RetinueError as error:
        job.record(
            _result(
                call, str(error), ResultStatus.UNKNOWN if isinstance(error, UnknownOutcomeError) else ResultStatus.ERROR
            )
        )
        return True
    finally:
        job.in_side_effect = False


async def _run(job: Job, call: Call) -> bool:
    if call.fault:
        raise RetinueError(call.fault)
    tool = toolbox.find(job, call.name)
    arguments = registry.parse_arguments(tool, call.arguments)
    if tool.repeatable:
        return await _act_on(job, call, await tool.run(ToolContext(job), arguments))
    if tool.approval is None:
        return await _cause_effect(job, call, tool, arguments)
    if not _is_approved(job, call, tool.approval(arguments)):
        return False
    # The turn comes before the intent, so that a command that was still queued at a crash is known not to have run.
    async with shells.turn(job):
        return await _cause_effect(job, call, tool, arguments)


async def _cause_effect(job: Job, call: Call, tool: Tool[Any], arguments: BaseModel) -> bool:
    if not limits.may_act(job):
        return False
    journal.begin_side_effect(job.lease, call.id)
    job.in_side_effect = True
    return await _act_on(job, call, await tool.run(ToolContext(job), arguments))


def _is_approved(job: Job, call: Call, approval: Approval) -> bool:
    """Blocks the agent if a person has yet to say."""
    job.reload_run()
    ask = asks.about(job.agent.id, call.id)
    rights = approval.rights if job.sandboxed else Rights.UNSANDBOXED
    if ask is None and rights == Rights.NETWORK:
        return job.run.grants_all or not asks.block_on_refusals(job.agent, call.id, approval.command)
    is_allowed = asks.is_allowed_by_person if job.sandboxed else asks.is_allowed  # `--yes` opens no sandbox
    if ask is None and rights is not None and not is_allowed(job.run, rights, approval.prefix):
        asks.block(
            job.agent,
            call.id,
            AskKind.COMMAND,
            approval.command,
            rights=rights,
            prefix=approval.prefix,
            needs_person=job.sandboxed,
        )
        return False
    if ask is not None and ask.rights == Rights.NETWORK and rights == Rights.UNSANDBOXED:
        raise RetinueError("The sandbox that this command was meant for is gone, so it was not run. Ask again.")
    if ask is not None and ask.state != AskState.ALLOWED:
        raise RetinueError(f"The command was denied, and was not run. {ask.answer or ''}".strip())
    return True


async def _act_on(job: Job, call: Call, outcome: Answer) -> bool:
    match outcome:
        case str():
            job.record(_result(call, outcome))
        case Stored(change):
            job.conversation.add(transaction(lambda: journal.append(job.lease, _result(call, change())))())
        case LaunchRequest():
            launch = launches.of_call(job.agent.id, call.id) or launching.begin(job, call.id, outcome)
            return await launching.carry_on(job, launch)
        case Question(text, options):
            ask = asks.about(job.agent.id, call.id)
            if ask is None and not job.run.grants_all:
                asks.block(job.agent, call.id, AskKind.QUESTION, text, options=options)
                return False
            answered = ask is not None and ask.state == AskState.ALLOWED
            job.record(_result(call, f"The person answered: {ask.answer}" if ask and answered else NOBODY_ANSWERS))
        case Surrender(reason):
            _give_up(job, call, reason)
            return False
    return True


@transaction
def _give_up(job: Job, call: Call, reason: str) -> None:
    journal.append(job.lease, _result(call, "Your task was recorded as failed."))
    transitions.fail(job.lease, reason)


def _result(call: Call, text: str, outcome: ResultStatus = ResultStatus.OK) -> Entry:
    shown = shortened(text, RESULT_LIMIT, call.id)
    return Entry.result(shown, call_id=call.id, status=outcome, detail={"whole": text} if shown != text else {})
