"""A model's name as a person types it, and as it is stored."""

from desktop_app.config.endpoints import COMPATIBLE, PRESETS, provider_of
from desktop_app.config.settings import PROVIDERS


def full_model_name(typed: str, beside: str | None = None) -> str | None:
    """Add a provider to a name that has none: that of the model `beside`, if it has a server."""
    typed = typed.strip()
    if not typed:
        return None
    provider, colon, _ = typed.partition(":")
    if colon and provider in PROVIDERS:
        return typed
    return f"{provider_of(beside) if provider_of(beside) in PRESETS else COMPATIBLE}:{typed}"


def short_model_name(model: str | None) -> str:
    return (model or "").removeprefix(f"{COMPATIBLE}:")
