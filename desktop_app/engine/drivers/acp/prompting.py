"""Follows one prompt to an outside program, until it ends or a person has to be asked."""

import asyncio
import contextlib
import json
import os
import time
from pathlib import Path

from desktop_app.acp.events import (
    Action,
    LoginError,
    Notice,
    OutageError,
    Permission,
    ProgramError,
    TextDelta,
    ToolUse,
    TurnEnd,
    UsageReport,
)
from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Entry, EntryKind, Finish, ResultStatus
from desktop_app.domain.outcomes import (
    CONTINUE,
    AskPerson,
    Fail,
    Outcome,
    Park,
    PauseRun,
)
from desktop_app.domain.statuses import Pause
from desktop_app.engine import limits, spending
from desktop_app.engine.briefing import give_rules_for, paths_in
from desktop_app.engine.calls.context import ToolContext
from desktop_app.engine.drivers.acp import briefing, permissions, starting
from desktop_app.engine.drivers.acp.running import Programs, Running
from desktop_app.engine.job import Job
from desktop_app.engine.launches import waiting
from desktop_app.engine.worktrees import widening
from desktop_app.instructions import roles
from desktop_app.store.agents import journal, leases
from desktop_app.store.db.database import transaction
from desktop_app.store.db.errors import StoreError
from desktop_app.store.runs import runs
from desktop_app.tools import registry
from desktop_app.tools.tool import Stored, Surrender, WaitRequest
from desktop_app.workspace.git import GitError

LOOK_SECONDS = 0.1  # for a message or a pause
ANSWER_SECONDS = 2.0  # for a program that is over the budget to end the answer that it may be giving
STOPS = 2  # times that it is told to go on after stopping unasked
_FINISHES = {"end_turn": Finish.DONE, "max_tokens": Finish.LENGTH, "refusal": Finish.REFUSED}


async def send_prompt(job: Job, programs: Programs) -> Outcome:
    """Send what the program has not heard yet, and follow it."""
    if park := limits.before_spending(job):
        return park
    running = programs.of_agent.get(job.agent.id)
    if running is None or running.needs_restart or not running.program.is_alive:
        await programs.end(job.agent.id)
        # Starting takes a while, so the loop then looks again for a message or a pause.
        return await starting.start(job, programs) or CONTINUE
    await job.note_origin()
    state = running.record.state
    text = briefing.next_prompt(job, state.told) or roles.prompt("outside_go_on")
    images = briefing.next_images(job, state.told)
    if images and not running.program.takes_images:
        running.record.warn(f"The outside agent {running.program.command.name} takes no images, so it was sent none.")
        text += "\n\nRetinue says: The person also attached images, which you cannot be sent."
        images = []
    if missing := await widening.note(job):
        text += f"\n\nRetinue says: {missing} That takes a moment, so try a call that missed one again."
    state.turn = job.agent.turn
    state.meter = state.meter.for_next_prompt()
    running.record.store()  # before the prompt, so that a crash never leads to a second one unawares
    running.sent = job.conversation.history[-1].id
    running.interrupted = running.has_new_rules = False
    running.over_budget_since = None
    running.program.prompt(text, images)
    return await follow(job, running)


async def follow(job: Job, running: Running) -> Outcome:
    events = running.program.events
    record = running.record
    record.show()
    try:
        while True:
            while events:
                outcome = await _take_event(job, running)
                if outcome is not None:
                    return outcome
                await _keep_to_budget(job, running)
                await asyncio.sleep(0)  # a flood of events must not shut out a cancel
            if refusals := running.take_note():
                record.warn(refusals)  # it may try its provider again and again, and say nothing
            job.in_side_effect = record.is_acting
            if not record.is_acting and record.state.gave_up is not None:
                return _fail(running, record.state.gave_up)
            if not record.is_acting and _should_interrupt(job, running):
                running.interrupted = True
                await running.program.interrupt()
            await _keep_to_budget(job, running)
            await running.program.wait(LOOK_SECONDS)
    finally:
        job.in_side_effect = False


async def _keep_to_budget(job: Job, running: Running) -> None:
    """Pause the run between two calls of a program that has gone over the budget. An answer is let through."""
    record = running.record
    since = running.over_budget_since
    if since is None or running.interrupted or record.is_acting or record.state.told != running.sent:
        return
    if record.may_be_answering and time.monotonic() < since + ANSWER_SECONDS:
        return
    if any(isinstance(event, TurnEnd) for event in running.program.events):
        return
    running.over_budget_since = None
    job.reload_run()
    if reason := spending.reason_to_pause(job):
        runs.pause(job.run.id, Pause.BUDGET, reason)
        running.interrupted = True
        await running.program.interrupt()


def _should_interrupt(job: Job, running: Running) -> bool:
    """Tell whether a pause, a wait or news calls for an interruption: the protocol has no way to add to a turn.

    A program that has shown no sign of life is left alone, since it might lose its prompt.
    """
    if running.interrupted or running.record.state.told != running.sent:
        return False
    if job.run_paused.is_set():
        job.run_paused.clear()
        job.reload_run()
    has_news = running.has_new_rules or journal.has_messages(job.agent.id)
    return job.run.pause is not None or running.record.state.wait is not None or has_news


async def _take_event(job: Job, running: Running) -> Outcome | None:
    """Act on the next event. Return None while the prompt goes on.

    A request for permission stays in the queue until it has its answer.
    """
    events = running.program.events
    record = running.record
    event = events[0]
    if not isinstance(event, ProgramError | Notice) and not (isinstance(event, UsageReport) and event.replayed):
        record.state.told = running.sent or 0
    match event:
        case TextDelta():
            record.hear(event)
            if record.is_too_long:
                record.take_words()
                return _fail(running, f"The outside agent {running.program.command.name} sent a reply of over 8 MB.")
        case Notice(text):
            record.warn(text)
        case UsageReport():
            record.count(event)
            job.reload_run()
            if running.over_budget_since is None and spending.reason_to_pause(job):
                running.over_budget_since = time.monotonic()
        case Action():
            await _note_paths(job, event)
            record.note(event)
            if event.outcome is not None:
                await _give_rules(job, running, event)
        case Permission(action, answer) if not answer.done():
            if running.interrupted or record.state.gave_up is not None:
                record.note(action, awaits_permission=True)
                answer.set_result(None)
            else:
                await _note_paths(job, action)
                allowed = permissions.decide(job, running, action)
                if isinstance(allowed, AskPerson):
                    return Park(allowed)
                answer.set_result(allowed)
        case ToolUse():
            result = await _use_tool(job, running, event)
            if not event.answer.done():
                event.answer.set_result(result)
        case OutageError() | LoginError() if record.state.gave_up is None:
            events.popleft()
            return _pause(running, event)
        case ProgramError():
            return _fail(running, record.state.gave_up or str(event))
        case TurnEnd(reason):
            events.popleft()
            return _end(job, running, reason)
    events.popleft()
    return None


async def _note_paths(job: Job, action: Action) -> None:
    """Check out the paths that the program names, and count what its file tools write as work, whatever the name."""
    with contextlib.suppress(GitError):  # it then finds no such file
        await widening.to_paths(job, action.paths)
        await widening.to_command(job, str(action.arguments.get("command") or ""))
    worktree = job.worktree
    if worktree and action.kind in ("edit", "move"):
        for path in action.paths:
            with contextlib.suppress(ValueError):  # no file has such a name
                worktree.note_written(Path(os.path.realpath(worktree.folder / path)))


async def _give_rules(job: Job, running: Running, action: Action) -> None:
    command = str(action.arguments.get("command") or "")
    if await give_rules_for(job, [*action.paths, *paths_in(command)]):
        running.has_new_rules = True


async def _use_tool(job: Job, running: Running, use: ToolUse) -> tuple[str, ResultStatus]:
    if use.name not in permissions.lent_tools(job):
        return f"There is no tool {use.name}.", ResultStatus.ERROR
    tool = registry.TOOLS[use.name]
    try:
        answer = await tool.run(ToolContext(job), registry.parse_arguments(tool, use.arguments))
        if isinstance(answer, Stored):
            answer = _stored(job, answer)
        elif isinstance(answer, WaitRequest):
            answer = _begin_wait(job, running, use, answer)
    except StoreError:
        raise
    except RetinueError as error:
        return str(error), ResultStatus.ERROR
    if isinstance(answer, Surrender):
        running.record.state.gave_up = running.program.command.without_secrets(answer.reason)
        running.record.store()
        return "Your task was recorded as failed.", ResultStatus.OK
    return str(answer), ResultStatus.OK


@transaction
def _stored(job: Job, answer: Stored) -> str:
    leases.hold(job.lease)
    return answer.change()


def _begin_wait(job: Job, running: Running, use: ToolUse, request: WaitRequest) -> str:
    """Note a wait, which begins when the program has stopped. A program's own call would time out long before."""
    waiting.refuse_cycle(job, request.agent_ids)
    state = running.record.state
    earlier = json.loads(state.wait)["agents"] if state.wait else []
    state.wait = json.dumps({"agents": [*earlier, *json.loads(use.arguments)["agents"]]})
    running.record.store()
    return "Stop here, and make no more calls. Retinue prompts you with the results when the wait is over."


def _end(job: Job, running: Running, reason: str) -> Outcome:
    """Store the end of a prompt. Only an answer ends the work: after anything else, the program is told to go on."""
    record = running.record
    name = running.program.command.name
    running.sent = None
    if record.state.gave_up is not None:
        return _fail(running, record.state.gave_up)
    if record.state.wait is not None:
        record.store([*record.loose_ends(), record.state.take_wait()])
        return CONTINUE
    # Some programs report an ordinary end when they are interrupted.
    if reason in _FINISHES and not running.interrupted:
        record.state.turn = record.state.ask = None
        record.store([*record.state.take_open_calls(), *record.take_words(_FINISHES[reason])])
        return CONTINUE
    if reason == "max_turn_requests":
        return _fail(running, f"The outside agent {name} reached its own limit of requests for one turn.")
    if not running.interrupted and job.conversation.reminders["stopped"] >= STOPS:
        return _fail(running, f"The outside agent {name} kept stopping with no result.")
    cause = {"cause": "paused" if running.interrupted else "stopped"}
    go_on = Entry.of(EntryKind.NOTICE, roles.prompt("outside_go_on"), detail=cause)
    record.store(record.loose_ends() + ([] if journal.has_messages(job.agent.id) else [go_on]))
    return CONTINUE


def _pause(running: Running, error: OutageError | LoginError) -> Park:
    """End a prompt that its program's provider cut short. It goes on from there when the run does."""
    record = running.record
    running.sent = None
    running.needs_restart = isinstance(error, LoginError)
    record.state.turn = record.state.ask = None
    go_on = Entry.of(EntryKind.NOTICE, roles.prompt("outside_go_on"), detail={"cause": "paused"})
    record.store([*record.loose_ends(), go_on if record.state.wait is None else record.state.take_wait()])
    if isinstance(error, LoginError):
        return Park(PauseRun(Pause.PROVIDER, str(error)))
    return Park(PauseRun(error.pause, str(error), error.until))


def _fail(running: Running, reason: str) -> Fail:
    running.record.store(running.record.loose_ends())
    return Fail(reason)
