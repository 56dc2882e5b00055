"""Leaves files out of a diff that git wrote."""

import codecs
import os
import re
from collections.abc import Callable, Iterator

_START_OF_FILE = re.compile(r"^(?=diff --git )", re.MULTILINE)
_MOVED = re.compile(r"^(?:rename|copy) (?:from|to) (.*)$", re.MULTILINE)


def without_files(diff: str, is_hidden: Callable[[str], bool]) -> str:
    """Drop each file that is hidden under its old name or its new one."""
    return "".join(part for part in _START_OF_FILE.split(diff) if not any(map(is_hidden, _names_in(part))))


def _names_in(part: str) -> Iterator[str]:
    if not part.startswith("diff --git "):
        return
    header = part.partition("\n@@")[0]
    if moved := _MOVED.findall(header):
        yield from map(_unquoted, moved)
        return
    twice = header.partition("\n")[0].removeprefix("diff --git ")  # "a/NAME b/NAME", and NAME may hold spaces
    yield _unquoted(twice[: len(twice) // 2]).partition("/")[2]


def _unquoted(name: str) -> str:
    if not name.startswith('"'):
        return name
    return os.fsdecode(codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1"))
