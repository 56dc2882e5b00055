"""Any Chat Completions server."""

import re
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
        r"reasoning\w*\W? is (not |un)supported|(corrupted|invalid) thought.signature|thought.signature is not valid"
        r"|invalid \W?signature\W? in"
    )

    def __init__(self, base_url: str, key: str | None, provider: str = COMPATIBLE) -> None:
        super().__init__(base_url, key)
        self.provider = _BY_HOST.get(self._host, provider) if provider == COMPATIBLE else provider

    def _prepare(self, request: Request, listener: Listener) -> tuple[bytes, CompletionAssembler]:
        return encode_request(request, self.provider), CompletionAssembler(listener)
