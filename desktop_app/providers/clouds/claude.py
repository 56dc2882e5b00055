"""Claude on Amazon Bedrock and on Google Vertex AI."""

import json
import os
import re
from collections.abc import AsyncGenerator
from typing import Any

import anthropic
import httpx2
from anthropic._cloud_clients.bedrock._stream_decoder import to_sse_response

from desktop_app.config.endpoints import PRESETS, bedrock_address
from desktop_app.providers.clouds.cloud import CloudAdapter
from desktop_app.providers.http import network
from desktop_app.providers.messages.provider import MessagesProvider

_AWS_REGION = re.compile(r"bedrock-runtime(?:-fips)?\.([a-z0-9-]+)\.")
_GOOGLE_REGION = re.compile(r"(?:([a-z0-9-]+)-)?aiplatform\.(?:(us|eu)\.rep\.)?googleapis\.com")
_GOOGLE_SCOPE = "https://www.googleapis.com/auth/cloud-platform"


class _BedrockClient(anthropic.AsyncAnthropicBedrock):
    @property
    def default_headers(self) -> dict[str, str | anthropic.Omit]:
        return dict(network.HEADERS)


class _VertexClient(anthropic.AsyncAnthropicVertex):
    @property
    def default_headers(self) -> dict[str, str | anthropic.Omit]:
        return dict(network.HEADERS)


class _ClaudeProvider(CloudAdapter, MessagesProvider):
    other_models: re.Pattern[str]

    async def _post(self, content: bytes, idle_timeout: float) -> httpx2.Response:
        body = json.loads(content)  # the client moves its model into the path
        if self.other_models.match(body["model"]):
            preset = PRESETS[self.name]
            raise self.lacks(f"Retinue runs only Claude models on {preset.title}, such as {preset.example}.")
        return await self._send("post", self.path, idle_timeout, body=body, stream=True)

    def _authorization(self) -> dict[str, object]:
        return {}  # the client adds it


class BedrockProvider(_ClaudeProvider):
    name = "bedrock"
    other_models = re.compile(r"(\w+\.)?(amazon|meta|mistral|cohere|ai21|deepseek|openai|qwen|google)\.")
    _region = ""
    _credentials: Any = None

    def _sign_in(self) -> None:
        import boto3

        session = self._chain or boto3.Session()
        self._chain = session
        named = _AWS_REGION.search(self._host)
        self._region = named[1] if named else os.environ.get("AWS_REGION") or session.region_name
        if not self._region:
            raise self.lacks("Amazon Bedrock needs a region: set AWS_REGION, or give your AWS profile one.")
        if not self._base_url:
            self._point_at(bedrock_address(self._region))
        if self._given_token is None:
            found = session.get_credentials()
            if found is None:
                raise LookupError("no variable, profile or role gives any")
            self._credentials = found.get_frozen_credentials()
            self._errors.hide(self._credentials.token)  # an error about a signature quotes it

    def _is_network_error(self, error: Exception) -> bool:
        from botocore import exceptions

        return isinstance(error, exceptions.ConnectionError)

    def _open_client(self, **options: Any) -> Any:
        client = _BedrockClient(**options, aws_region=self._region, open_telemetry=False)
        client._custom_headers = {}
        client.api_key = self._given_token
        return client

    def _sdk(self) -> Any:
        client = super()._sdk()
        # Left to itself, the client would keep the first credentials that it found for as long as the engine lives.
        if self._credentials is not None:
            client.aws_access_key = self._credentials.access_key
            client.aws_secret_key = self._credentials.secret_key
            client.aws_session_token = self._credentials.token
        return client

    async def _body_of(self, response: httpx2.Response) -> AsyncGenerator[bytes]:
        from botocore.eventstream import ParserError

        is_framed = "eventstream" in response.headers.get("content-type", "")
        try:
            async for data in super()._body_of(to_sse_response(response) if is_framed else response):
                yield data
        except ParserError:
            raise ConnectionError from None


class VertexProvider(_ClaudeProvider):
    name = "vertex"
    other_models = re.compile(r"gemini|gemma|\w+/")
    _project: str | None = None
    _token: str | None = None

    def _sign_in(self) -> None:
        project = os.environ.get("ANTHROPIC_VERTEX_PROJECT_ID") or os.environ.get("GOOGLE_CLOUD_PROJECT")
        token = self._given_token
        if token is None:
            import google.auth
            from google.auth.transport.requests import Request

            self._chain = self._chain or google.auth.default(scopes=[_GOOGLE_SCOPE])
            credentials, its_project = self._chain
            if not credentials.valid:
                credentials.refresh(Request())
            project = project or its_project or credentials.quota_project_id
            token = credentials.token
            self._errors.hide(token)
        if not project:
            raise self.lacks("Google Vertex AI needs a project: set GOOGLE_CLOUD_PROJECT.")
        self._project = project
        self._token = token

    def _is_network_error(self, error: Exception) -> bool:
        from google.auth import exceptions

        return isinstance(error, exceptions.TransportError)

    def _open_client(self, **options: Any) -> Any:
        del options["api_key"]
        named = _GOOGLE_REGION.match(self._host)
        region = (named[1] or named[2] if named else os.environ.get("CLOUD_ML_REGION")) or "global"
        client = _VertexClient(**options, region=region, open_telemetry=False)
        client._custom_headers = {}
        return client

    def _sdk(self) -> Any:
        client = super()._sdk()
        client.project_id = self._project
        client.access_token = self._token
        return client
