"""Builds a request's body. It holds the whole conversation and its reasoning, so the provider stores nothing."""

import hashlib
from collections.abc import Collection, Iterator

from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.providers.http.request import BLANK_REPLY, data_url, encoded, result_text, turns, with_list
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Request, ToolSpec

# A model that does not reason refuses both, and an organisation that is not verified is refused summaries.
_OPTIONAL: Json = {"reasoning": {"summary": "auto"}, "include": ["reasoning.encrypted_content"]}
_FEWEST_OUTPUT_TOKENS = 16


def encode_request(request: Request, refused: Collection[str] = ()) -> bytes:
    body: Json = {"model": request.model, "stream": True, "store": False}
    body |= {name: value for name, value in _OPTIONAL.items() if name not in refused}
    if request.effort:
        body["reasoning"] = body.get("reasoning", {}) | {"effort": request.effort}
    if request.max_reply_tokens:
        body["max_output_tokens"] = max(request.max_reply_tokens, _FEWEST_OUTPUT_TOKENS)
    # Requests with one key go to the machine that has their prefix.
    task = [request.instructions, *(entry.text for entry in request.history[:1])]
    body["prompt_cache_key"] = hashlib.sha256(encoded(task)).hexdigest()[:32]
    if request.instructions.strip():
        body["instructions"] = request.instructions
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    return with_list(body, "input", map(_encoded_items, turns(request.history)))


def _encoded_items(entry: Entry) -> bytes:
    items: bytes | None = entry.forms.get("responses")
    if items is None:
        items = entry.forms["responses"] = b",".join(map(encoded, _items(entry)))
    return items


def _items(entry: Entry) -> list[Json]:
    if entry.kind == EntryKind.RESULT:
        output = _content(result_text(entry), entry)
        return [{"type": "function_call_output", "call_id": entry.call_id, "output": output}]
    if entry.kind != EntryKind.REPLY:
        return [_message("user", _content(entry.text, entry))]
    stored = entry.native.get("items") or ([_message("assistant", entry.text)] if entry.text.strip() else [])
    items = list(_with_calls(stored, iter(entry.calls)))
    while items and items[-1]["type"] == "reasoning":  # it is refused without the item that it led to
        items.pop()
    return items or [_message("assistant", BLANK_REPLY)]


def _with_calls(stored: list[Json], calls: Iterator[Call]) -> Iterator[Json]:
    for item in stored:
        if item["type"] != "function_call":
            yield item
        elif call := next(calls, None):
            yield item | _call(call)
    yield from map(_call, calls)


def _content(text: str, entry: Entry) -> str | list[Json]:
    images = [{"type": "input_image", "image_url": data_url(image), "detail": "auto"} for image in entry.images]
    return [{"type": "input_text", "text": text}, *images] if images else text


def _message(role: str, content: str | list[Json]) -> Json:
    return {"type": "message", "role": role, "content": content}


def _call(call: Call) -> Json:
    return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments}


def _tool(tool: ToolSpec) -> Json:
    # Left to itself, the API makes a schema strict, and with that every optional argument required.
    described = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", **described, "strict": False}
