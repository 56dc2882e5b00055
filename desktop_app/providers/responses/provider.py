"""OpenAI, and any other server of its Responses API."""

import re
from collections import defaultdict
from collections.abc import Mapping

from desktop_app.config.endpoints import Wire
from desktop_app.providers.http.openai_adapter import OpenAIAdapter
from desktop_app.providers.protocol import Listener, Request
from desktop_app.providers.responses.reply import ResponseAssembler
from desktop_app.providers.responses.request import encode_request

_REFUSALS = {
    "reasoning": re.compile(r"reasoning[. ]summar|parameter: \W?reasoning(?!\.effort)"),
    "include": re.compile(r"encrypted content is not supported"),
}


class ResponsesProvider(OpenAIAdapter):
    wire = Wire.RESPONSES
    path = "/responses"
    unwanted_reasoning = re.compile(
        r"encrypted content .{0,120}could not be|provided without its required|item with id .{0,120}not found"
    )

    def __init__(self, base_url: str, key: str | None, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(base_url, key, headers)
        self._refused: defaultdict[str, set[str]] = defaultdict(set)

    def _prepare(self, request: Request, listener: Listener) -> tuple[bytes, ResponseAssembler]:
        return encode_request(request, self._refused[request.model]), ResponseAssembler(listener)

    def _note_refusal(self, model: str, refusal: str) -> None:
        self._refused[model].update(name for name, pattern in _REFUSALS.items() if pattern.search(refusal))
