"""Builds an agent's next request, within its context window, and stores the reply."""

import dataclasses

from desktop_app.domain.agents import new_id
from desktop_app.engine.calls import toolbox
from desktop_app.engine.conversation import size
from desktop_app.engine.drivers.model import compaction, requests
from desktop_app.engine.job import Job
from desktop_app.instructions import roles
from desktop_app.providers.protocol import ProviderError, Request, Response
from desktop_app.store.agents import journal

_NEAR = 0.8  # of the window, which leaves the rest for the reply
_MOST_CHARACTERS_PER_TOKEN = 8  # prose and code have three to five
_TOO_SHORT_TO_TELL = 12_000
_CUT = "The server read"


async def next_reply(job: Job) -> bool:
    """Ask the model, or first make room. False when the agent has been parked or failed."""
    conversation = job.conversation
    tools = toolbox.specs(job)
    others = list(job.kit.roles.values()) if "run_agents" in job.agent.tools else []
    instructions = roles.instructions(job.role, _surroundings(job), job.run.project_instructions, others)
    fixed = (
        len(instructions) + sum(tool.size for tool in tools) + (size(conversation.prompt) if conversation.prompt else 0)
    )
    variable = conversation.recent_size + (size(conversation.summary) if conversation.summary else 0)

    window = await requests.window_of(job)
    room = variable
    if window:
        whole = window / conversation.tokens_per_character
        room = int(_NEAR * whole) - fixed
        # With next to no room, summarising at every step would cost much and gain little.
        if variable > room > whole / 10 and compaction.can_shrink(conversation.recent):
            return await compaction.shrink(job, room)

    request = Request(job.model.partition(":")[2], instructions, conversation.history, tools, job.settings.idle_timeout)
    try:
        response = await requests.ask(job, request)
    except ProviderError as overflow:
        return await compaction.shrink(job, max(0, min(room, int(_NEAR * variable))), overflow)
    if response is not None:
        _store(job, response, fixed + variable)
    return response is not None


def _surroundings(job: Job) -> list[str]:
    if not job.agent.writes:
        return []
    return ["worktree" if job.branch else "in_place", *(["sandbox"] if job.sandboxed else [])]


def _store(job: Job, response: Response, sent: int) -> None:
    reply = response.reply
    tokens = response.usage.input_tokens
    # The adapter saw only the part of the history that was sent.
    calls = [
        dataclasses.replace(call, id=f"call_{new_id()}") if call.id in job.conversation.call_ids else call
        for call in reply.calls
    ]
    detail = {"characters": sent, "tokens": tokens} if response.usage_reported else {}
    job.record(dataclasses.replace(reply.with_calls(calls), detail=detail), response.usage)
    cut_silently = response.usage_reported and sent > max(_TOO_SHORT_TO_TELL, tokens * _MOST_CHARACTERS_PER_TOKEN)
    if cut_silently and not any(earlier.startswith(_CUT) for earlier in job.conversation.warnings):
        warning = (
            f"{_CUT} {tokens:,} tokens of a prompt of about {sent // 4:,}, so it has cut the prompt, and the "
            "model is missing part of its task. Raise the server's context size (OLLAMA_CONTEXT_LENGTH or num_ctx "
            "for Ollama, --ctx-size for llama.cpp, Context Length in LM Studio), and set context_window to match."
        )
        job.conversation.add(journal.warn(job.lease, warning))
