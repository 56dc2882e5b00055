"""Reads lists, paths and sizes as people type them. Each fault is a ValueError with the end of a sentence."""

import json
import os
import re
from urllib.parse import unquote

_JSON_LIST = re.compile(r'\s*\[\s*["\]]')  # and not an IPv6 address
_VARIABLE = re.compile(r"\$\{?(\w+)")
_SIZE = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([mgt])i?b?", re.IGNORECASE)
_MEGABYTES = {"m": 1, "g": 2**10, "t": 2**20}


def as_list(value: object, separators: str = r"[,\n]") -> object:
    """Split a text into its items. A list is left as it is."""
    if not isinstance(value, str):
        return value
    if not _JSON_LIST.match(value):
        return [item for item in re.split(separators, value) if item.strip()]
    try:
        return json.loads(value)
    except ValueError:
        raise ValueError("it should have commas between its items, or be a list in JSON") from None


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def checked_path(text: str) -> str:
    """Expand `~` and variables, as a shell would have. A relative path stays relative."""
    text = unquoted(text)
    if text.startswith("file:///"):
        text = unquote(text.removeprefix("file://"))
    if not text or "\0" in text:
        raise ValueError("each of its items should be a path")
    if unset := [name for name in _VARIABLE.findall(text) if not os.environ.get(name)]:
        raise ValueError(f"{text} needs the variable {unset[0]}, which is not set")
    if "*" in text or "?" in text:
        raise ValueError(f"{text} is a pattern: name each file, or the folder that holds them")
    path = os.path.expanduser(os.path.expandvars(text))  # noqa: PTH111
    if path.startswith("~"):
        raise ValueError(f"{text} names no user's home folder: for your own, write ~/{text[1:]}")
    return os.path.normpath(path)


def as_megabytes(value: object) -> object:
    """Convert a size with a unit, such as 512M or 1.5 GB. Anything else is left as it is."""
    if isinstance(value, str) and (size := _SIZE.fullmatch(value.strip())):
        return round(float(size[1]) * _MEGABYTES[size[2].lower()])
    return value
