"""Reads the extra request headers that a person gives for a provider. Any of them may be a secret."""

import json
import os
import re
from collections.abc import Mapping

from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import PRESETS
from desktop_app.config.programs import VARIABLE, expanded

Headers = dict[str, dict[str, str]]  # by provider
EXAMPLE = "anthropic: X-Team: tools"
_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_SET_BY_THE_TRANSPORT = ("host", "content-length", "transfer-encoding", "connection")
_SHORTEST_SECRET = 8


def as_headers(value: object) -> object:
    """Check a table, which may be JSON or have a line for each header. A fault is a ValueError that quotes no value."""
    if value is None:
        return None
    try:
        table = _parsed(value) if isinstance(value, str) else value
    except ValueError:
        table = None
    if not isinstance(table, Mapping) or not all(isinstance(headers, Mapping) for headers in table.values()):
        raise ValueError(f"each header should have its provider, its name and its value, such as {EXAMPLE}")
    checked: Headers = {}
    for provider, headers in table.items():
        if provider.lower() not in PRESETS:
            raise ValueError(f"each header's provider should be one of {', '.join(PRESETS)}")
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


def _parsed(text: str) -> object:
    if text.lstrip().startswith("{"):
        return json.loads(text)
    table: Headers = {}
    for line in filter(str.strip, text.splitlines()):
        provider, name, value = map(str.strip, line.split(":", 2))
        table.setdefault(provider.lower(), {})[name] = value
    return table


def _checked(name: str, value: object) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError("a header's name should have only letters, digits and hyphens")
    if name.lower() in _SET_BY_THE_TRANSPORT:
        raise ValueError(f"{name} is set for each request, and cannot be given")
    text = str(value).strip() if isinstance(value, str | int) and not isinstance(value, bool) else None
    if text is None or not (text.isascii() and text.isprintable()):
        raise ValueError(f"the value of {name} should be one line of ASCII text")
    return text
