"""Parses the output of `git diff`, which may stop anywhere."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

LONGEST_LINE = 300  # characters kept of each line, which bounds the cost of every pattern

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?(.*)")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_ESCAPED = {b"a": b"\a", b"b": b"\b", b"t": b"\t", b"n": b"\n", b"v": b"\v", b"f": b"\f", b"r": b"\r"}


class Line(NamedTuple):
    sign: str  # "+", "-" or " "
    text: str
    number: int  # in the old file for a removed line, and otherwise in the new one


@dataclass(slots=True)
class Hunk:
    heading: str  # git's choice: by default the nearest line above that starts with a letter
    lines: list[Line] = field(default_factory=list)

    def side(self, sign: str) -> list[Line]:
        """List the lines as they were ("-") or as they are ("+")."""
        return [line for line in self.lines if line.sign in (sign, " ")]


@dataclass(slots=True)
class FileDiff:
    old_path: str
    path: str
    deleted: bool = False
    hunks: list[Hunk] = field(default_factory=list)


class Diff(NamedTuple):
    files: list[FileDiff]
    cut: bool


def parse_diff(text: str) -> Diff:
    files: list[FileDiff] = []
    old = new = old_left = new_left = 0
    row = ""
    for row in text.rstrip("\n").split("\n"):
        row = row.removesuffix("\r")
        sign = row[:1] or " "
        if (old_left > 0 or new_left > 0) and sign in "+- ":
            content = row[1:LONGEST_LINE].lstrip("\ufeff").rstrip()
            files[-1].hunks[-1].lines.append(Line(sign, content, old if sign == "-" else new))
            if sign != "+":
                old += 1
                old_left -= 1
            if sign != "-":
                new += 1
                new_left -= 1
        elif row.startswith("diff --git "):
            path = _header_path(row.removeprefix("diff --git "))
            files.append(FileDiff(path, path))
            old_left = new_left = 0
        elif not files:
            continue
        elif match := _HUNK.match(row):
            old, old_left, new, new_left = (int(number or 1) for number in match.groups()[:4])
            files[-1].hunks.append(Hunk(match[5][:LONGEST_LINE]))
        elif row.startswith("deleted file mode"):
            files[-1].deleted = True
        elif row.startswith("rename from "):
            files[-1].old_path = _unquoted(row.removeprefix("rename from "))
        elif row.startswith("rename to "):
            files[-1].path = _unquoted(row.removeprefix("rename to "))
    return Diff(files, cut=row.startswith("["))


def shown(text: str, most: int = 120) -> str:
    """Make a name from a diff fit in a sentence of one line."""
    short = text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2) :]}"
    return "".join(character if character.isprintable() else "?" for character in short)


def place(path: str, line: int | None) -> str:
    return f"{shown(path)}:{line}" if line else shown(path)


def _header_path(names: str) -> str:
    # The two halves name one file, spaces and all. In a rename they do not, and later lines give the names.
    return _unquoted(names[len(names) // 2 + 1 :]).removeprefix("b/")


def _unquoted(name: str) -> str:
    if not name.startswith('"'):
        return name
    return _ESCAPE.sub(_unescaped, name[1:-1].encode(errors="replace")).decode(errors="replace")


def _unescaped(match: re.Match[bytes]) -> bytes:
    return bytes([int(match[1], 8)]) if len(match[1]) == 3 else _ESCAPED.get(match[1], match[1])
