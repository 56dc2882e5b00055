"""Any Chat Completions server."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from desktop_app.config.endpoints import COMPATIBLE, PRESETS, Wire
from desktop_app.providers.chat.reply import CompletionAssembler
from desktop_app.providers.chat.request import encode_request
from desktop_app.providers.http.openai_adapter import OpenAIAdapter
from desktop_app.providers.protocol import Listener, Request

_BY_HOST = {urlsplit(preset.address or "").netloc: name for name, preset in PRESETS.items() if not preset.local}


class ChatProvider(OpenAIAdapter):
    wire = Wire.CHAT
    path = "/chat/completions"
    unwanted_reasoning = re.compile(
        r"reasoning(?!_effort)\w*\W? is (not |un)supported|(corrupted|invalid) thought.signature"
        r"|thought.signature is not valid|invalid \W?signature\W? in"
    )

    def __init__(
        self, base_url: str, key: str | None, provider: str = COMPATIBLE, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(base_url, key, headers)
        self.provider = _BY_HOST.get(self._host, provider) if provider == COMPATIBLE else provider
        self._limit_fields: dict[str, str] = {}  # by model

    def _prepare(self, request: Request, listener: Listener) -> tuple[bytes, CompletionAssembler]:
        # The older name is the one that every server knows, but OpenAI's reasoning models refuse it.
        limit_field = self._limit_fields.get(request.model, "max_tokens")
        return encode_request(request, self.provider, limit_field), CompletionAssembler(listener)

    def _note_refusal(self, model: str, refusal: str) -> None:
        if re.search(r"use \W?max_completion_tokens", refusal):
            self._limit_fields[model] = "max_completion_tokens"
