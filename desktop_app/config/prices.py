"""Reads and writes the prices that a person gives for models."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from desktop_app.config.parsing import unquoted

FORM = "MODEL=INPUT/OUTPUT"
_Dollars = Annotated[float, Field(ge=0, le=10**6, allow_inf_nan=False)]
_NUMBER = re.compile(r"\$?\s*(\d+(?:[.,]\d+)?|\.\d+)\s*\$?")
_BETWEEN_MODELS = re.compile(r"[;\n]|,(?=[^,=]*=|\s*$)")  # any other comma is a decimal one
_Rate = Literal["input", "output", "cache_read", "cache_write"]
_RATES = get_args(_Rate)
Price = dict[_Rate, _Dollars]  # for a million tokens; the cache's rates may be missing


def as_prices(value: object) -> object:
    """Read `MODEL=INPUT/OUTPUT`, with commas between models, or JSON. A table is left as it is."""
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("{"):
        return json.loads(value)
    items = [item.rpartition("=") for item in _BETWEEN_MODELS.split(unquoted(value)) if item.strip()]
    if not all(model.strip() for model, _, _ in items):
        raise ValueError(f"it should be {FORM}, in US dollars for a million tokens, such as openai:my-model=2.50/10")
    return {unquoted(model): rates for model, _, rates in items}


def as_price(value: object) -> object:
    """Read `INPUT/OUTPUT`, perhaps with `/CACHE_READ/CACHE_WRITE` after it. A table is left as it is."""
    if isinstance(value, Mapping):
        if any(isinstance(part, Mapping) for part in value.values()):
            raise ValueError("a model's name that has a dot should be in quotes")
        if not {"input", "output"} <= value.keys():
            raise ValueError("it should have both input and output")
        return value
    numbers = [_NUMBER.fullmatch(part.strip()) for part in str(value).split("/")]
    rates = [number[1].replace(",", ".") for number in numbers if number]
    if len(rates) != len(numbers) or not 2 <= len(rates) <= len(_RATES):
        raise ValueError("it should be INPUT/OUTPUT, in US dollars for a million tokens, such as 2.50/10")
    return dict(zip(_RATES, rates, strict=False))


def written(prices: Mapping[str, Price]) -> str:
    """Format prices as text that `as_prices` reads back."""
    if any("cache_write" in price and "cache_read" not in price for price in prices.values()):
        return json.dumps(prices)
    return ", ".join(
        f"{model}=" + "/".join(f"{price[rate]:f}".rstrip("0").rstrip(".") for rate in _RATES if rate in price)
        for model, price in prices.items()
    )
