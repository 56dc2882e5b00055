"""A history of any length, read from any place in either direction."""

from collections.abc import Iterator

from desktop_app.client.queries import reading
from desktop_app.client.views import Entry, EntryKind, ResultStatus
from desktop_app.store.agents import entries

_PAGE = 24
_SPEAKERS = {
    EntryKind.PROMPT: "Prompt",
    EntryKind.MESSAGE: "You",
    EntryKind.AGENT_MESSAGE: "Another agent",
    EntryKind.REPLY: "Agent",
}
_OUTCOMES = {ResultStatus.OK: "Result", ResultStatus.ERROR: "Error", ResultStatus.UNKNOWN: "Interrupted"}


def before(agent_id: str, entry_id: int | None) -> Iterator[Entry]:
    """Yield the entries before an ID, newest first. With no ID, start from the end."""
    while True:
        page = entries.latest(agent_id, _PAGE, entry_id)
        yield from reversed(page)
        if len(page) < _PAGE:
            return
        entry_id = page[0].id


def after(agent_id: str, entry_id: int) -> Iterator[Entry]:
    while page := entries.following(agent_id, entry_id, _PAGE):
        entry_id = page[-1].id
        yield from page


def result_of(agent_id: str, call_id: str) -> Entry | None:
    return entries.result_of(agent_id, call_id)


def as_text(agent_id: str) -> str:
    """Write the whole conversation as text, with its calls and their results, to paste elsewhere."""
    parts = []
    tools: dict[str, str] = {}
    for entry in entries.history(agent_id) or [Entry.of(EntryKind.PROMPT, reading.prompt(agent_id))]:
        entry = entry.without_images(f"[Images: {len(entry.images)}]")
        if entry.kind == EntryKind.RESULT:
            parts.append(f"{_OUTCOMES[entry.status]} of {tools.get(entry.call_id or '', 'a call')}:\n{entry.text}")
        elif entry.text.strip():
            parts.append(f"{_SPEAKERS.get(entry.kind, 'Retinue')}:\n{entry.text}")
        for call in entry.calls:
            tools[call.id] = call.name
            parts.append(f"Call to {call.name}:\n{call.arguments}")
    return "\n\n".join(part.rstrip() for part in parts) + "\n"
