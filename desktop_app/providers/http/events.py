"""Decodes a response's server-sent events into JSON payloads.

The SDK's decoder is not used because it hides what matters here: keep-alives, whether "[DONE]" came, llama.cpp's
`error:` lines, and a body that is no event stream at all.
"""

import codecs
import json
from collections.abc import Iterator

from desktop_app.providers.http.values import Json

_FIELDS = (b"data", b"event", b"error", b"id", b"retry")
_EAGER_LINES = 64  # of one event: after these it is parsed only at its end, or the cost would be quadratic


class GarbledError(Exception):
    """An event's data is not a JSON object."""


class EventDecoder:
    def __init__(self) -> None:
        self.done = False  # "[DONE]" has come
        self._streaming = False
        self._document: list[bytes] = []
        self._partial_line = bytearray()
        self._after_return = False
        self._event = b""
        self._data: list[bytes] = []

    @property
    def document(self) -> str:
        """The body so far, if it is not an event stream."""
        return b"\n".join(self._document).decode(errors="replace")

    def feed(self, data: bytes) -> Iterator[Json]:
        if self._after_return:  # the two bytes of one line ending may arrive apart
            data = data.removeprefix(b"\n")
        self._after_return = data.endswith(b"\r")
        lines = data.splitlines()
        rest = lines.pop() if lines and not data.endswith((b"\n", b"\r")) else b""
        if lines and self._partial_line:
            lines[0] = bytes(self._partial_line + lines[0])
            self._partial_line.clear()
        self._partial_line += rest
        for line in lines:
            if self.done:
                return
            if not (line or self._event or self._data or self._document):  # the blank line after a whole event
                continue
            if payload := self._take(line.strip().removeprefix(codecs.BOM_UTF8)):
                yield payload

    def flush(self) -> Iterator[Json]:
        """Take the last event of a body that does not end in a blank line."""
        return self.feed(b"\n\n\n")

    def _take(self, line: bytes) -> Json | None:
        field, _, value = line.partition(b":")
        if self._document or (field and field not in _FIELDS and not self._streaming):
            self._document.append(line)
            return None
        if not line:
            return self._end_event()
        self._streaming |= bool(field)
        if field == b"event":
            self._event = value.strip()
        elif field == b"error":
            self._event = field
            return self._add_data(value)
        elif field == b"data":
            return self._add_data(value)
        elif line.startswith(b"{"):  # a server that fails midway may drop the framing
            return self._add_data(line)
        return None

    def _add_data(self, value: bytes) -> Json | None:
        """Add a data line, and return the payload once it is whole: some servers send no blank line after it."""
        if value.strip() == b"[DONE]":
            self.done = True
            return self._end_event()
        self._data.append(value)
        return self._payload() if len(self._data) <= _EAGER_LINES else None

    def _payload(self) -> Json | None:
        try:
            payload = json.loads(b"\n".join(self._data).decode(errors="replace"))
        except (ValueError, RecursionError):
            return None
        if not isinstance(payload, dict):
            return None
        self._data.clear()
        return {"error": payload} if self._event == b"error" and "error" not in payload else payload

    def _end_event(self) -> Json | None:
        payload = self._payload() if len(self._data) > _EAGER_LINES else None
        event = self._event
        rest = b"\n".join(self._data).strip()
        self._event = b""
        self._data.clear()
        if rest and event == b"error":
            return {"error": rest.decode(errors="replace")}
        if rest and event in (b"", b"message"):
            raise GarbledError
        return payload
