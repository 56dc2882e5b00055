"""A request's body. Equal histories give equal bytes, which is what a server's prompt cache matches on."""

import json
from collections.abc import Iterator
from itertools import groupby

from desktop_app.providers.chat.values import Json
from desktop_app.providers.protocol import Request, ToolSpec
from desktop_app.store.records import Call, Entry, EntryKind

# Many servers refuse a message with no content.
BLANK_REPLY = "(no reply)"
BLANK_RESULT = "(no output)"
BLANK_MESSAGE = "(no message)"


def encode_request(request: Request, host: str) -> bytes:
    body: Json = {"model": request.model, "stream": True, "stream_options": {"include_usage": True}}
    if host == "openrouter.ai" and "anthropic/" in request.model:  # these models cache a prompt only when asked
        body["cache_control"] = {"type": "ephemeral"}
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    body["messages"] = list(_messages(request))
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _messages(request: Request) -> Iterator[Json]:
    if request.instructions.strip():
        yield {"role": "system", "content": request.instructions}
    for from_user, entries in groupby(request.history, _is_from_user):
        if from_user:  # as one message, since some chat templates demand that the roles alternate
            text = "\n\n".join(entry.text for entry in entries if entry.text.strip())
            yield {"role": "user", "content": text or BLANK_MESSAGE}
        else:
            yield from (_reply(entry) if entry.kind == EntryKind.REPLY else _result(entry) for entry in entries)


def _is_from_user(entry: Entry) -> bool:
    return entry.kind not in (EntryKind.REPLY, EntryKind.RESULT)


def _reply(entry: Entry) -> Json:
    text = entry.text if entry.text.strip() else None
    if entry.calls:
        return {"role": "assistant", "content": text, "tool_calls": list(map(_call, entry.calls)), **entry.native}
    return {"role": "assistant", "content": text or BLANK_REPLY, **entry.native}


def _result(entry: Entry) -> Json:
    text = entry.text if entry.text.strip() else BLANK_RESULT
    return {"role": "tool", "tool_call_id": entry.call_id, "content": text}


def _call(call: Call) -> Json:
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function, **call.native}


def _tool(tool: ToolSpec) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}
