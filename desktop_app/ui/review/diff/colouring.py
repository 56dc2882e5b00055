"""Syntax colours for a file's two versions. Each is read from its first line, so that no hunk starts in mid-string."""

import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from desktop_app.client.changes.diffs import Hunk
from desktop_app.ui.diffs import syntax
from desktop_app.ui.diffs.syntax import Tokens
from desktop_app.ui.review.diff import text
from desktop_app.ui.review.diff.rows import Line

if TYPE_CHECKING:
    from pygments.lexer import Lexer

MOST_LINES = 30_000
_AHEAD = 100  # lines, so that they have their colours when they scroll into sight
_LONGEST_LINE = 5000  # a lexer takes a line in one step, and some take very long over a minified one


class Colouring:
    """Reads little further than has been asked for, and a little at a time."""

    def __init__(self, lexer: "Lexer", new: Sequence[str], hunks: Sequence[Hunk]) -> None:
        self._old = _Version(lexer, old_lines(new, hunks))
        self._new = _Version(lexer, new)
        for hunk in hunks[:1]:
            self._old.want(hunk.old_start)
            self._new.want(hunk.new_start)

    def tokens(self, line: Line) -> Tokens:
        """Give a line's tokens. If it has not been read yet there are none, and `advance` will read on to it."""
        version, number = (self._new, line.new) if line.new else (self._old, line.old or 1)
        version.want(number)
        if number <= len(version.read):
            return version.read[number - 1]
        if number <= MOST_LINES:
            version.missed = max(version.missed, number)
        return ()

    @property
    def is_behind(self) -> bool:
        return self._old.is_behind or self._new.is_behind

    def advance(self, deadline: float) -> bool:
        """Read on. Tell whether that has reached lines that were asked for too early, and so need painting again."""
        has_caught_up = False
        for version in sorted((self._new, self._old), key=lambda each: not each.missed):
            while version.is_behind and time.perf_counter() < deadline:
                version.read.append(next(version.unread, ()))
            if 0 < version.missed <= len(version.read):
                version.missed = 0
                has_caught_up = True
        return has_caught_up


class _Version:
    def __init__(self, lexer: "Lexer", lines: Sequence[str]) -> None:
        self.read: list[Tokens] = []
        self.unread = _tokens(lexer, lines)
        self.missed = 0  # the last line that was asked for before it was read
        self._wanted = 0

    def want(self, number: int) -> None:
        self._wanted = max(self._wanted, number + _AHEAD)

    @property
    def is_behind(self) -> bool:
        return len(self.read) < min(self._wanted, MOST_LINES)


def _tokens(lexer: "Lexer", lines: Sequence[str]) -> Iterator[Tokens]:
    lines = lines[:MOST_LINES]
    if max(map(len, lines), default=0) <= _LONGEST_LINE:
        yield from syntax.read_lines(lexer, [text.readable(line.removesuffix("\r")) for line in lines])


def old_lines(new: Sequence[str], hunks: Sequence[Hunk]) -> list[str]:
    """Rebuild the file as it was, by taking its hunks back."""
    old: list[str] = []
    done = 0
    for hunk in hunks:
        old += new[done : hunk.new_range.start - 1]
        old += [line[1:] for line in hunk.lines if line[0] in " -"]
        done = hunk.new_range.stop - 1
    return [*old, *new[done:]]
