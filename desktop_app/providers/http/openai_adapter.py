"""The base of the two adapters that go through the OpenAI SDK."""

from typing import Any

import openai

from desktop_app.providers.http import network
from desktop_app.providers.http.adapter import Adapter


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        return dict(network.HEADERS)


class OpenAIAdapter(Adapter):
    sdk = openai

    def _open_client(self, **options: Any) -> Any:
        return _Client(**options)
