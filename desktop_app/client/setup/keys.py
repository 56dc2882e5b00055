"""Storing a provider's key where the engine will look for it."""

from desktop_app.providers.keys import NoKeyringError, store_key, variables_for

__all__ = ["NoKeyringError", "store_key", "variables_for"]
