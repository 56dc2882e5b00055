"""Token counts, from whichever fields a server reports them in."""

from desktop_app.providers.http.reply import Counts
from desktop_app.providers.http.values import Json, amount, count, mapping, overlay


class UsageReader:
    def __init__(self) -> None:
        self._usage: Json = {}
        self._timings: Json = {}

    def add(self, payload: Json, choice: Json) -> None:
        """Counts are running totals, so a later one replaces an earlier."""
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
