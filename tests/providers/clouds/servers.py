"""The strict servers behind each cloud's paths, sign-in and framing."""

import base64
import json
import struct
import zlib
from urllib.parse import unquote

from anthropic._constants import ANTHROPIC_API_VERSION
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

from tests.support.model import document
from tests.support.strict.messages import MessagesServer
from tests.support.strict.responses import ResponsesServer
from tests.support.strict.server import KEY, _StrictConnection


class _Connection(_StrictConnection):
    def do_POST(self):
        self.model.content = self.rfile.read(int(self.headers["content-length"]))
        self._answer(None if self.path == "/token" else json.loads(self.model.content))


class _Cloud:
    def __init__(self):
        super().__init__()
        self._server.RequestHandlerClass = _Connection
        self.address = f"http://127.0.0.1:{self.port}"

    def as_anthropics(self, body, headers):
        assert body.pop("anthropic_version") and "model" not in body
        headers = headers | {"anthropic-version": ANTHROPIC_API_VERSION}
        return MessagesServer.answer(self, self.path, body | {"model": self.model, "stream": True}, headers)


class BedrockServer(_Cloud, MessagesServer):
    provider, model = "bedrock", "global.anthropic.claude-sonnet-5-5"
    secret = "right-secret"

    def answer(self, path, body, headers):
        if body is None:
            return document(404, {"message": "Unknown operation"})
        assert unquote(path) == f"/model/{self.model}/invoke-with-response-stream"
        if headers["authorization"] != f"Bearer {KEY}" and not self._is_signed(path, headers):
            return document(403, {"message": f"The signature does not match: {headers.get('x-amz-security-token')}"})
        answer = self.as_anthropics(body, headers | {"authorization": KEY})
        answer.headers["content-type"] = "application/vnd.amazon.eventstream"
        return answer

    def _is_signed(self, path, headers):
        names = headers["authorization"].partition("SignedHeaders=")[2].partition(",")[0].split(";")
        request = AWSRequest("POST", self.address + path, {name: headers[name] for name in names}, self.content)
        request.context["timestamp"] = headers["x-amz-date"]
        signer = SigV4Auth(Credentials("id", self.secret), "bedrock", "eu-west-1")
        signature = signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)
        return headers["authorization"].endswith(signature)

    def framed(self, event):
        fields = {":message-type": "event", ":event-type": "chunk", ":content-type": "application/json"}
        payload = {"bytes": base64.b64encode(json.dumps(event).encode()).decode()}
        if event["type"] == "error":
            fields = {":message-type": "exception", ":exception-type": "throttlingException"}
            payload = {"message": "Too many tokens, please wait."}
        head = b"".join(
            bytes([len(name)]) + name.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
            for name, value in fields.items()
        )
        rest = head + json.dumps(payload).encode()
        prelude = struct.pack(">II", len(rest) + 16, len(head))
        message = prelude + struct.pack(">I", zlib.crc32(prelude)) + rest
        return message + struct.pack(">I", zlib.crc32(message))


class VertexServer(_Cloud, MessagesServer):
    provider = "vertex"
    tokens_given = 0

    def answer(self, path, body, headers):
        if path == "/token":
            self.tokens_given += 1
            return document(200, {"access_token": KEY, "expires_in": 3600})
        assert (
            path
            == f"/v1/projects/shed/locations/europe-west1/publishers/anthropic/models/{self.model}:streamRawPredict"
        )
        return self.as_anthropics(body, headers)


class AzureServer(_Cloud, ResponsesServer):
    provider, path = "azure", "/openai/v1/responses"

    def answer(self, path, body, headers):
        assert len(headers.keys() & {"api-key", "authorization"}) == 1
        return super().answer(path, body, {"authorization": headers.get("api-key")} | headers)
