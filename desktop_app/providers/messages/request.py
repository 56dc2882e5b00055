"""Builds a request's body, with its cache breakpoints and the thinking that is still valid in it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.domain.messages import Call, Entry, EntryKind, Image, ResultStatus
from desktop_app.providers.http.request import BLANK_REPLY, encoded, result_text, turns
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Request, ToolSpec

THINKING_BLOCKS = ("thinking", "redacted_thinking")
_USUAL_MAX_TOKENS = 64_000
_BREAKPOINT = {"cache_control": {"type": "ephemeral"}}


@dataclass(frozen=True, slots=True)
class Options:
    max_tokens: int = 2**31  # the most that the model is known to allow
    thinks: bool = True


def encode_request(request: Request, options: Options) -> tuple[bytes, str]:
    """Build the body, and a digest of the conversation in it.

    A signature holds only behind exactly what was sent before it. So a reply is stored with that digest, and its
    thinking is left out once a summary, a trim or other tools have changed what comes first.
    """
    max_tokens = min(request.max_reply_tokens or _USUAL_MAX_TOKENS, options.max_tokens)
    body: Json = {"model": request.model, "stream": True, "max_tokens": max_tokens}
    if request.effort:
        body["output_config"] = {"effort": request.effort}
    if options.thinks:
        body["thinking"] = {"type": "adaptive", "display": "summarized"}
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    if request.instructions.strip():  # with the tools, it is shared by every agent of a role
        body["system"] = [{**_text(request.instructions), **_BREAKPOINT}]
    start = hashlib.sha256(encoded([body.get("tools"), request.instructions]))
    last = _Form("", "", [], start, start.hexdigest())
    messages: list[Json] = []
    for entry in turns(request.history):
        last = _form_of(entry, last)
        if messages and messages[-1]["role"] == last.role:
            messages[-1]["content"] += last.blocks
        else:
            messages.append({"role": last.role, "content": [*last.blocks]})
    # The cache is searched only twenty blocks back from a breakpoint, so the last request's own end is marked too.
    # A request with no tools is a summary's, which nothing follows.
    for message in [message for message in messages if message["role"] == "user"][-2:] if request.tools else ():
        message["content"][-1] = message["content"][-1] | _BREAKPOINT
    return encoded(body | {"messages": messages}), last.digest


class _Form(NamedTuple):
    """An entry as it is sent behind the conversation with the digest `behind`."""

    behind: str
    role: str
    blocks: list[Json]
    hashed: "hashlib._Hash"  # of the conversation up to its end
    digest: str


def _form_of(entry: Entry, before: _Form) -> _Form:
    form: _Form | None = entry.forms.get("messages")
    if form is None or form.behind != before.digest:
        role = "assistant" if entry.kind == EntryKind.REPLY else "user"
        blocks = _blocks(entry, before.digest)
        hashed = before.hashed.copy()
        hashed.update(encoded(blocks))
        form = entry.forms["messages"] = _Form(before.digest, role, blocks, hashed, hashed.hexdigest())
    return form


def _blocks(entry: Entry, digest: str) -> list[Json]:
    if entry.kind == EntryKind.RESULT:
        text = result_text(entry)
        if entry.status != ResultStatus.OK and entry.images:  # a result that is marked as an error takes only text
            text = f"Error: {text}"
        content = [_text(text), *map(_image, entry.images)] if entry.images else text
        result: Json = {"type": "tool_result", "tool_use_id": entry.call_id, "content": content}
        return [result | ({} if entry.status == ResultStatus.OK or entry.images else {"is_error": True})]
    if entry.kind != EntryKind.REPLY:
        return [*map(_image, entry.images), _text(entry.text)]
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


def _image(image: Image) -> Json:
    return {"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.data}}


def _call(call: Call) -> Json:
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": json.loads(call.arguments)}


def _tool(tool: ToolSpec) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
