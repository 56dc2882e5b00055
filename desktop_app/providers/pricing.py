"""Prices and context windows, from the table that ships inside genai-prices."""

import contextlib
from functools import cache
from typing import TYPE_CHECKING

from desktop_app.endpoints import COMPATIBLE, PRESETS
from desktop_app.store.records import Usage

if TYPE_CHECKING:
    from genai_prices.data_snapshot import DataSnapshot
    from genai_prices.types import ModelInfo, Provider


def warm() -> None:
    """Load the table, which is slow enough to be done ahead and off the event loop."""
    _table()


def price(
    model: str, base_url: str | None, usage: Usage, kind: str = COMPATIBLE, cache_writes: int = 0
) -> float | None:
    """The cost in USD, or None if the table has no price for the model. `kind` is the model's prefix."""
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


def context_window(model: str, base_url: str | None, kind: str = COMPATIBLE) -> int | None:
    listing = _listing(model, base_url, kind)
    return listing[1].context_window if listing else None


def _table() -> "DataSnapshot":
    from genai_prices.data_snapshot import get_snapshot

    return get_snapshot()


@cache
def _listing(model: str, base_url: str | None, kind: str) -> "tuple[Provider, ModelInfo] | None":
    preset = PRESETS.get(kind)
    if preset is None or preset.local:
        return None
    for address in filter(None, [base_url, preset.address]):  # behind a gateway, the provider's own price holds
        with contextlib.suppress(LookupError):
            return _table().find_provider_model(model, None, None, address)
    # "deepseek-r1:8b" is a local build, with neither the price nor the window of the hosted model that it resembles.
    if kind == COMPATIBLE and (":" not in model or model.startswith("ft:")):
        with contextlib.suppress(LookupError):
            return _table().find_provider_model(model, None, None, None)
    return None
