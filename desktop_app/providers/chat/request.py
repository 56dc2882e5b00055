"""Builds a request's body, with what some providers need beyond the common form."""

from collections.abc import Iterator

from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.providers.http.request import BLANK_REPLY, data_url, encoded, result_text, turns, with_list
from desktop_app.providers.http.values import Json
from desktop_app.providers.protocol import Request, ToolSpec

# Google's documented stand-in, for a call that Gemini did not make.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def encode_request(request: Request, provider: str, limit_field: str = "max_tokens") -> bytes:
    body: Json = {"model": request.model, "stream": True, "stream_options": {"include_usage": True}}
    if provider == "openrouter" and "anthropic/" in request.model:  # these models cache a prompt only when asked
        body["cache_control"] = {"type": "ephemeral"}
    if request.effort and provider == "openrouter":
        body["reasoning"] = {"effort": request.effort}
    elif request.effort:
        body["reasoning_effort"] = request.effort
    if request.max_reply_tokens:
        body[limit_field] = request.max_reply_tokens
    if request.tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    return with_list(body, "messages", _messages(request, provider))


def _messages(request: Request, provider: str) -> Iterator[bytes]:
    if request.instructions.strip():
        yield encoded({"role": "system", "content": request.instructions})
    purpose = ("chat", provider)
    waiting: list[Json] = []  # a tool's message cannot hold images, so they follow the results as the user's
    for entry in turns(request.history):
        if not waiting and (known := entry.forms.get(purpose)):
            yield known
        elif entry.kind == EntryKind.RESULT:
            message = encoded({"role": "tool", "tool_call_id": entry.call_id, "content": result_text(entry)})
            yield message
            if entry.images:
                waiting += _parts(f"The result of the call {entry.call_id} holds this:", entry)
            else:
                entry.forms[purpose] = message
        elif entry.kind == EntryKind.REPLY:
            if waiting:
                yield encoded({"role": "user", "content": waiting})
            entry.forms[purpose] = encoded(_reply(entry, provider))
            yield entry.forms[purpose]
            waiting = []
        else:
            content = [*waiting, *_parts(entry.text, entry)] if waiting or entry.images else entry.text
            yield encoded({"role": "user", "content": content})
            waiting = []
    if waiting:
        yield encoded({"role": "user", "content": waiting})


def _parts(text: str, entry: Entry) -> list[Json]:
    images = ({"type": "image_url", "image_url": {"url": data_url(image)}} for image in entry.images)
    return [{"type": "text", "text": text}, *images]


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
