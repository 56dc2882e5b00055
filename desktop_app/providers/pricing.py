"""Prices and context windows: from the table that ships inside genai-prices, from a person, or assumed."""

import contextlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from desktop_app.config.endpoints import COMPATIBLE, PRESETS, Route, is_local
from desktop_app.config.prices import Price
from desktop_app.domain.agents import Usage
from desktop_app.store.runs.unpriced import Tally

if TYPE_CHECKING:
    from genai_prices.data_snapshot import DataSnapshot
    from genai_prices.types import ModelInfo, Provider

ASSUMED: Price = {"input": 30, "output": 150, "cache_read": 3}  # above all but a few models in the table
ASSUMED_IN_WORDS = f"${ASSUMED['input']:g} for a million tokens in and ${ASSUMED['output']:g} out"
_CLOUDS = {"bedrock": "aws", "vertex": "google", "azure": "azure"}  # as the table names them
_CACHE_WRITE_FACTOR = 1.25  # the usual one, among the providers that count cache writes


def warm() -> None:
    """Load the table, which is slow enough to be done ahead and off the event loop."""
    _table()


def price(
    model: str, base_url: str | None, usage: Usage, kind: str = COMPATIBLE, cache_writes: int = 0
) -> float | None:
    """Work out the cost in USD, or return None if the table has no price. `kind` is the model's prefix."""
    listing = _listing(model, base_url, kind)
    if listing is None:
        return None
    import genai_prices

    provider, info = listing
    reads = min(usage.cached_tokens, usage.input_tokens)
    tokens = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        cache_read_tokens=reads,
        cache_write_tokens=min(cache_writes, usage.input_tokens - reads),
        output_tokens=usage.output_tokens,
    )
    # The table gives zero for a model that it lists without prices, free or not.
    return float(info.calc_price(tokens, provider).total_price) or None


def given_cost(prices: Mapping[str, Price] | None, model: str, usage: Usage, cache_writes: int = 0) -> float | None:
    """Work out a cost by the setting `prices`, which may name the model without its provider."""
    given = (prices or {}).get(model) or (prices or {}).get(model.partition(":")[2])
    return _cost_at(given, usage, cache_writes) if given else None


def assumed_cost(tallies: Iterable[Tally]) -> float:
    return sum(_cost_at(ASSUMED, tally.usage, tally.cache_writes) for tally in tallies)


def is_hosted(route: Route) -> bool:
    """Tell whether somebody may charge for requests. A hosted provider at a local address is behind a gateway."""
    preset = PRESETS.get(route.provider)
    if preset is None:
        return route.provider == "acp"
    if preset.local or route.provider == COMPATIBLE:
        return not is_local(urlsplit(route.address).hostname or "")
    return True


def context_window(model: str, base_url: str | None, kind: str = COMPATIBLE) -> int | None:
    listing = _listing(model, base_url, kind)
    return listing[1].context_window if listing else None


def _cost_at(rates: Price, usage: Usage, cache_writes: int) -> float:
    reads = min(usage.cached_tokens, usage.input_tokens)
    writes = min(cache_writes, usage.input_tokens - reads)
    return (
        (usage.input_tokens - reads - writes) * rates["input"]
        + reads * rates.get("cache_read", rates["input"])
        + writes * rates.get("cache_write", _CACHE_WRITE_FACTOR * rates["input"])
        + usage.output_tokens * rates["output"]
    ) / 10**6


def _table() -> "DataSnapshot":
    from genai_prices.data_snapshot import get_snapshot

    return get_snapshot()


@cache
def _listing(model: str, base_url: str | None, kind: str) -> "tuple[Provider, ModelInfo] | None":
    preset = PRESETS.get(kind)
    if preset is None or preset.local:
        return None
    if kind in _CLOUDS:
        with contextlib.suppress(LookupError):
            return _table().find_provider_model(model, None, _CLOUDS[kind], None)
        return None
    for address in filter(None, [base_url, preset.address]):  # behind a gateway, the provider's own price holds
        with contextlib.suppress(LookupError):
            return _table().find_provider_model(model, None, None, address)
    # "deepseek-r1:8b" is a local build, with neither the price nor the window of the hosted model that it resembles.
    if kind == COMPATIBLE and (":" not in model or model.startswith("ft:")):
        with contextlib.suppress(LookupError):
            return _table().find_provider_model(model, None, None, None)
    return None
