"""Anthropic's Messages API."""

import json
import re
import typing

from anthropic import types
from anthropic._constants import ANTHROPIC_API_VERSION
from anthropic.types.message_create_params import MessageCreateParamsStreaming

from tests.support.strict.server import (
    NAME,
    StrictServer,
    check_schema,
    conform,
    digest,
    halves,
    nested,
    require,
    tokens_in,
)

_LOOKBACK = 20  # blocks before a breakpoint in which the cache is searched
_STOPS = {"length": "max_tokens", "refused": "refusal"}
_BLOCKS = {
    "text": types.TextBlockParam,
    "image": types.ImageBlockParam,
    "thinking": types.ThinkingBlockParam,
    "redacted_thinking": types.RedactedThinkingBlockParam,
    "tool_use": types.ToolUseBlockParam,
    "tool_result": types.ToolResultBlockParam,
}
_UNANSWERED = "`tool_use` ids were found without `tool_result` blocks immediately after."


class MessagesServer(StrictServer):
    provider, model, path, key_variable = "anthropic", "claude-sonnet-5-5", "/v1/messages", "ANTHROPIC_API_KEY"
    other_models = ()
    troubles: typing.ClassVar = {
        "rate limit": (429, "rate_limit_error", "This request would exceed your rate limit.", {"retry-after": 0.02}),
        "no credit": (400, None, "Your credit balance is too low to access the Anthropic API.", {}),
        "spending limit": (400, None, "You have reached your specified workspace API usage limits.", {}),
        "tier's cap": (429, "rate_limit_error", "You have reached your API usage limits: a monthly threshold.", {}),
        "billing": (402, "billing_error", "There is an issue with your payment.", {}),
        "overloaded": (529, "overloaded_error", "Overloaded", {}),
    }
    adaptive = True
    most_tokens = 128_000

    def error(self, code, message):
        kind = code if code and code.endswith("_error") else "invalid_request_error"
        return {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_1"}

    error_event = error

    def overflow(self, tokens):
        return f"prompt is too long: {tokens} tokens > {self.window} maximum"

    def read(self, seen):
        body = seen.body
        self._check_options(body, seen.headers)
        self._units, self._breakpoints, awaited = [], [], []
        for tool in body.get("tools", ()):
            conform(tool, types.ToolParam)
            check_schema(tool["input_schema"])
            names = [name for node in nested(tool["input_schema"]) for name in node.get("properties", ())]
            require(
                all(re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", name) for name in names),
                f"tools.{len(seen.tools)}.custom.input_schema.properties: Property keys should match pattern",
            )
            seen.tools.append(tool["name"])
            self._add(tool)
        for block in body.get("system", ()):
            conform(block, types.TextBlockParam)
            self._add(block)
        require(body["messages"][-1]["role"] == "user", "This model does not support assistant message prefill.")
        for message in body["messages"]:
            conform(message, types.UserMessageParam if message["role"] == "user" else types.AssistantMessageParam)
            require(blocks := message["content"], "All messages must have non-empty content.")
            first = [block.get("tool_use_id") for block in blocks[: len(awaited)]]
            require(set(first) == set(awaited), _UNANSWERED)
            require(sum(block["type"] == "tool_result" for block in blocks) == len(awaited), "Unexpected tool_use_id.")
            require("thinking" not in blocks[-1]["type"], "The final block in a message cannot be `thinking`.")
            for block in blocks:
                self._read_block(block, message["role"], seen)
            awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
            seen.turn += message["role"] == "assistant"
        require(len(self._breakpoints) <= 4, "A maximum of 4 blocks with cache_control may be provided.")
        return self._units

    def _check_options(self, body, headers):
        require(headers.get("anthropic-version") == ANTHROPIC_API_VERSION, "anthropic-version: not the SDK's version")
        conform(body, MessageCreateParamsStreaming)
        offered = body["model"] in (self.model, *self.other_models)
        require(offered, f"model: {body['model']}", 404, "not_found_error")
        too_many = f"max_tokens: {body['max_tokens']} > {self.most_tokens}, which is the maximum allowed"
        require(body["max_tokens"] <= self.most_tokens, too_many)
        conform(body.get("output_config", {}), types.OutputConfigParam)
        if "thinking" in body:
            conform(body["thinking"], types.ThinkingConfigAdaptiveParam)
            require(self.adaptive, "adaptive thinking is not supported on this model")

    def _read_block(self, block, role, seen):
        conform(block, _BLOCKS[block["type"]])
        match block["type"]:
            case "text":
                require(block["text"].strip(), "text content blocks must contain non-whitespace text")
                (seen.said if role == "user" else seen.replies).append(block["text"])
            case "image":
                self._read_image(block, seen)
            case "thinking":
                signed = block["signature"] == self._signature(self._units, block["thinking"])
                require(
                    signed, "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
                )
                seen.reasoning.append(block["thinking"])
            case "redacted_thinking":
                require(
                    block["data"] == self._signature(self._units, ""), "Invalid `data` in `redacted_thinking` block"
                )
            case "tool_use":
                require(re.fullmatch(r"[a-zA-Z0-9_-]+", block["id"]), "tool_use.id: String should match pattern")
                require(block["id"] not in seen.call_ids, "`tool_use` ids must be unique")
                require(NAME.fullmatch(block["name"]) and isinstance(block["input"], dict), "tool_use is not valid")
                seen.call_ids.append(block["id"])
            case "tool_result":
                require(block["content"] or not block.get("is_error"), "content cannot be empty if `is_error` is true")
                text, *images = [{"text": block["content"]}] if isinstance(block["content"], str) else block["content"]
                require(not (images and block.get("is_error")), "all content must be type `text` if `is_error` is true")
                seen.results.append(text["text"])
                for image in images:
                    self._read_image(image, seen)
        self._add(block)

    def _read_image(self, block, seen):
        conform(block, types.ImageBlockParam)
        conform(block["source"], types.Base64ImageSourceParam)
        seen.images.append(block["source"]["data"])

    def _add(self, block):
        self._units.append({name: value for name, value in block.items() if name != "cache_control"})
        if "cache_control" in block:
            conform(block["cache_control"], types.CacheControlEphemeralParam)
            self._breakpoints.append(len(self._units))

    def _signature(self, before, thinking):
        """It binds a block to its account, and to all that came before it."""
        return digest(self.account, [json.dumps(unit, sort_keys=True) for unit in before], thinking)

    def use_cache(self, seen, units):
        """Only where a breakpoint asks for it."""
        near = (end for mark in self._breakpoints for end in range(max(1, mark - _LOOKBACK + 1), mark + 1))
        hit = max((end for end in near if digest(units[:end]) in self._cached), default=0)
        seen.cache_reads = tokens_in(units[:hit])
        seen.cache_writes = tokens_in(units[hit : max(self._breakpoints, default=0)])
        self._cached.update(digest(units[:mark]) for mark in self._breakpoints)

    def _blocks(self, turn, seen):
        """Each block's start with its deltas. A redacted block follows the text, so that order matters."""
        before, thinks = list(self._units), turn.thinking and "thinking" in seen.body
        if thinks:
            signature = self._signature(before, turn.thinking)
            deltas = [{"type": "thinking_delta", "thinking": piece} for piece in halves(turn.thinking)]
            start = {"type": "thinking", "thinking": "", "signature": ""}
            yield start, [*deltas, {"type": "signature_delta", "signature": signature}]
            before.append({"type": "thinking", "thinking": turn.thinking, "signature": signature})
        if turn.text:
            yield {"type": "text", "text": ""}, [{"type": "text_delta", "text": piece} for piece in halves(turn.text)]
            before.append({"type": "text", "text": turn.text})
        if thinks and turn.calls:
            yield {"type": "redacted_thinking", "data": self._signature(before, "")}, []
        for name, arguments in turn.calls:
            pieces = halves(json.dumps(arguments)) if arguments else [""]
            start = {"type": "tool_use", "id": self.new_id("toolu_"), "name": name, "input": {}}
            yield start, [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]

    def stream(self, turn, seen):
        usage = {
            "input_tokens": seen.tokens - seen.cache_reads - seen.cache_writes,
            "cache_read_input_tokens": seen.cache_reads,
            "cache_creation_input_tokens": seen.cache_writes,
            "output_tokens": 1,
        }
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": self.model, "content": []}
        yield {"type": "message_start", "message": message | {"usage": usage}}
        yield {"type": "ping"}
        for index, (start, deltas) in enumerate(self._blocks(turn, seen)):
            yield {"type": "content_block_start", "index": index, "content_block": start}
            yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": index}
        stop = _STOPS.get(turn.finish, turn.finish)
        if stop == "done":
            stop = "tool_use" if turn.calls else "end_turn"
        yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 7}}
        yield {"type": "message_stop"}

    def events_before_the_end(self, events):
        return len(events) - 2
