"""Anthropic, and any other server of its Messages API."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

import anthropic

from desktop_app.config.endpoints import Wire
from desktop_app.providers.http import network
from desktop_app.providers.http.adapter import Adapter
from desktop_app.providers.messages.reply import MessageAssembler
from desktop_app.providers.messages.request import Options, encode_request
from desktop_app.providers.protocol import Listener, Request

API_VERSION = "2026-10-21"  # the one that the bodies here are written for, whatever a later SDK sends
_FALLBACK_MAX_TOKENS = 8192
_MAX_TOKENS_LIMIT = re.compile(r"(?:max_tokens: \d+ >|maximum tokens .{0,40}model limit of) ([1-9]\d*)")
_NO_THINKING = re.compile(r"adaptive|thinking\.(type|display)|thinking\W* is not supported|not support thinking")


class _Client(anthropic.AsyncAnthropic):
    @property
    def default_headers(self) -> dict[str, str | anthropic.Omit]:
        return {**network.HEADERS, "anthropic-version": API_VERSION}


class MessagesProvider(Adapter):
    wire = Wire.MESSAGES
    path = "/v1/messages"
    models_path = "/v1/models?limit=1000"
    sdk = anthropic
    unwanted_reasoning = re.compile(r"invalid \W?(signature|data)\W? in|thinking\W? blocks .{0,60}cannot be modified")

    def __init__(self, base_url: str, key: str | None, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(base_url, key, headers)
        self._accepted: dict[str, Options] = {}

    def _open_client(self, **options: Any) -> Any:
        client = _Client(**options, open_telemetry=False)
        client._custom_headers = {}  # this SDK adds those of its variable after the default ones
        return client

    def _prepare(self, request: Request, listener: Listener) -> tuple[bytes, MessageAssembler]:
        content, prefix = encode_request(request, self._accepted.get(request.model, Options()))
        return content, MessageAssembler(listener, prefix)

    def _note_refusal(self, model: str, refusal: str) -> None:
        options = self._accepted.get(model, Options())
        if _NO_THINKING.search(refusal):
            self._accepted[model] = dataclasses.replace(options, thinks=False)
        elif (named := _MAX_TOKENS_LIMIT.search(refusal)) or "max_tokens" in refusal:
            most = int(named[1]) if named else _FALLBACK_MAX_TOKENS
            self._accepted[model] = dataclasses.replace(options, max_tokens=min(most, options.max_tokens))
