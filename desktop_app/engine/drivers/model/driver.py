"""Advances an agent by asking a model, within its context window, and stores each reply."""

import asyncio
import dataclasses

from desktop_app.common.threads import uninterrupted
from desktop_app.domain.agents import new_id
from desktop_app.domain.outcomes import (
    CONTINUE,
    Fail,
    Outcome,
    Stop,
)
from desktop_app.engine import briefing
from desktop_app.engine.calls import mcp_tools, toolbox
from desktop_app.engine.conversation import IMAGE_SIZE, size
from desktop_app.engine.drivers import continuing, conversing
from desktop_app.engine.drivers.model import compaction, requests
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import snapshots
from desktop_app.engine.worktrees.preparation import place_prompts
from desktop_app.instructions import roles
from desktop_app.providers.protocol import ProviderError, Request, Response

REPEATS = 4  # before the agent is told, and as many again before it fails
_NEAR = 0.8  # of the window, which leaves the rest for the reply
_MOST_CHARACTERS_PER_TOKEN = 8  # prose and code have three to five
_TOO_SHORT_TO_TELL = 12_000
_CUT = "The server read"


class ModelDriver:
    def drives(self, job: Job) -> bool:
        return True

    async def step(self, job: Job) -> Outcome:
        return (
            await conversing.get_files(job)
            or await continuing.tell_changes(job)
            or await conversing.take_input(job)
            or await conversing.conclude(job)
            or _break_repetition(job)
            or await briefing.give_folder_rules(job)
            or await _next_reply(job)
        )


def _break_repetition(job: Job) -> Outcome | None:
    if job.conversation.repeats < REPEATS:
        return None
    if job.conversation.reminders["repetition"]:
        return Fail("It kept repeating the same call with the same result, even after it was told.")
    job.remind(
        "repetition",
        "You keep repeating the same call and getting the same result. Do something else, give your result, "
        "or call give_up.",
    )
    return CONTINUE


async def _next_reply(job: Job) -> Outcome:
    """Ask the model, or first make room."""
    conversation = job.conversation
    await mcp_tools.follow_changes(job)
    tools = toolbox.specs(job)
    others = list(job.kit.roles.values()) if "run_agents" in job.agent.tools else []
    instructions = roles.instructions(job.role, _surroundings(job), job.run.project_instructions, others)
    instructions = f"{instructions}\n\n{briefing.project_commands(job)}".rstrip()
    fixed = (
        len(instructions) + sum(tool.size for tool in tools) + (size(conversation.prompt) if conversation.prompt else 0)
    )
    variable = conversation.recent_size + (size(conversation.summary) if conversation.summary else 0)
    variable += sum(map(size, conversation.shared))

    window = await requests.window_of(job)
    room = variable
    if window:
        whole = window / conversation.tokens_per_character
        room = int(_NEAR * whole) - fixed
        # With next to no room, summarising at every step would cost much and gain little.
        if variable > room > whole / 10 and (conversation.shared or compaction.can_shrink(conversation.recent)):
            return await compaction.shrink(job, room)

    request = Request(job.model.partition(":")[2], instructions, conversation.sent, tools, job.settings.idle_timeout)
    try:
        response, commit = await _ask_with_snapshot(job, request)
    except ProviderError as overflow:
        return await compaction.shrink(job, max(0, min(room, int(_NEAR * variable))), overflow)
    if not isinstance(response, Response):
        return response
    _store(job, response, commit, fixed + variable)
    return CONTINUE


async def _ask_with_snapshot(job: Job, request: Request) -> tuple[Response | Stop, str | None]:
    """Ask the model, and commit the agent's files while it answers."""
    if job.tree_id is None:
        return await requests.ask(job, request), None
    snapshot = asyncio.create_task(snapshots.of_files(job))
    try:
        response = await requests.ask(job, request)
    finally:
        with job.excused():
            commit = await uninterrupted(snapshot)
    return response, commit


def _surroundings(job: Job) -> list[str]:
    if not job.agent.writes:
        return []
    return [*place_prompts(job, is_confined=job.sandboxed), *(["sandbox"] if job.sandboxed else [])]


def _store(job: Job, response: Response, commit: str | None, sent: int) -> None:
    reply = response.reply
    tokens = response.usage.input_tokens
    # The adapter saw only the part of the history that was sent.
    calls = [
        dataclasses.replace(call, id=f"call_{new_id()}") if call.id in job.conversation.call_ids else call
        for call in reply.calls
    ]
    detail = {"characters": sent, "tokens": tokens} if response.usage_reported else {}
    job.record(
        dataclasses.replace(reply.with_calls(calls), detail=detail, commit=commit), response.usage, response.seconds
    )
    for text in response.warnings:
        job.warn(text)
    sent -= IMAGE_SIZE * job.conversation.image_count  # a small image, or one that was not sent, costs far less
    cut_silently = response.usage_reported and sent > max(_TOO_SHORT_TO_TELL, tokens * _MOST_CHARACTERS_PER_TOKEN)
    if cut_silently and not any(earlier.startswith(_CUT) for earlier in job.conversation.warnings):
        warning = (
            f"{_CUT} {tokens:,} tokens of a prompt of about {sent // 4:,}, so it has cut the prompt, and the "
            "model is missing part of its task. Raise the server's context size (OLLAMA_CONTEXT_LENGTH or num_ctx "
            "for Ollama, --ctx-size for llama.cpp, Context Length in LM Studio), and set context_window to match."
        )
        job.warn(warning)
