"""A model's name as a person types it, and as it is stored."""

from desktop_app.settings import PROVIDERS

_PREFIX = "compatible:"


def full_model_name(typed: str) -> str | None:
    typed = typed.strip()
    provider, colon, _ = typed.partition(":")
    return typed if colon and provider in PROVIDERS else _PREFIX + typed if typed else None


def short_model_name(model: str | None) -> str:
    return (model or "").removeprefix(_PREFIX)
