"""Reads a server's JSON, where any field may be missing, null or of another type."""

import math
from typing import Any

Json = dict[str, Any]


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def amount(value: object) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < math.inf else None


def count(value: object) -> int:
    return int(amount(value) or 0)


def overlay(target: Json, fields: Json) -> None:
    """Merge at every depth. A null or an empty value never replaces what is there."""
    for name, value in fields.items():
        if isinstance(value, dict) and isinstance(target.get(name), dict):
            overlay(target[name], value)
        elif value or (value is not None and name not in target):
            target[name] = value
