"""Finds the passage of a file that an edit was most likely meant for."""

import re
from collections import Counter

from desktop_app.workspace.files.reading import lines_of, numbered

_SEARCHED = 1_000_000  # characters, which take about a second
_LEAST_SHARED = 0.5
_MOST_LINES = 40
_LINE_LENGTH = 400
_LINE_NUMBER = re.compile(r"^ *\d+\t", re.MULTILINE)


def advice(text: str, old: str, new: str) -> str:
    """Say how to quote the text, given that `old` is not in it."""
    lines = lines_of(text[:_SEARCHED])
    wanted = lines_of(_LINE_NUMBER.sub("", old).strip("\r\n"))
    start = _nearest(lines, wanted)
    if start is None:
        return "Nothing in the file is like it. Read the file again, and quote it exactly."
    passage = lines[start : start + len(wanted)]
    hint = ""
    if _LINE_NUMBER.match(old):
        hint = "Leave out the line numbers. "
    elif "".join(passage).split() == "".join(wanted).split():
        hint = "Only spaces or tabs differ. "
    elif new.strip() and new.strip() in "\n".join(
        lines[max(0, start - _MOST_LINES) : start + len(wanted) + _MOST_LINES]
    ):
        hint = "`new` is there already. "
    same = next((n for n, (one, other) in enumerate(zip(passage, wanted, strict=False)) if one != other), 0)
    skipped = max(0, min(same - 3, len(passage) - _MOST_LINES))  # so that the first difference is in sight
    shown = enumerate(passage[skipped : skipped + _MOST_LINES], start + skipped + 1)
    return f"{hint}The nearest match is:\n" + "\n".join(numbered(n, line[:_LINE_LENGTH]) for n, line in shown)


def _nearest(lines: list[str], wanted: list[str]) -> int | None:
    """Find where as many lines start that share the most trigrams with `wanted`, and have the fewest others."""
    missing = Counter(trigram for line in wanted for trigram in _trigrams(line))
    total = missing.total()
    shared = 0
    size = 0
    best = (0.0, 0, 0)
    for end, line in enumerate(lines):
        for trigram in _trigrams(line):
            shared += missing[trigram] > 0
            missing[trigram] -= 1
            size += 1
        for trigram in _trigrams(lines[end - len(wanted)]) if end >= len(wanted) else ():
            missing[trigram] += 1
            shared -= missing[trigram] > 0
            size -= 1
        if total and end + 1 >= min(len(wanted), len(lines)):
            best = max(best, (shared / total, -size, -max(0, end + 1 - len(wanted))))
    return -best[2] if best[0] >= _LEAST_SHARED else None


def _trigrams(line: str) -> list[str]:
    words = f" {' '.join(line.split())} "
    return [words[start : start + 3] for start in range(len(words) - 2)]
