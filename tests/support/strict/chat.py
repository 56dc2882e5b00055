"""Chat Completions, as OpenAI defines it and as DeepSeek and Gemini add to it."""

import json

from openai.types import chat
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming

from tests.support.strict import server
from tests.support.strict.server import NAME, StrictServer, conform, digest, halves, require

_FINISHES = {"length": "length", "refused": "content_filter"}
_GEMINI_KEYWORDS = {"type", "description", "enum", "properties", "required", "items", "anyOf", "minimum", "maximum"}
_MESSAGES = {
    "system": chat.ChatCompletionSystemMessageParam,
    "user": chat.ChatCompletionUserMessageParam,
    "assistant": chat.ChatCompletionAssistantMessageParam,
    "tool": chat.ChatCompletionToolMessageParam,
}


def _without(fields, name):
    return {key: value for key, value in fields.items() if key != name}


class ChatServer(StrictServer):
    """DeepSeek's: in a request with tools, every reply must come back with `reasoning_content`."""

    provider, model, path, key_variable = "deepseek", "deepseek-v4-pro", "/v1/chat/completions", "DEEPSEEK_API_KEY"
    troubles = server.OPENAI_TROUBLES
    error = error_event = staticmethod(server.openai_error)

    def overflow(self, tokens):
        return f"This model's maximum context length is {self.window} tokens. However, you requested {tokens} tokens."

    def read(self, seen):
        body, awaited = seen.body, []
        conform(body, CompletionCreateParamsStreaming)
        require(body["model"] == self.model, "The model does not exist.", 404, "model_not_found")
        for tool in body.get("tools", ()):
            conform(tool, chat.ChatCompletionFunctionToolParam)
            self.check_tool(len(seen.tools), tool["function"])
            seen.tools.append(tool["function"]["name"])
        for message in body["messages"]:
            role = message["role"]
            require(role == "tool" or not awaited, "Each tool call must be followed by a tool message.")
            conform(self.standard_part(message, seen) if role == "assistant" else message, _MESSAGES[role])
            if role == "tool":
                require(message["tool_call_id"] in awaited, "A tool message must answer a preceding call.")
                require(
                    isinstance(message["content"], str), "Image URLs are only allowed for messages with role 'user'."
                )
                awaited.remove(message["tool_call_id"])
                seen.results.append(message["content"])
            elif role == "assistant":
                awaited = self._read_reply(message, seen)
            elif role == "user":
                self._read_content(message["content"], seen)
        require(not awaited, "Each tool call must be followed by a tool message.")
        return [body.get("tools"), *body["messages"]]

    def check_tool(self, number, function):
        server.check_arrays(function["name"], function["parameters"])

    def _read_content(self, content, seen):
        for part in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if part["type"] == "text":
                seen.said.append(part["text"])
            else:
                conform(part, chat.ChatCompletionContentPartImageParam)
                seen.images.append(part["image_url"]["url"].removeprefix("data:image/png;base64,"))

    def _read_reply(self, message, seen):
        calls = message.get("tool_calls", ())
        require(message["content"] or calls, "An assistant message needs content or tool_calls.")
        for call in calls:
            conform(_without(call, "extra_content"), chat.ChatCompletionMessageFunctionToolCallParam)
            require(len(call["id"]) <= 40 and call["id"] not in seen.call_ids, "A call's id is too long or repeated.")
            require(NAME.fullmatch(call["function"]["name"]), "A function's name does not match the pattern.")
            seen.call_ids.append(call["id"])
        seen.turn += 1
        seen.replies += filter(None, [message["content"]])
        return [call["id"] for call in calls]

    def standard_part(self, message, seen):
        passed_back = "reasoning_content" in message or not seen.tools
        require(passed_back, "The `reasoning_content` in the thinking mode must be passed back to the API.")
        require(all("extra_content" not in call for call in message.get("tool_calls", ())), "Unknown field.")
        seen.reasoning += filter(None, [message.get("reasoning_content")])
        return _without(message, "reasoning_content")

    def deltas(self, turn):
        yield from ({"reasoning_content": piece} for piece in halves(turn.thinking) if piece)
        yield from ({"content": piece} for piece in halves(turn.text) if piece)
        for index, (name, arguments) in enumerate(turn.calls):
            opening = {"index": index, "id": self.new_id("call_"), "type": "function", "function": {"name": name}}
            yield {"tool_calls": [opening | self.signature(turn, index)]}
            for piece in halves(json.dumps(arguments)):
                yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}

    def signature(self, turn, index):
        return {}

    def stream(self, turn, seen):
        head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": self.model}
        for delta in [{"role": "assistant"}, *self.deltas(turn)]:
            yield head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
        finish = _FINISHES.get(turn.finish, turn.finish)
        if finish == "done":
            finish = "tool_calls" if turn.calls else "stop"
        yield head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}
        if seen.body.get("stream_options", {}).get("include_usage"):
            usage = {"prompt_tokens": seen.tokens, "completion_tokens": 7, "total_tokens": seen.tokens + 7}
            yield head | {
                "choices": [],
                "usage": usage | {"prompt_tokens_details": {"cached_tokens": seen.cache_reads}},
            }
        yield "[DONE]"

    def events_before_the_end(self, events):
        return len(events) - 3

    def framed(self, event):
        return event


class GeminiServer(ChatServer):
    """Each reply's first call needs a signature, and a call's ID is whatever the server likes."""

    provider, model, key_variable = "gemini", "gemini-2.5-pro", "GEMINI_API_KEY"

    def check_tool(self, number, function):
        place = f"GenerateContentRequest.tools[0].function_declarations[{number}].parameters"
        for node in server.nested(function["parameters"]):
            require(node.keys() <= _GEMINI_KEYWORDS, f"Unknown name at '{place}': Cannot find field.")
            require(isinstance(node.get("type"), str) or node.keys() == {"anyOf"}, f"{place}.type: must be specified")
            require(node.get("type") != "array" or node.get("items"), f"{place}.items: missing field.")
            require(all(isinstance(each, str) and each for each in node.get("enum", ())), f"{place}.enum: not a string")
            require({*node.get("required", ())} <= {*node.get("properties", ())}, f"{place}: property is not defined")

    def new_id(self, prefix):
        return super().new_id("functions.call:")

    def signature(self, turn, index):
        signature = f"{turn.thinking}#{digest(self.account, turn.thinking)}"
        return {} if index else {"extra_content": {"google": {"thought_signature": signature}}}

    def deltas(self, turn):
        return (delta for delta in super().deltas(turn) if "reasoning_content" not in delta)

    def standard_part(self, message, seen):
        for call in message.get("tool_calls", ())[:1]:
            signature = call.get("extra_content", {}).get("google", {}).get("thought_signature")
            require(signature, "Function call is missing a thought_signature in functionCall parts.")
            if signature != "skip_thought_signature_validator":
                thinking, _, check = signature.partition("#")
                require(check == digest(self.account, thinking), "Corrupted thought signature.")
                seen.reasoning.append(thinking)
        return message
