"""The fields of a task that is kept as JSON, however their names are spelled."""

import re
import textwrap
from collections.abc import Collection

from desktop_app.plans.syntax.json_source import JsonSource, Value, as_text

Fields = dict[str, Value]

_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")


def field_name(key: str) -> str:
    """Normalise a key, so that `dependsOn` and `DEPENDS_ON` are equal."""
    return key.lower().replace("_", "")


def fields_of(source: JsonSource, value: Value) -> Fields:
    return {field_name(key): member for key, member in source.members(value).items()}


def text_of(fields: Fields, *names: str) -> str:
    """Return the text of the first of these fields that has any."""
    return next((fields[name].text for name in names if name in fields and fields[name].text), "")


def in_words(data: object, unlabelled: Collection[str] = (), left_out: Collection[str] = ()) -> str:
    """Write a JSON value as text for a prompt: a field under its name, and a list as bullets."""
    if isinstance(data, list):
        items = filter(None, (in_words(item, unlabelled, left_out) for item in data))
        return "\n".join("- " + textwrap.indent(item, "  ").lstrip() for item in items)
    if not isinstance(data, dict):
        return str(data).lower() if isinstance(data, bool) else as_text(data)
    parts = []
    for key, member in data.items():
        name = field_name(key)
        if name not in left_out and (words := in_words(member, unlabelled, left_out)):
            label = _WORD_BREAK.sub(" ", as_text(key)).capitalize()
            gap = "\n" if isinstance(member, list | dict) else " "
            parts.append(words if name in unlabelled else f"{label}:{gap}{words}")
    return "\n".join(parts)
