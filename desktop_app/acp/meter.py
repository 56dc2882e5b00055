"""Adds up what a program reports for one conversation, counting each token once however many ways it is reported."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from desktop_app.acp.events import UsageReport
from desktop_app.domain.agents import Usage

_NONE = Usage()


@dataclass(frozen=True, slots=True)
class Meter:
    by_requests: Usage = _NONE
    by_totals: Usage = _NONE
    by_prompts: Usage = _NONE
    # What the context has grown by since the prompt. At least this was used, and some programs say no more until
    # they answer, which a crash or a cancel prevents.
    growth: int = 0
    cost: float | None = None
    last_total: Usage = _NONE
    last_cost: float = 0
    last_context: int = 0

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Meter":
        usages: dict[str, Any] = {key: Usage(**value) for key, value in stored.items() if isinstance(value, dict)}
        return cls(**{**stored, **usages})

    @property
    def tokens(self) -> Usage:
        exact = max(self.by_requests, self.by_totals, key=_size)
        return exact if _size(exact) else self.by_prompts + Usage(self.growth)

    def after(self, report: UsageReport) -> "Meter":
        """Take in a report. A total that is lower than the last means that the program has begun to count anew."""
        meter = self
        if report.request is not None:
            meter = replace(meter, by_requests=self.by_requests + report.request)
        if report.total is not None:
            earlier = self.last_total if _size(report.total) >= _size(self.last_total) else _NONE
            meter = replace(meter, by_totals=self.by_totals + subtract(report.total, earlier), last_total=report.total)
        if report.cost is not None:
            added = report.cost - self.last_cost if report.cost >= self.last_cost else report.cost
            meter = replace(meter, cost=(self.cost or 0) + added, last_cost=report.cost)
        if report.context is not None:
            grown = max(0, report.context - self.last_context)
            meter = replace(meter, growth=self.growth + grown, last_context=report.context)
        if report.prompt is not None and _size(report.prompt):
            meter = replace(meter, by_prompts=self.by_prompts + report.prompt, growth=0)
        return meter

    def for_next_prompt(self) -> "Meter":
        """Keep the estimate for a prompt that ended with no report."""
        return replace(self, by_prompts=self.by_prompts + Usage(self.growth), growth=0)


def subtract(usage: Usage, earlier: Usage) -> Usage:
    return usage + Usage(-earlier.input_tokens, -earlier.output_tokens, -earlier.cached_tokens)


def _size(usage: Usage) -> int:
    return usage.input_tokens + usage.output_tokens
