"""Token counts, from whichever fields a server reports them in."""

import math

from desktop_app.providers.chat.values import Json, amount, count, mapping, overlay
from desktop_app.store.records import Entry, Usage

_BYTES_PER_TOKEN = 4


class UsageReader:
    def __init__(self) -> None:
        self._usage: Json = {}
        self._timings: Json = {}

    def add(self, payload: Json, choice: Json) -> None:
        """Counts are running totals, so a later one replaces an earlier."""
        for holder in (mapping(payload.get("x_groq")), choice, payload):
            overlay(self._usage, mapping(holder.get("usage")))
        overlay(self._timings, mapping(payload.get("timings")))

    @property
    def reported(self) -> bool:
        """No prompt is empty, so a count of zero is a placeholder."""
        return count(self._usage.get("prompt_tokens")) > 0

    def finish(self, request_bytes: int, reply: Entry) -> Usage:
        output = count(self._usage.get("completion_tokens"))
        if not self.reported:
            return Usage(_estimate(request_bytes), output or _estimate(_size(reply)), cost=self._cost())
        prompt, cached = count(self._usage["prompt_tokens"]), self._cached()
        if cached > prompt:  # this server counts the two apart
            prompt += cached
        # Gemini's thinking is billed as output, but shows only in the total.
        output = max(output, count(self._usage.get("total_tokens")) - prompt)
        return Usage(prompt, output or _estimate(_size(reply)), cached, self._cost())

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


def _size(reply: Entry) -> int:
    texts = (reply.text, reply.reasoning, *(call.name + call.arguments for call in reply.calls))
    return sum(len(text.encode()) for text in texts)


def _estimate(size: int) -> int:
    return math.ceil(size / _BYTES_PER_TOKEN)
