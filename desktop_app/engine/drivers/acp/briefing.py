"""What an outside program is sent. The protocol has no place for instructions, so they open its first prompt."""

from desktop_app.domain.images import MOST_IMAGES
from desktop_app.domain.messages import Entry, EntryKind, Image
from desktop_app.engine.briefing import project_commands
from desktop_app.engine.commands import program_sandbox
from desktop_app.engine.drivers.acp.state import WAIT_PREFIX
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees.preparation import place_prompts
from desktop_app.instructions import roles
from desktop_app.tools.paging import shortened

_RECAP_LENGTH = 40_000
_CALL_LENGTH = 400
# Also keeps a message that starts with a slash from being taken for one of the program's commands.
_SPEAKERS = {
    EntryKind.MESSAGE: "The person says",
    EntryKind.NOTICE: "Retinue says",
    EntryKind.AGENT_MESSAGE: "Retinue passes on",
}


def next_prompt(job: Job, told: int) -> str:
    """Write a prompt of everything after the entry `told` that the program did not itself say or do."""
    task, *later = job.conversation.history
    if told >= task.id:
        return "\n\n".join(_written(entry) for entry in later if entry.id > told and _is_news(entry))
    done = max((place for place, entry in enumerate(later, 1) if not _is_news(entry)), default=0)
    past = shortened("\n\n".join(map(_written, later[:done])), _RECAP_LENGTH)
    recap = [roles.prompt("outside_recap", past=past)] if past else []
    return "\n\n".join([_instructions(job), f"# Your task\n\n{task.text}", *recap, *map(_written, later[done:])])


def next_images(job: Job, told: int) -> list[Image]:
    """List the images that belong with that prompt: the task's and the messages'."""
    unheard = [entry for entry in job.conversation.history if entry.id > told and entry.kind != EntryKind.RESULT]
    return [image for entry in unheard for image in entry.images][-MOST_IMAGES:]


def _instructions(job: Job) -> str:
    commands = project_commands(job, on_path=False)
    if job.agent.judges:
        return f"{roles.prompt('outside_verifier')}\n\n{job.role.instructions}\n\n{commands}".rstrip()
    # It cannot launch Retinue's agents, so an orchestrator does the task itself.
    role = roles.BUILT_IN[roles.WORKER] if job.role == roles.BUILT_IN[roles.ORCHESTRATOR] else job.role
    program = (job.services.settings.acp_agents or {}).get(job.model.partition(":")[2])
    place = place_prompts(job, is_confined=program is not None and program_sandbox.is_confined(job, program))
    parts = [roles.prompt("outside"), role.instructions, *map(roles.prompt, place)]
    parts.append(commands)
    if own := job.run.project_instructions:
        parts.append(roles.prompt("project", instructions=own))
    return "\n\n".join(filter(None, parts))


def _is_news(entry: Entry) -> bool:
    return entry.kind in _SPEAKERS or _ends_wait(entry)


def _ends_wait(entry: Entry) -> bool:
    return (entry.call_id or "").startswith(WAIT_PREFIX)


def _written(entry: Entry) -> str:
    if _ends_wait(entry):
        return f"Retinue says: Your wait is over, so go on with your task.\n\n{entry.text}"
    if entry.kind in _SPEAKERS:
        return f"{_SPEAKERS[entry.kind]}: {entry.text}"
    if entry.kind == EntryKind.RESULT:
        return f"Its outcome ({entry.status}): {shortened(entry.text, _CALL_LENGTH)}"
    calls = [f"You called {call.name}: {shortened(call.arguments, _CALL_LENGTH)}" for call in entry.calls]
    return "\n".join([f"You said: {entry.text}"] * bool(entry.text) + calls)
