"""Compares two texts line by line, in time that grows little faster than their length."""

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from desktop_app.ui.diffs.syntax import Tokens

_CONTEXT = 2
_SMALL_GAP = 40_000  # pairs of lines that difflib gets through at once
_MOST_DEPTH = 8


class Mark(Enum):
    SAME = " "
    ADDED = "+"
    REMOVED = "−"
    HEADING = ""


class Row(NamedTuple):
    mark: Mark
    text: str
    stressed: range = range(0)  # the characters that differ from the line's other version
    old: int | None = None  # its number in each version of a file
    new: int | None = None
    tokens: Tokens = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    rows: tuple[Row, ...]
    added: int
    removed: int
    cut: bool  # there were more rows than were asked for


def compare(old_text: str, new_text: str, most_rows: int = 0) -> Comparison:
    old = _lines(old_text)
    new = _lines(new_text)
    changes = changed_ranges(old, new)
    rows: list[Row] = []
    shown = -1  # the new text's first line that has no row yet
    for number, (removed, added) in enumerate(changes):
        if len(rows) > most_rows:
            break
        first = max(added.start - _CONTEXT, 0)
        if first > shown:
            rows.append(Row(Mark.HEADING, f"Line {first + 1:,}"))
        rows += [Row(Mark.SAME, line) for line in new[max(first, shown) : added.start]]
        rows += changed_rows([old[n] for n in removed[: most_rows + 1]], [new[n] for n in added[: most_rows + 1]])
        shown = min(added.stop + _CONTEXT, changes[number + 1][1].start if number + 1 < len(changes) else len(new))
        rows += [Row(Mark.SAME, line) for line in new[added.stop : shown]]
    return Comparison(
        rows=tuple(rows[:most_rows]),
        added=sum(len(added) for _, added in changes),
        removed=sum(len(removed) for removed, _ in changes),
        cut=len(rows) > most_rows,
    )


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def changed_rows(removed: Sequence[str], added: Sequence[str]) -> list[Row]:
    if len(removed) != len(added):
        return [*(Row(Mark.REMOVED, line) for line in removed), *(Row(Mark.ADDED, line) for line in added)]
    middles = [_trim(old, new, range(len(old)), range(len(new))) for old, new in zip(removed, added, strict=True)]
    return [
        *(Row(Mark.REMOVED, line, middle) for line, (middle, _) in zip(removed, middles, strict=True)),
        *(Row(Mark.ADDED, line, middle) for line, (_, middle) in zip(added, middles, strict=True)),
    ]


def changed_ranges(old: Sequence[str], new: Sequence[str]) -> list[tuple[range, range]]:
    """List each range of removed lines with the range added in its place, in order."""
    return _changes(old, new, range(len(old)), range(len(new)), 0)


def _changes(
    old: Sequence[str], new: Sequence[str], left: range, right: range, depth: int
) -> list[tuple[range, range]]:
    left, right = _trim(old, new, left, right)
    if not left or not right:
        return [(left, right)] if left or right else []
    if len(left) * len(right) <= _SMALL_GAP:
        matcher = difflib.SequenceMatcher(None, old[left.start : left.stop], new[right.start : right.stop], False)
        return [(left[a:b], right[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
    anchors = _anchors(old, new, left, right) if depth < _MOST_DEPTH else []
    if not anchors:
        return [(left, right)]
    changes = []
    old_start = left.start
    new_start = right.start
    for old_stop, new_stop in [*anchors, (left.stop, right.stop)]:
        if old_start < old_stop or new_start < new_stop:
            changes += _changes(old, new, range(old_start, old_stop), range(new_start, new_stop), depth + 1)
        old_start = old_stop + 1
        new_start = new_stop + 1
    return changes


def _trim(old: Sequence[str], new: Sequence[str], left: range, right: range) -> tuple[range, range]:
    """Narrow both ranges by their common prefix and suffix."""
    shortest = min(len(left), len(right))
    head = next((n for n in range(shortest) if old[left.start + n] != new[right.start + n]), shortest)
    rest = shortest - head
    tail = next((n for n in range(rest) if old[left.stop - 1 - n] != new[right.stop - 1 - n]), rest)
    return range(left.start + head, left.stop - tail), range(right.start + head, right.stop - tail)


def _anchors(old: Sequence[str], new: Sequence[str], left: range, right: range) -> list[tuple[int, int]]:
    """Pair off the lines that both texts have equally often, and return the longest run that is in order in both."""
    old_counts = Counter(old[left.start : left.stop])
    new_counts = Counter(new[right.start : right.stop])
    places: dict[str, list[int]] = {}
    for position in reversed(right):
        if old_counts[new[position]] == new_counts[new[position]]:
            places.setdefault(new[position], []).append(position)
    pairs = [(position, places[old[position]].pop()) for position in left if old[position] in places]
    ends: list[int] = []  # the lowest line of the new text that ends a run of each length
    lengths = []
    for _, position in pairs:
        length = bisect_left(ends, position)
        lengths.append(length)
        ends[length : length + 1] = [position]
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - 1 - len(run):
            run.append(pair)
    return run[::-1]
