"""OpenAI's models on Azure, through its v1 API. A model's name is that of its deployment."""

import logging
import os
from typing import Any

import openai

from desktop_app.providers.clouds.cloud import CloudAdapter
from desktop_app.providers.http import network
from desktop_app.providers.responses.provider import ResponsesProvider

_SCOPE = "https://cognitiveservices.azure.com/.default"
logging.getLogger("azure.identity").addHandler(logging.NullHandler())  # or it prints what our error already says


class _Client(openai.AsyncAzureOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        return dict(network.HEADERS)


class AzureProvider(CloudAdapter, ResponsesProvider):
    name = "azure"
    _token = ""

    def _sign_in(self) -> None:
        self._token = self._given_token or os.environ.get("AZURE_OPENAI_AD_TOKEN") or self._token_from_chain()
        self._errors.hide(self._token)

    def _token_from_chain(self) -> str:
        from azure.identity import DefaultAzureCredential, get_bearer_token_provider

        self._chain = self._chain or get_bearer_token_provider(DefaultAzureCredential(), _SCOPE)
        return str(self._chain())

    def _open_client(self, **options: Any) -> Any:
        if self._given_token:
            options["api_key"] = self._given_token
        else:
            options |= {"api_key": None, "azure_ad_token_provider": lambda: self._token}
        return _Client(**options, api_version="v1")

    def _authorization(self) -> dict[str, object]:
        """Leave it to the client, but send no key beside a token that the setting `headers` gives."""
        return {"api-key": openai.omit} if "authorization" in map(str.lower, self._headers) else {}
