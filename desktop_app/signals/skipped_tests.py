"""Finds skips, expected failures and focus marks that a diff adds."""

import re
from collections import Counter
from collections.abc import Iterator

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.diff import place
from desktop_app.signals.languages import RUST, holds_tests, is_test_code
from desktop_app.signals.source import Excerpt, Source, SourceLine

_FOCUS = re.compile(r"only|focus|^f(?:it|describe|context|specify|scenario)")
_EXPECTED_FAILURE = re.compile(r"xfail|expectedFailure|\.fail(?:ing|s)")
_ALWAYS = re.compile(r"\(true\b", re.IGNORECASE)


def skipped_tests(sources: list[Source]) -> Iterator[Signal]:
    sources = [source for source in sources if _may_skip(source)]
    added = [mark for source in sources for mark in _marks(source, source.after)]
    removed = [mark for source in sources for mark in _marks(source, source.before)]
    moved = Counter(line.text for _, _, line in removed)
    arrived = Counter(line.text for _, _, line in added)
    reworded = Counter((path, mark) for path, mark, line in removed if not arrived[line.text])
    for path, mark, line in added:
        if moved[line.text]:
            moved[line.text] -= 1
        elif reworded[path, mark] and not _ALWAYS.search(line.code):
            reworded[path, mark] -= 1
        else:
            text = f"{_meaning(mark)} was added at {place(path, line.number)}."
            yield Signal(SignalKind.TESTS_SKIPPED, text, path, line.number)


def _may_skip(source: Source) -> bool:
    path = source.file.path
    # Outside tests, an attribute such as Ignore belongs to a serializer.
    named_for_tests = source.language is RUST or not source.language.attribute
    return is_test_code(path) or (named_for_tests and holds_tests(path))


def _marks(source: Source, excerpts: list[Excerpt]) -> Iterator[tuple[str, str, SourceLine]]:
    for excerpt in excerpts:
        for line in excerpt.lines:
            if line.changed and (match := source.language.skip.search(line.code)):
                yield source.file.path, match[0], line


def _meaning(mark: str) -> str:
    if _FOCUS.search(mark):
        return "A focus mark, which leaves other tests out,"
    return "An expected failure" if _EXPECTED_FAILURE.search(mark) else "A skip"
