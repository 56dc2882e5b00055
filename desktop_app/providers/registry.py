"""Finds the adapter for a route. Adapters load their SDKs, which is slow, so they are imported on use."""

import importlib
from collections.abc import Mapping

from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import PRESETS, Route, Wire
from desktop_app.providers.protocol import Provider


def load_sdk(provider: str) -> None:
    if provider in PRESETS:
        importlib.import_module("anthropic" if PRESETS[provider].wire == Wire.MESSAGES else "openai")


def open_provider(route: Route, key: str | None, headers: Mapping[str, str] | None = None) -> Provider:
    if route.provider == "demo":
        from desktop_app.providers.demo import DemoProvider

        return DemoProvider()
    if route.provider not in PRESETS:
        raise RetinueError("An outside agent is not a model's server." if route.provider else "No model is set.")
    if route.provider == "azure":
        from desktop_app.providers.clouds.azure import AzureProvider

        return AzureProvider(route.address, key, headers)
    if route.provider in ("bedrock", "vertex"):
        from desktop_app.providers.clouds.claude import BedrockProvider, VertexProvider

        return (BedrockProvider if route.provider == "bedrock" else VertexProvider)(route.address, key, headers)
    match PRESETS[route.provider].wire:
        case Wire.MESSAGES:
            from desktop_app.providers.messages.provider import MessagesProvider

            return MessagesProvider(route.address, key, headers)
        case Wire.RESPONSES:
            from desktop_app.providers.responses.provider import ResponsesProvider

            return ResponsesProvider(route.address, key, headers)
        case Wire.CHAT:
            from desktop_app.providers.chat.provider import ChatProvider

            return ChatProvider(route.address, key, route.provider, headers)
