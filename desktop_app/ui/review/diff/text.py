"""A line of code as it is drawn: what shows of it, where it wraps, and which of its words changed."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Sequence

from desktop_app.ui.text import formatting

MOST_CHARACTERS = 2000
_TAB = 4
_WORD = re.compile(r"\w+|\s+|.")
_MOST_WORDS = 120
_LEAST_SHARED = 0.35
_MOST_PAIRS = 400
Ranges = tuple[range, ...]


def readable(text: str) -> str:
    """Turn tabs into spaces, and escape what would be invisible."""
    return text if text.isprintable() else formatting.revealed(text.expandtabs(_TAB))


def shown(text: str) -> str:
    if len(text) <= MOST_CHARACTERS:
        return readable(text)
    return f"{readable(text[:MOST_CHARACTERS])} … and {len(text) - MOST_CHARACTERS:,} more characters"


def breaks(text: str, columns: int) -> list[int]:
    """Find where each of a wrapped line's pieces starts. It breaks after a space, if there is one near the edge."""
    starts = [0]
    while (end := _fitting(text, starts[-1], columns)) < len(text):
        space = text.rfind(" ", starts[-1] + (end - starts[-1]) * 2 // 3, end)
        starts.append(space + 1 if space >= 0 else end)
    return starts


def _fitting(text: str, start: int, columns: int) -> int:
    if text.isascii():
        return start + columns
    for place in range(start, len(text)):
        columns -= 2 if unicodedata.east_asian_width(text[place]) in "WF" else 1
        if columns < 0:
            return place
    return len(text)


def partners(removed: Sequence[str], added: Sequence[str]) -> list[tuple[int, int]]:
    """Pair removed lines with the added ones that took their place, in order."""
    if len(removed) == len(added) or len(removed) * len(added) > _MOST_PAIRS:
        return [(place, place) for place in range(min(len(removed), len(added)))]
    new_words = [set(_WORD.findall(line[:MOST_CHARACTERS])) for line in added]
    pairs = []
    start = 0
    for place, line in enumerate(removed):
        words = set(_WORD.findall(line[:MOST_CHARACTERS]))
        likeness = [len(words & other) / (len(words | other) or 1) for other in new_words[start:]]
        if likeness and max(likeness) > _LEAST_SHARED:
            start += likeness.index(max(likeness)) + 1
            pairs.append((place, start - 1))
    return pairs


@functools.lru_cache(maxsize=512)
def changed_words(old: str, new: str) -> tuple[Ranges, Ranges]:
    """Find the characters of each line that the other lacks, by whole words. Unrelated lines have none marked."""
    left = _WORD.findall(old)
    right = _WORD.findall(new)
    shortest = min(len(left), len(right))
    head = next((n for n in range(shortest) if left[n] != right[n]), shortest)
    tail = next((n for n in range(shortest - head) if left[-1 - n] != right[-1 - n]), shortest - head)
    middles = left[head : len(left) - tail], right[head : len(right) - tail]
    edits = [(0, len(middles[0]), 0, len(middles[1]))]
    if min(map(len, middles)) > 1 and max(map(len, middles)) <= _MOST_WORDS:
        opcodes = difflib.SequenceMatcher(str.isspace, *middles, autojunk=False).get_opcodes()
        edits = [(a, b, c, d) for tag, a, b, c, d in opcodes if tag != "equal"]
    gone = _characters(left, [(head + a, head + b) for a, b, _, _ in edits])
    come = _characters(right, [(head + c, head + d) for _, _, c, d in edits])
    shared = len(old.strip()) - sum(map(len, gone))
    is_related = old.strip() == new.strip() or shared >= _LEAST_SHARED * min(len(old.strip()), len(new.strip()))
    return (gone, come) if is_related else ((), ())


def _characters(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> Ranges:
    found: list[range] = []
    for first, last in spans:
        start = sum(map(len, words[:first]))
        stop = start + sum(map(len, words[first:last]))
        if found and start - found[-1].stop == 1 and words[first - 1].isspace():  # one mark, not one for each word
            start = found.pop().start
        if stop > start:
            found.append(range(start, stop))
    return tuple(found)
