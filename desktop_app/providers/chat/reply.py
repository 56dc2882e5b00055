"""Assembles one reply from a stream's chunks or from a whole completion."""

from desktop_app.domain.messages import Finish
from desktop_app.providers.chat.native import NativeFields, reasoning_in
from desktop_app.providers.http.reply import WINDOW_FULL, Assembler, Counts
from desktop_app.providers.http.values import Json, amount, count, mapping, mappings, overlay, string
from desktop_app.providers.protocol import Listener

_FINISHED = ("stop", "tool_calls", "function_call", "tool_call", "tool_use", "end_turn", "stop_sequence", "eos")
_FINISHES = {
    **dict.fromkeys((*_FINISHED, "eos_token", "complete", "completed"), Finish.DONE),
    "length": Finish.LENGTH,
    "max_tokens": Finish.LENGTH,
    "content_filter": Finish.REFUSED,
    "refusal": Finish.REFUSED,
    "safety": Finish.REFUSED,
}
_OVERFLOWS = ("model_length", "model_context_window_exceeded")
_FAILED_FINISHES = ("error", "abort", "insufficient_system_resource", "malformed_function_call")


class CompletionAssembler(Assembler):
    done_is_enough = True

    def __init__(self, listener: Listener) -> None:
        super().__init__(listener)
        self._native = NativeFields()
        self._usage = UsageReader()

    @property
    def size(self) -> int:
        return max(super().size, self._native.size)  # the blocks repeat the reasoning

    def error_in(self, payload: Json) -> object:
        if payload.get("error") or payload.get("object") == "error":
            return payload
        choice = _choice(payload)
        if choice.get("error"):
            return choice
        reason = _finish_reason(choice)
        if reason in _OVERFLOWS:
            return WINDOW_FULL
        return f"the reply ended with the reason {reason!r}" if reason.endswith(_FAILED_FINISHES) else None

    def is_whole_reply(self, payload: Json) -> bool:
        return payload.get("choices") is not None

    def add(self, payload: Json) -> bool:
        choice = _choice(payload)
        self._usage.add(payload, choice)
        if "delta" in choice:
            moved = self._add_delta(mapping(choice["delta"]))
        else:
            moved = self._add_delta(_numbered(mapping(choice.get("message"))))
        if reason := _finish_reason(choice):
            moved |= not self.finished
            self._stop(reason, _FINISHES)
        return moved

    def note_missing_reason(self) -> None:
        """A gateway may close a broken stream with "[DONE]". Calls or token counts show that a reply got to its end."""
        if self._calls.is_empty and not self._usage.finish().output:
            super().note_missing_reason()

    def _conclude(self) -> tuple[Json, Counts]:
        return self._native.finish(), self._usage.finish()

    def _add_delta(self, delta: Json) -> bool:
        text = _text_of(delta.get("content"))
        if text and len(delta) == 1 and isinstance(delta["content"], str):  # as most of a stream is
            return self._emit(text)
        thoughts = (_text_of(part.get("thinking")) for part in mappings(delta.get("content")))
        reasoning = reasoning_in(delta) or "".join(thoughts)
        if refusal := string(delta.get("refusal")):
            text += refusal
            self._finish = Finish.REFUSED
        moved = self._native.add(delta)
        for fragment in mappings(delta.get("tool_calls")):
            moved |= self._calls.add(fragment)
        return self._emit(text, reasoning) or moved


def _choice(payload: Json) -> Json:
    choices = mappings(payload.get("choices"))
    return choices[0] if choices else {}


def _finish_reason(choice: Json) -> str:
    return string(choice.get("finish_reason")).lower()


def _text_of(content: object) -> str:
    return string(content) or "".join(string(part.get("text")) for part in mappings(content))


def _numbered(message: Json) -> Json:
    """Turn a whole message into one delta, with an index for each call so that none are joined."""
    calls = [{**call, "index": index} for index, call in enumerate(mappings(message.get("tool_calls")))]
    return {**message, "tool_calls": calls}


class UsageReader:
    """Collects token counts from whichever fields a server reports them in."""

    def __init__(self) -> None:
        self._usage: Json = {}
        self._timings: Json = {}

    def add(self, payload: Json, choice: Json) -> None:
        """Take a payload's counts. They are running totals, so a later one replaces an earlier."""
        for holder in (mapping(payload.get("x_groq")), choice, payload):
            if "usage" in holder:
                overlay(self._usage, mapping(holder["usage"]))
        if "timings" in payload:
            overlay(self._timings, mapping(payload["timings"]))

    def finish(self) -> Counts:
        prompt = count(self._usage.get("prompt_tokens"))
        output = count(self._usage.get("completion_tokens"))
        if not prompt:
            return Counts(0, output, cost=self._cost())
        cached = self._cached()
        if cached > prompt:  # this server counts the two apart
            prompt += cached
        # Gemini's thinking is billed as output, but shows only in the total.
        output = max(output, count(self._usage.get("total_tokens")) - prompt)
        return Counts(prompt, output, cached, self._written(), self._cost())

    def _written(self) -> int:
        details = mapping(self._usage.get("prompt_tokens_details"))
        return count(details.get("cache_write_tokens")) or count(self._usage.get("cache_creation_input_tokens"))

    def _cached(self) -> int:
        return (
            count(mapping(self._usage.get("prompt_tokens_details")).get("cached_tokens"))
            or count(self._usage.get("prompt_cache_hit_tokens"))  # DeepSeek
            or count(self._usage.get("cache_read_input_tokens"))  # gateways to Anthropic
            or count(self._usage.get("cached_tokens"))
            or count(self._timings.get("cache_n"))  # llama.cpp
        )

    def _cost(self) -> float | None:
        cost = amount(self._usage.get("cost"))
        if cost is not None and self._usage.get("is_byok"):  # OpenRouter's own figure is then only its fee
            cost += amount(mapping(self._usage.get("cost_details")).get("upstream_inference_cost")) or 0
        return cost
