"""Builds a request's body, with what some providers need beyond the common form."""

from collections.abc import Iterator

from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.providers.http.request import BLANK_REPLY, encoded, result_text, turns
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Request, ToolSpec

# Google's documented stand-in, for a call that Gemini did not make.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def encode_request(request: Request, provider: str) -> bytes:
    body: Json = {"model": request.model, "stream": True, "stream_options": {"include_usage": True}}
    if provider == "openrouter" and "anthropic/" in request.model:  # these models cache a prompt only when asked
        body["cache_control"] = {"type": "ephemeral"}
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    body["messages"] = list(_messages(request, provider))
    return encoded(body)


def _messages(request: Request, provider: str) -> Iterator[Json]:
    if request.instructions.strip():
        yield {"role": "system", "content": request.instructions}
    for entry in turns(request.history):
        if entry.kind == EntryKind.REPLY:
            yield _reply(entry, provider)
        elif entry.kind == EntryKind.RESULT:
            yield {"role": "tool", "tool_call_id": entry.call_id, "content": result_text(entry)}
        else:
            yield {"role": "user", "content": entry.text}


def _reply(entry: Entry, provider: str) -> Json:
    message: Json = {"role": "assistant", "content": entry.text if entry.text.strip() else None}
    if entry.calls:
        message["tool_calls"] = [_call(call) for call in entry.calls]
        if provider == "gemini":  # it refuses a reply whose first call has no signature
            message["tool_calls"][0].setdefault("extra_content", _UNSIGNED)
    else:
        message["content"] = message["content"] or BLANK_REPLY
    if provider == "deepseek":  # while it thinks, it refuses a reply without this field
        message["reasoning_content"] = ""
    return message | entry.native


def _call(call: Call) -> Json:
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function, **call.native}


def _tool(tool: ToolSpec) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}
