"""Reads a short unified diff of one file into highlighted rows, for a transcript or a comment's thread."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from desktop_app.ui.diffs.lines import Mark, Row, changed_rows
from desktop_app.ui.diffs.syntax import tokens_by_line
from desktop_app.ui.text import formatting

MOST_ROWS = 2000
_LINE_LENGTH = 1000
_HIGHLIGHTED_LENGTH = 80_000
_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)")
_MARKS = {" ": Mark.SAME, "+": Mark.ADDED, "-": Mark.REMOVED}
_LONG_QUOTES = ('"""', "'''", "`")
_LONG_COMMENTS = (("/*", "*/"), ("<!--", "-->"))
_TELLING_HEADERS = ("old mode", "new mode", "rename from", "rename to")


@dataclass(frozen=True, slots=True)
class Patch:
    text: str
    rows: tuple[Row, ...]
    cut: bool  # the text holds more than the rows


def read_patch(text: str, path: str) -> Patch:
    rows = list(itertools.islice(_rows(text), MOST_ROWS + 1))
    return Patch(text, tuple(decorate_rows(rows[:MOST_ROWS], path)), len(rows) > MOST_ROWS)


def decorate_rows(rows: Sequence[Row], path: str) -> list[Row]:
    """Reveal hidden characters, stress the changes within each line, and colour the syntax."""
    done = _stressed(_readable(rows))
    return _highlighted(done, path) if sum(len(row.text) for row in done) <= _HIGHLIGHTED_LENGTH else done


def _rows(text: str) -> Iterator[Row]:
    old = new = 0
    in_hunk = False
    for line in text.split("\n"):
        if hunk := _HUNK.match(line):
            in_hunk = True
            old = int(hunk[1])
            new = int(hunk[2])
            if max(old, new) > 1:
                yield Row(Mark.HEADING, formatting.dotted(f"Line {new or old:,}", hunk[3]))
        elif in_hunk and (mark := _MARKS.get(line[:1])):
            in_old = mark != Mark.ADDED
            in_new = mark != Mark.REMOVED
            yield Row(mark, line[1:], old=old if in_old else None, new=new if in_new else None)
            old = old + in_old
            new = new + in_new
        elif line.startswith(("\\ ", "[", *_TELLING_HEADERS)):  # a missing last newline, or where the diff was cut
            yield Row(Mark.HEADING, line.removeprefix("\\ "))
        else:
            in_hunk = False


def _readable(rows: Sequence[Row]) -> list[Row]:
    """Shorten lines and reveal hidden characters. Line endings show only where they differ."""
    ending = "\r" if all(row.text.endswith("\r") for row in rows if row.mark != Mark.HEADING) else ""
    return [
        row._replace(text=formatting.revealed(formatting.shortened(row.text.removesuffix(ending), _LINE_LENGTH)))
        for row in rows
    ]


def _stressed(rows: Sequence[Row]) -> list[Row]:
    done: list[Row] = []
    for changed, group in itertools.groupby(rows, lambda row: row.mark in (Mark.ADDED, Mark.REMOVED)):
        run = list(group)
        if changed:
            removed, added = ([row.text for row in run if row.mark == mark] for mark in (Mark.REMOVED, Mark.ADDED))
            pairs = zip(run, changed_rows(removed, added), strict=True)
            run = [row._replace(stressed=compared.stressed) for row, compared in pairs]
        done += run
    return done


def _highlighted(rows: Sequence[Row], path: str) -> list[Row]:
    """Colour each side of each hunk by itself, so that a string left open at a gap colours nothing after it."""
    done = list(rows)
    for heading, group in itertools.groupby(range(len(rows)), lambda place: rows[place].mark == Mark.HEADING):
        hunk = list(group)
        for other_side in () if heading else (Mark.ADDED, Mark.REMOVED):
            side = [place for place in hunk if rows[place].mark != other_side]
            lines = [rows[place].text for place in side]
            if side and (rows[side[0]].old == 1 or rows[side[0]].new == 1 or not _may_start_inside("\n".join(lines))):
                for place, tokens in zip(side, tokens_by_line(lines, path), strict=True):
                    done[place] = rows[place]._replace(tokens=tokens)
    return done


def _may_start_inside(excerpt: str) -> bool:
    """Tell whether an excerpt may begin in a string or a comment. Only its whole file could say."""
    for quote in _LONG_QUOTES:
        before, found, after = excerpt.partition(quote)
        opens = before.rpartition("\n")[2].rstrip().endswith(("=", "(", ",")) or after[:1].isalnum()
        if found and (excerpt.count(quote) % 2 or not opens):
            return True
    return any(end in excerpt.partition(start)[0] for start, end in _LONG_COMMENTS)
