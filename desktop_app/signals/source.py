"""Reads the two sides of each hunk as source code, with strings and comments set apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from desktop_app.signals.diff import FileDiff, Hunk
from desktop_app.signals.languages import Language, language_of


class SourceLine(NamedTuple):
    changed: bool
    number: int
    indent: int
    text: str  # without its indent
    code: str  # the same without comments, and with every string emptied
    comment: str


class Excerpt(NamedTuple):
    """One side of a hunk."""

    sign: str  # "-" for the lines as they were, and "+" for the lines as they are
    heading: str
    lines: list[SourceLine]


@dataclass
class Source:
    file: FileDiff
    language: Language

    @cached_property
    def before(self) -> list[Excerpt]:
        return [_excerpt(hunk, "-", self.language) for hunk in self.file.hunks]

    @cached_property
    def after(self) -> list[Excerpt]:
        return [_excerpt(hunk, "+", self.language) for hunk in self.file.hunks]


def read_sources(files: list[FileDiff]) -> list[Source]:
    return [
        Source(file, language) for file in files if (language := language_of(file.path) or language_of(file.old_path))
    ]


def _excerpt(hunk: Hunk, sign: str, language: Language) -> Excerpt:
    lines: list[SourceLine] = []
    closer = ""
    previous = ""
    for line in hunk.side(sign):
        text = line.text.lstrip()
        code = comment = ""
        if not closer:
            code, comment, closer = _split(text, language)
            # Quotes alone on a line open a string at the start of a file, a paragraph or a body.
            if text == '"""' and (previous.endswith(":") or (not previous and (lines or line.number == 1))):
                closer = language.blocks.get(text, "")
        elif closer in text:
            code, comment, closer = _split(text.partition(closer)[2].lstrip(), language)
        lines.append(SourceLine(line.sign != " ", line.number, len(line.text) - len(text), text, code, comment))
        previous = text
    return Excerpt(sign, hunk.heading, lines)


def _split(text: str, language: Language) -> tuple[str, str, str]:
    """Split a line into its code, its comment, and the mark that will close what it leaves open."""
    code = comment = closer = ""
    end = 0
    for match in language.literal.finditer(text):
        code += text[end : match.start()]
        end = match.end()
        literal = match[0]
        if end == len(text):
            closer = _left_open(code, literal, language)
        if literal.startswith(language.comment):
            comment += literal
        else:
            code += '""'
    return (code + text[end:]).strip(), comment, closer


def _left_open(code: str, literal: str, language: Language) -> str:
    for opener, closer in language.blocks.items():
        rest = literal.removeprefix(opener)
        if rest != literal and not rest.endswith(closer):
            # A hunk may start inside a string, so a quote opens one only where a value can start.
            starts_value = code.rstrip("rfb ").endswith(("=", "(", ",", ":", "[", "+", "return"))
            starts_text = not code.strip("rfb") and rest[:1] not in ("", ")", ",", ";", ".")
            return closer if opener != closer or starts_value or starts_text else ""
    return ""
