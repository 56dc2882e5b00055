"""OpenAI's Responses API, for a client that has it store nothing."""

import json

from openai.types import responses as types
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from openai.types.responses.response_input_item_param import FunctionCallOutput

from tests.support.strict import server
from tests.support.strict.server import NAME, StrictServer, check_schema, conform, digest, halves, require

_REASONS = {"length": "max_output_tokens", "refused": "content_filter"}


class ResponsesServer(StrictServer):
    provider, model, path, key_variable = "openai", "gpt-5.6-sol", "/v1/responses", "OPENAI_API_KEY"
    troubles = server.OPENAI_TROUBLES
    error = staticmethod(server.openai_error)
    reasons = True
    verified = True

    def __init__(self, port=0):
        super().__init__(port)
        self._follows = {}  # for a reasoning item's ID, that of the item after it
        self._thoughts = {}  # by their items' IDs

    def error_event(self, code, message):
        return {
            "type": "response.failed",
            "response": {"status": "failed", "error": {"code": code, "message": message}},
        }

    def overflow(self, tokens):
        return "Your input exceeds the context window of this model. Please adjust your input and try again."

    def read(self, seen):
        body, awaited, was_reply = seen.body, [], False
        self._check_options(body)
        for tool in body.get("tools", ()):
            conform(tool, types.FunctionToolParam)
            check_schema(tool["parameters"])
            server.check_arrays(tool["name"], tool["parameters"])
            seen.tools.append(tool["name"])
        ids = [None, *(item.get("id") for item in body["input"]), None]
        for before, item, after in zip(ids, body["input"], ids[2:], strict=False):
            needed = next((thought for thought, led_to in self._follows.items() if led_to == item.get("id")), before)
            require(before == needed, f"Item '{item.get('id')}' was provided without its required 'reasoning' item.")
            self._read_item(item, after, awaited, seen)
            is_reply = item["type"] != "function_call_output" and item.get("role") != "user"
            seen.turn, was_reply = seen.turn + (is_reply and not was_reply), is_reply
        require(not awaited, f"No tool output found for function call {awaited}.")
        return [body.get("tools"), body.get("instructions"), *body["input"]]

    def _check_options(self, body):
        conform(body, ResponseCreateParamsStreaming)
        require(body["model"] == self.model, "The model does not exist.", 404, "model_not_found")
        require(body.get("store") is False, "This organization has Zero Data Retention, so store must be false.")
        require(len(body.get("prompt_cache_key", "")) <= 64, "Invalid 'prompt_cache_key': string too long.")
        require(self.reasons or "include" not in body, "Encrypted content is not supported with this model.")
        if "summary" in body.get("reasoning", {}):
            require(self.reasons, "Unsupported parameter: 'reasoning.summary' is not supported with this model.")
            require(self.verified, "Your organization must be verified to generate reasoning summaries.")

    def _read_item(self, item, after, awaited, seen):
        match item["type"]:
            case "reasoning":
                conform(item, types.ResponseReasoningItemParam)
                require(item.get("encrypted_content"), f"Item with id '{item['id']}' not found.", 404)
                readable = item["encrypted_content"] == digest(self.account, item["id"])
                require(readable, f"The encrypted content for item {item['id']} could not be verified.")
                followed = after and after == self._follows[item["id"]]
                require(followed, f"Item '{item['id']}' was provided without its required following item.")
                seen.reasoning.append(self._thoughts[item["id"]])
            case "function_call":
                conform(item, types.ResponseFunctionToolCallParam)
                require(item.get("id", "fc").startswith("fc"), "Expected an ID that begins with 'fc'.")
                require(len(item["call_id"]) <= 64 and item["call_id"] not in seen.call_ids, "Invalid call_id.")
                require(NAME.fullmatch(item["name"]), "Invalid 'name': string does not match pattern.")
                awaited.append(item["call_id"])
                seen.call_ids.append(item["call_id"])
            case "function_call_output":
                conform(item, FunctionCallOutput)
                require(item["call_id"] in awaited, "No tool call found for function call output.")
                awaited.remove(item["call_id"])
                seen.results.append(self._text_in(item["output"], seen))
            case _ if "id" in item:
                conform(item, types.ResponseOutputMessageParam)
                seen.replies += (part["text"] for part in item["content"])
            case _:
                conform(item, types.EasyInputMessageParam)
                (seen.said if item["role"] == "user" else seen.replies).append(self._text_in(item["content"], seen))

    def _text_in(self, content, seen):
        text, *images = [{"type": "input_text", "text": content}] if isinstance(content, str) else content
        conform(text, types.ResponseInputTextParam)
        for image in images:
            conform(image, types.ResponseInputImageParam)
            seen.images.append(image["image_url"].removeprefix("data:image/png;base64,"))
        return text["text"]

    def _items(self, turn, seen):
        """Each finished item, with the kind and the text of its deltas."""
        if turn.thinking and self.reasons:
            shown = turn.thinking if "reasoning" in seen.body else ""
            item = {"type": "reasoning", "id": self.new_id("rs_"), "summary": []}
            item["summary"] += [{"type": "summary_text", "text": shown}] if shown else []
            self._thoughts[item["id"]] = turn.thinking
            if "reasoning.encrypted_content" in seen.body.get("include", ()):
                item["encrypted_content"] = digest(self.account, item["id"])
            yield item, "reasoning_summary_text", shown
        if turn.text:
            content = [{"type": "output_text", "text": turn.text, "annotations": []}]
            item = {"type": "message", "id": self.new_id("msg_"), "role": "assistant", "status": "completed"}
            phase = "commentary" if turn.calls else "final_answer"
            yield item | {"phase": phase, "content": content}, "output_text", turn.text
        for name, arguments in turn.calls:
            item = {"type": "function_call", "id": self.new_id("fc_"), "call_id": self.new_id("call_"), "name": name}
            yield item | {"arguments": json.dumps(arguments)}, "function_call_arguments", json.dumps(arguments)

    def _events(self, turn, seen):
        items = list(self._items(turn, seen))
        output = [item for item, _, _ in items]
        if output and output[0]["type"] == "reasoning":
            self._follows[output[0]["id"]] = output[1]["id"] if output[1:] else "nothing"
        response = {"id": "resp_1", "object": "response", "created_at": 1, "model": self.model, "output": []}
        response |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "error": None}
        yield {"type": "response.created", "response": response | {"status": "in_progress"}}
        for index, (item, kind, text) in enumerate(items):
            begun = item | ({"encrypted_content": "incomplete"} if "encrypted_content" in item else {})
            yield {"type": "response.output_item.added", "output_index": index, "item": begun}
            place = {"item_id": item["id"], "output_index": index, "content_index": 0, "summary_index": 0}
            for piece in filter(None, halves(text)):
                yield {"type": f"response.{kind}.delta", **place, "delta": piece, "logprobs": []}
            yield {"type": "response.output_item.done", "output_index": index, "item": item}
        usage = {"input_tokens": seen.tokens, "output_tokens": 7, "total_tokens": seen.tokens + 7}
        usage["input_tokens_details"] = {"cached_tokens": seen.cache_reads, "cache_write_tokens": seen.cache_writes}
        usage["output_tokens_details"] = {"reasoning_tokens": 3}
        status = "completed" if turn.finish == "done" else "incomplete"
        response |= {"status": status, "output": output, "usage": usage}
        response["incomplete_details"] = (
            None if turn.finish == "done" else {"reason": _REASONS.get(turn.finish, turn.finish)}
        )
        yield {"type": f"response.{status}", "response": response}

    def stream(self, turn, seen):
        return (event | {"sequence_number": number} for number, event in enumerate(self._events(turn, seen)))

    def use_cache(self, seen, units):
        super().use_cache(seen, units)
        seen.cache_writes = seen.tokens - seen.cache_reads

    def events_before_the_end(self, events):
        return len(events) - 1
