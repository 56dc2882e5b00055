"""Syntax colours for lines of code. Pygments is slow to import, so it waits until it is needed."""

import fnmatch
import functools
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pygments.lexer import Lexer

Tokens = tuple[tuple[int, str], ...]  # the column where each starts, and its kind
_STRING_INKS = {"xcode": "#0b4f9e"}  # its own red would read as a removed line
# One thread, so that lexers compile in turn: several at once would take the interpreter from the window.
_loader = ThreadPoolExecutor(1, "retinue-lexers")
_lexers: dict[str, "Future[Lexer | None]"] = {}


def tokens_by_line(lines: Sequence[str], path: str) -> list[Tokens]:
    lexer = _lexer(PurePosixPath(path).name)
    found = list(read_lines(lexer, lines))[: len(lines)] if lexer else []
    return found + [()] * (len(lines) - len(found))


def read_lines(lexer: "Lexer", lines: Sequence[str]) -> Iterator[Tokens]:
    """Yield each line's tokens, lexing no further than is asked for."""
    found: list[tuple[int, str]] = []
    column = 0
    for kind, text in lexer.get_tokens("\n".join(lines) + "\n"):
        for number, piece in enumerate(text.split("\n")):
            if number:
                yield tuple(found)
                found = []
                column = 0
            if piece.strip():
                found.append((column, _name_of(kind)))
            column += len(piece)


_name_of = functools.cache(str)


def lexer_for_file(path: str) -> "Future[Lexer | None]":
    """Load the lexer for a file's name, on the thread."""
    return _loader.submit(_lexer_and_styles, PurePosixPath(path).name)


def _lexer_and_styles(name: str) -> "Lexer | None":
    import pygments.styles  # noqa: F401  # here, and not in the first paint

    return _lexer(name)


@functools.cache
def ink(kind: str, style: str) -> str | None:
    from pygments.styles import get_style_by_name
    from pygments.token import Error, string_to_tokentype

    token = string_to_tokentype(kind.removeprefix("Token").removeprefix("."))
    if kind.startswith("Token.Literal.String") and style in _STRING_INKS:
        return _STRING_INKS[style]
    looks = get_style_by_name(style)
    while not looks.styles_token(token) and token.parent is not None:
        token = token.parent
    colour = looks.style_for_token(token)["color"]
    return f"#{colour}" if colour and token is not Error else None  # part of a file is rarely valid by itself


def _lexer(name: str) -> "Lexer | None":
    """Find the lexer for a file's name. Pygments' own search takes milliseconds, so each ending is asked once."""
    if _special_names().match(name):
        return _lexer_for(name)
    return _lexer_for(f"file{suffix}") if (suffix := PurePosixPath(name).suffix) else None


@functools.cache
def _special_names() -> re.Pattern[str]:
    from pygments.lexers import get_all_lexers

    patterns = {pattern for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns}
    return re.compile("|".join(fnmatch.translate(each) for each in patterns if not re.fullmatch(r"\*\.[^.]+", each)))


@functools.lru_cache(maxsize=256)
def _lexer_for(name: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        return get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return None


def loaded_lexer(language: str) -> "Lexer | None":
    return _lexers[language].result() if is_loaded(language) else None


def is_loaded(language: str) -> bool:
    return language in _lexers and _lexers[language].done()


def begin_loading(language: str) -> None:
    """Start loading a lexer on a thread, since one takes up to a tenth of a second to compile."""
    if language not in _lexers:
        _lexers[language] = _loader.submit(_lexer_named, language)


def _lexer_named(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asking for an unknown one would have Pygments read the metadata of every installed package.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language) if known else None
