"""Builds a request's body, with its cache breakpoints and the thinking that is still valid in it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass

from desktop_app.domain.messages import Call, Entry, EntryKind, ResultStatus
from desktop_app.providers.http.request import BLANK_REPLY, encoded, result_text, turns
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Request, ToolSpec

THINKING_BLOCKS = ("thinking", "redacted_thinking")
_BREAKPOINT = {"cache_control": {"type": "ephemeral"}}


@dataclass(frozen=True, slots=True)
class Options:
    max_tokens: int = 64_000
    thinks: bool = True


def encode_request(request: Request, options: Options) -> tuple[bytes, str]:
    """Build the body, and a digest of the conversation in it.

    A signature holds only behind exactly what was sent before it. So a reply is stored with that digest, and its
    thinking is left out once a summary, a trim or other tools have changed what comes first.
    """
    body: Json = {"model": request.model, "stream": True, "max_tokens": options.max_tokens}
    if options.thinks:
        body["thinking"] = {"type": "adaptive", "display": "summarized"}
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    if request.instructions.strip():  # with the tools, it is shared by every agent of a role
        body["system"] = [{**_text(request.instructions), **_BREAKPOINT}]
    digest = hashlib.sha256(encoded([body.get("tools"), request.instructions]))
    messages: list[Json] = []
    for entry in turns(request.history):
        role = "assistant" if entry.kind == EntryKind.REPLY else "user"
        blocks = _blocks(entry, digest.hexdigest())
        digest.update(encoded(blocks))
        if messages and messages[-1]["role"] == role:
            messages[-1]["content"] += blocks
        else:
            messages.append({"role": role, "content": blocks})
    # The cache is searched only twenty blocks back from a breakpoint, so the last request's own end is marked too.
    # A request with no tools is a summary's, which nothing follows.
    for message in [message for message in messages if message["role"] == "user"][-2:] if request.tools else ():
        message["content"][-1] |= _BREAKPOINT
    return encoded(body | {"messages": messages}), digest.hexdigest()


def _blocks(entry: Entry, digest: str) -> list[Json]:
    if entry.kind == EntryKind.RESULT:
        result = {"type": "tool_result", "tool_use_id": entry.call_id, "content": result_text(entry)}
        return [result | ({} if entry.status == ResultStatus.OK else {"is_error": True})]
    if entry.kind != EntryKind.REPLY:
        return [_text(entry.text)]
    stored = entry.native["blocks"] if entry.native.get("prefix") == digest else [_text(entry.text)]
    blocks = list(_with_calls(stored, iter(entry.calls)))
    return blocks if blocks and blocks[-1]["type"] not in THINKING_BLOCKS else [*blocks, _text(BLANK_REPLY)]


def _with_calls(stored: list[Json], calls: Iterator[Call]) -> Iterator[Json]:
    for block in stored:
        if block["type"] == "tool_use":
            if call := next(calls, None):
                yield _call(call)
        elif block["type"] != "text" or block["text"].strip():
            yield block
    yield from map(_call, calls)


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _call(call: Call) -> Json:
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": json.loads(call.arguments)}


def _tool(tool: ToolSpec) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
