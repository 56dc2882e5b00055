"""Reads the extra request headers that a person gives for a provider. Any of them may be a secret."""

import json
import os
import re
from collections.abc import Mapping

from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import PRESETS
from desktop_app.config.programs import VARIABLE, expanded

Headers = dict[str, dict[str, str]]  # by provider
_EXAMPLE = '{"anthropic": {"X-Team": "tools"}}'
_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_SET_BY_THE_TRANSPORT = ("host", "content-length", "transfer-encoding", "connection")
_SHORTEST_SECRET = 8


def as_headers(value: object) -> object:
    """Check a table, or one in JSON. A fault is a ValueError that quotes no value."""
    if value is None:
        return None
    try:
        table = json.loads(value) if isinstance(value, str) else value
    except ValueError:
        table = None
    if not isinstance(table, Mapping) or not all(isinstance(headers, Mapping) for headers in table.values()):
        raise ValueError(f"it should hold a table of headers for each provider, such as {_EXAMPLE}")
    checked: Headers = {}
    for provider, headers in table.items():
        if provider.lower() not in PRESETS:
            raise ValueError(f"{provider} is no provider, which is one of {', '.join(PRESETS)}")
        checked[provider.lower()] = {name: _checked(name, text) for name, text in headers.items()}
    return checked


def filled_in(headers: Mapping[str, str]) -> dict[str, str]:
    """Put each variable's value in the place of its `${NAME}`."""
    filled = {}
    for name, text in headers.items():
        try:
            filled[name] = _checked(name, expanded(text, os.environ))
        except (RetinueError, ValueError) as error:
            reason = str(error).removesuffix(".")
            raise RetinueError(f"The header {name} cannot be sent: {reason[0].lower()}{reason[1:]}.") from None
    return filled


def variables_in(table: Headers | None) -> set[str]:
    texts = (text for headers in (table or {}).values() for text in headers.values())
    return {found["name"] for text in texts for found in VARIABLE.finditer(text)}


def secrets_in(headers: Mapping[str, str]) -> set[str]:
    """List what to keep out of errors and logs: each long value, also without a scheme such as "Bearer"."""
    parts = {part for text in headers.values() for part in (text, text.rpartition(" ")[2])}
    return {part for part in parts if len(part) >= _SHORTEST_SECRET}


def _checked(name: str, value: object) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError("a header's name should have only letters, digits and hyphens")
    if name.lower() in _SET_BY_THE_TRANSPORT:
        raise ValueError(f"{name} is set for each request, and cannot be given")
    text = str(value).strip() if isinstance(value, str | int) and not isinstance(value, bool) else None
    if text is None or not (text.isascii() and text.isprintable()):
        raise ValueError(f"the value of {name} should be one line of ASCII text")
    return text
