"""Turns a server's tools into ones that every provider accepts, since one bad tool would fail every request."""

import itertools
import re
from collections.abc import Collection, Mapping
from typing import Any

from desktop_app.instructions.roles import SERVER_PREFIX

MOST_TOOLS = 110  # in a run; OpenAI takes 128, Retinue's own included
DESCRIPTION_LENGTH = 2000
READ_RESOURCE = "resources/read"  # the own name of the tool that Retinue adds, for following a result's links
_NAME_LENGTH = 64
_COMBINATORS = ("allOf", "anyOf", "oneOf")
_REFUSED_AT_TOP = (*_COMBINATORS, "not", "enum", "$schema")


def full_name(server: str, tool: str) -> str:
    """Return the name by which a role's list of tools refers to a tool."""
    return f"{SERVER_PREFIX}{_plain(server)}__{_plain(tool)}"


def offered_name(server: str, tool: str, taken: Collection[str]) -> str:
    """Choose the name that the model sees. Where it is too long or taken, the server's part changes first."""
    own = _plain(tool)[: _NAME_LENGTH - len(SERVER_PREFIX) - 5]
    room = _NAME_LENGTH - len(SERVER_PREFIX) - 2 - len(own)
    suffixes = itertools.chain([""], map(str, itertools.count(2)))
    names = (f"{SERVER_PREFIX}{_plain(server)[: room - len(suffix)]}{suffix}__{own}" for suffix in suffixes)
    return next(name for name in names if name not in taken)


def parameters(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten a schema's top level into a plain object.

    The server still checks the arguments against the whole schema.
    """
    options = [option for key in _COMBINATORS if isinstance(schema.get(key), list) for option in schema[key]]
    properties: dict[str, Any] = {}
    for part in (*options, schema):
        if isinstance(part, Mapping) and isinstance(part.get("properties"), Mapping):
            properties |= part["properties"]
    kept = {key: value for key, value in schema.items() if key not in _REFUSED_AT_TOP}
    return kept | {"type": "object", "properties": properties}


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)
