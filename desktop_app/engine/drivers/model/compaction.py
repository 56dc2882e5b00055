"""Makes a history fit the context window. It only adds entries, so the stored transcript stays whole."""

from collections.abc import Sequence

from desktop_app.domain.messages import Entry, EntryKind, Finish
from desktop_app.domain.outcomes import (
    CONTINUE,
    Fail,
    Outcome,
)
from desktop_app.engine.conversation import LEAVES_SHARED, size
from desktop_app.engine.drivers.model import requests
from desktop_app.engine.job import Job
from desktop_app.instructions import roles
from desktop_app.providers.protocol import ProviderError, Request, Response
from desktop_app.store.agents import entries
from desktop_app.tools.paging import shortened

_MOST_KEPT = 8  # of a person's messages, where they do not all fit
_PERSON_HEADING = "What the person has told you since you began, oldest first. It overrides your task:"
_SHORTEST = 1000  # characters: nothing is cut below this
_QUOTED = 3000  # of one result or call, in what is summarised
_SHARED_LEFT_OUT = "The earlier step's conversation is now left out, to make room. Read again whatever you need of it."
_SUMMARY_HEADING = "Notes on your work so far, which replace the older part of this conversation:"


async def shrink(job: Job, room: int, overflow: ProviderError | None = None) -> Outcome:
    """Take one step toward a history of `room` characters."""
    if job.conversation.shared:  # it goes first, and needs no summary: the step has the other's report
        job.remind(LEAVES_SHARED, _SHARED_LEFT_OUT)
        return CONTINUE
    recent = job.conversation.recent
    largest = max((size(entry) for entry in recent if entry.kind == EntryKind.RESULT), default=0)
    can_trim = largest > 2 * _SHORTEST
    groups = _groups(recent)
    if can_trim and (largest > 0.6 * room or len(groups) == 1):
        length = max(_SHORTEST, min(room // 3, largest // 2))
        note = f"Earlier results are cut to {length:,} characters, to fit the context window."
        job.record(Entry.of(EntryKind.TRIM, note, detail={"length": length}))
        return CONTINUE
    if older := _older(groups, room // 4):
        return await _summarise(job, older, room)
    return Fail(f"Its task does not fit the model's context window. {overflow or ''}".strip())


def can_shrink(recent: Sequence[Entry]) -> bool:
    return any(entry.kind == EntryKind.REPLY for entry in recent)


def _groups(recent: Sequence[Entry]) -> list[list[Entry]]:
    """Group each reply with its results, so that no call is parted from its own."""
    groups: list[list[Entry]] = []
    for entry in recent:
        if entry.kind == EntryKind.RESULT:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _older(groups: list[list[Entry]], kept_size: int) -> list[list[Entry]]:
    """Pick all but the last few groups. What the agent was last told is never summarised before it has read it."""
    if len(groups) == 1:
        return groups if groups[0][0].kind == EntryKind.REPLY else []
    count = len(groups) - 1
    kept = sum(map(size, groups[-1])) if groups else 0
    while count > 1 and (kept := kept + sum(map(size, groups[count - 1]))) <= kept_size:
        count -= 1
    return groups[:count]


async def _summarise(job: Job, groups: list[list[Entry]], room: int) -> Outcome:
    conversation = job.conversation
    length = max(_SHORTEST, room)
    while True:
        quoted, through = _quote(groups, length // 2)
        task = shortened(conversation.prompt.text if conversation.prompt else "", length // 4)
        earlier = conversation.summary.text if conversation.summary else ""
        material = "\n\n".join(filter(None, [f"The agent's task:\n{task}", earlier, f"The conversation:\n{quoted}"]))
        request = Request(
            model=job.model.partition(":")[2],
            instructions=roles.prompt("summarise"),
            history=[Entry.of(EntryKind.PROMPT, material)],
            tools=(),
            idle_timeout=job.settings.idle_timeout,
        )
        try:
            response = await requests.ask(job, request, "Summarising its older history.")
            break
        except ProviderError as overflow:
            if length <= _SHORTEST:
                return Fail(f"Its history cannot be summarised. {overflow}")
            length //= 2
    if not isinstance(response, Response):
        return response
    written = response.reply.text.strip() if response.reply.finish in (Finish.DONE, Finish.LENGTH) else ""
    notes = written or f"{earlier.removeprefix(_SUMMARY_HEADING)}\n{quoted}".strip()
    text = f"{_SUMMARY_HEADING}\n\n{shortened(notes, max(2 * _SHORTEST, room // 4))}"
    text += _from_the_person(job, through, max(_SHORTEST, room // 4))
    job.record(Entry.of(EntryKind.SUMMARY, text, detail={"through": through}), response.usage, response.seconds)
    return CONTINUE


def _from_the_person(job: Job, through: int, length: int) -> str:
    """Quote the notes and edits that a step has had. They change its task, so no summary may lose them."""
    messages = entries.messages_since_restart(job.agent.id) if job.agent.step_id else []
    told = [message.text for message in messages if message.id <= through]
    if sum(map(len, told)) > length:
        told = [shortened(text, length // min(len(told), _MOST_KEPT)) for text in told[-_MOST_KEPT:]]
    return "\n\n".join(["", _PERSON_HEADING, *told]) if told else ""


def _quote(groups: Sequence[Sequence[Entry]], length: int) -> tuple[str, int]:
    """Write as many of the oldest groups as fit as plain text. Return that, and the ID of their last entry."""
    quoted: list[str] = []
    used = through = 0
    for group in groups:
        text = shortened("\n".join(map(_line, group)), length)
        used += len(text)
        if quoted and used > length:
            break
        quoted.append(text)
        through = group[-1].id
    return "\n".join(quoted), through


def _line(entry: Entry) -> str:
    entry = entry.without_images("[an image]")
    if entry.kind == EntryKind.RESULT:
        return f"[result] {shortened(entry.text, _QUOTED)}"
    if entry.kind == EntryKind.REPLY:
        calls = [f"[call] {call.name} {shortened(call.arguments, _QUOTED)}" for call in entry.calls]
        return "\n".join([f"[agent] {entry.text}", *calls])
    if entry.kind == EntryKind.AGENT_MESSAGE:
        return f"[another agent] {entry.text}"
    return f"[{'person' if entry.kind == EntryKind.MESSAGE else 'notice'}] {entry.text}"
