"""Parses a server's error, in the many shapes that errors come in."""

import html
import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from desktop_app.providers.http.values import Json, mapping, mappings, string

_READ_CHARACTERS = 20_000
# These quote the conversation, whose words must not be taken for the server's.
_ECHOES = ("failed_generation", "flagged_input", "input")
# After these words, a server quotes what the model wrote or what it was sent.
_QUOTING = re.compile(
    r"(?is)(\braw=|last read:|input_value=|failed to parse (?:input|tool call|the tool call|model output)"
    r"|error parsing tool call|(?:model|raw|generated) (?:output|text|response)(?: was)?:).*"
)
_QUOTED = re.compile(r"""(?<!\w)(['"`]).{0,2000}?\1(?!\w)""", re.DOTALL)
_CODES = ("code", "type", "status", "reason", "error_code")
_WAIT = re.compile(r'(?:try again in|retry in|retry after|"retrydelay":) "?((?:\d+(?:\.\d+)? ?(?:ms|h|m|s))+)')
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


@dataclass(frozen=True, slots=True)
class ServerError:
    status: int | None  # None for an error that came with a successful status and names no other
    message: str  # for a person
    search_text: str  # the message with every code and detail, in lower case
    retry_after: float | None
    is_page: bool  # HTML, so from a proxy or a web site
    codes: str  # the fields that are meant for programs, in lower case
    own_words: str  # the message, less whatever it quotes

    @property
    def is_servers_fault(self) -> bool:
        return self.status >= 500 if self.status else bool(re.search(r"(server|api|internal)_error", self.codes))


def parse_error(status: int | None, body: object, headers: Mapping[str, str]) -> ServerError:
    """Parse an error from a response's text or a stream's payload."""
    error = _innermost(body)
    words = _message_of(error)[:_READ_CHARACTERS]
    is_page = words.lstrip().startswith("<") and bool(re.search(r"(?i)<(!doctype|html|head|body|title|h1)", words))
    codes = " ".join(str(holder.get(name, "")) for holder in (error, mapping(error.get("details"))) for name in _CODES)
    if is_page:
        words = _page_title(words)
    own_words = _QUOTING.sub(r"\1", words)
    if is_page or own_words != words:
        search_text = f"{own_words} {codes}".lower()
    else:
        search_text = f"{words} {json.dumps(_without_echoes(error), ensure_ascii=False)[:_READ_CHARACTERS]}".lower()
    wait = _wait_in_headers(headers)
    wait = _wait_in_message(search_text) if wait is None else wait
    status = status or _status_in(error)
    return ServerError(status, words, search_text, wait, is_page, codes.lower(), _QUOTED.sub("", own_words))


def _innermost(body: object) -> Json:
    """Unwrap the text, list and "error" layers around an error's own fields."""
    if isinstance(body, str):
        try:
            parsed = json.loads(body)
        except (ValueError, RecursionError):
            parsed = None
        return _innermost(parsed) if isinstance(parsed, dict | list) else {"message": body}
    if isinstance(body, list):  # Gemini
        return _innermost(next(iter(mappings(body)), {}))
    fields = mapping(body)
    return _innermost(fields["error"]) if isinstance(fields.get("error"), dict) else fields


def _message_of(error: Json) -> str:
    said = error.get("message") or error.get("Message") or error.get("error") or error.get("detail") or ""
    words = said if isinstance(said, str) else json.dumps(_without_echoes(said), ensure_ascii=False)
    if upstream := mapping(error.get("metadata")).get("raw"):  # OpenRouter's message alone says little
        return f"{words}: {_message_of(_innermost(upstream))}"
    return words or string(error.get("code")) or string(error.get("type"))


def _without_echoes(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_echoes(item) for name, item in value.items() if name not in _ECHOES}
    return [_without_echoes(item) for item in value] if isinstance(value, list) else value


def _page_title(page: str) -> str:
    title = re.search(r"(?i)<(?:title|h1)[^<>]*>([^<]+)", page)
    return html.unescape(title[1]) if title else ""


def _status_in(error: Json) -> int | None:
    codes = (str(error.get(name)) for name in ("code", "status", "status_code"))
    return next((int(code) for code in codes if re.fullmatch(r"[45]\d\d", code)), None)


def _wait_in_headers(headers: Mapping[str, str]) -> float | None:
    milliseconds = _number(headers.get("retry-after-ms", ""))
    if milliseconds is not None:
        return milliseconds / 1000
    value = headers.get("retry-after", "")
    until = _timestamp(value)
    if until is None:
        return _number(value)
    # By the server's clock, which this machine's may not agree with.
    return max(0.0, until - (_timestamp(headers.get("date", "")) or time.time()))


def _wait_in_message(search_text: str) -> float | None:
    wait = _WAIT.search(search_text)
    if not wait:
        return None
    return sum(float(number) * _SECONDS[unit] for number, unit in re.findall(r"([\d.]+) ?(ms|h|m|s)", wait[1]))


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if 0 <= number < math.inf else None


def _timestamp(text: str) -> float | None:
    try:
        return mktime_tz(date) if (date := parsedate_tz(text)) else None
    except (ValueError, OverflowError):
        return None
