"""Finds the adapter for a model's prefix. Adapters load their SDKs, which is slow, so they are imported on use."""

from desktop_app.errors import RetinueError
from desktop_app.providers.protocol import Provider


def open_provider(prefix: str, base_url: str | None, key: str | None) -> Provider:
    if prefix == "demo":
        from desktop_app.providers.demo import DemoProvider

        return DemoProvider()
    if base_url is None:
        raise RetinueError(f"A {prefix}: model needs base_url, the address of its server.")
    from desktop_app.providers.compatible import CompatibleProvider

    return CompatibleProvider(base_url, key)
