"""Finds tests that a diff removes, and tells them from those that it moves or renames."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.diff import place, shown
from desktop_app.signals.languages import Language, holds_tests
from desktop_app.signals.source import Excerpt, Source, SourceLine

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\W\da-zA-Z_]+")
_ALIKE = 0.5  # the share of their words that two tests have in common if one is the other, renamed
_TELLING_NAME = 4  # words that two names must share for the names alone to count
_MOST_CANDIDATES = 40  # a word that more tests have tells nothing, and would make the search quadratic


@dataclass(eq=False)
class _Test:
    path: str
    name: str
    start: SourceLine
    old: bool
    body: list[SourceLine] = field(default_factory=list)

    @cached_property
    def words(self) -> set[str]:
        text = " ".join([self.name, *(line.text for line in self.body if line.code)])
        return _words(text)

    @cached_property
    def name_words(self) -> set[str]:
        return _words(self.name)

    @property
    def kept_line(self) -> tuple[str, int] | None:
        """The place of the first line of the body that the diff leaves alone."""
        if self.was_gutted:
            return None
        kept = (line for line in self.body if not line.changed and _says_something(line))
        return next(((self.path, line.number) for line in kept), None)

    @property
    def was_gutted(self) -> bool:
        """Whether the diff takes out most of the body. What is left may be set-up that any test has."""
        changed = [line.changed for line in self.body if _says_something(line)]
        return self.old and sum(changed) > len(changed) * 2 / 3


def removed_tests(sources: list[Source], *, cut: bool) -> Iterator[Signal]:
    old: list[_Test] = []
    new: list[_Test] = []
    for source in sources:
        file = source.file
        if holds_tests(file.old_path) and not holds_tests(file.path):
            text = f"{shown(file.old_path)} was renamed to {shown(file.path)}, where no test runner looks."
            yield Signal(SignalKind.TESTS_REMOVED, text, file.path)
        elif holds_tests(file.path):
            old += (test for excerpt in source.before for test in _tests(file.path, excerpt, source.language))
            new += (test for excerpt in source.after for test in _tests(file.path, excerpt, source.language))
    every_new = new
    for key in (_unmoved, _path_and_name, _kept_line, _name):
        old, new = _unpaired(old, new, key), _unpaired(new, old, key)
    by_file = defaultdict(list)
    arrived = {line.text for test in every_new for line in test.body if line.changed}
    for test in _without_likeness(old, new):
        if not _is_spread(test, arrived):
            by_file[test.path].append(test)
    for path, (first, *others) in by_file.items():
        line = first.start.number
        name = f'"{shown(first.name, 80)}"' if first.name else "with no name"
        subject = f"The test {name} and {len(others):,} more were" if others else f"The test {name} was"
        doubt = ", or moved to where the diff is cut" if cut else ""
        yield Signal(SignalKind.TESTS_REMOVED, f"{subject} removed from {place(path, line)}{doubt}.", path, line)


def _tests(path: str, excerpt: Excerpt, language: Language) -> Iterator[_Test]:
    marked = False
    test = None
    for line in excerpt.lines:
        text = line.text if line.code else ""
        if language.attribute and (attribute := language.attribute.match(text)):
            marked = True
            text = text[attribute.end() :]
        if (marked or not language.attribute) and (match := language.test.match(text)):
            names = match.groupdict()
            test = _Test(path, names["name"] or names.get("method") or "", line, excerpt.sign == "-")
            marked = False
            yield test
        elif test and line.code and line.indent <= test.start.indent and line.code[0] not in "{)]":
            test = None
        elif test:
            test.body.append(line)


def _unmoved(test: _Test) -> object:
    return not test.start.changed and (test.path, test.start.number)


def _path_and_name(test: _Test) -> object:
    return test.path, test.name


def _kept_line(test: _Test) -> object:
    return test.kept_line


def _name(test: _Test) -> object:
    return test.name


def _unpaired(tests: list[_Test], others: list[_Test], key: Callable[[_Test], object]) -> list[_Test]:
    """Leave out each test that one of the others shares a key with. An empty key pairs with nothing."""
    free = Counter(filter(None, map(key, others)))
    left = []
    for test in tests:
        if free[key(test)]:
            free[key(test)] -= 1
        else:
            left.append(test)
    return left


def _without_likeness(old: list[_Test], new: list[_Test]) -> list[_Test]:
    """Leave out each old test that a new one is much like. The most alike pair first, and each test once."""
    if not old:
        return []
    having = defaultdict(list)
    for test in new:
        for word in test.words:
            having[word].append(test)
    pairs = []
    for test in old:
        rare = (having[word] for word in sorted(test.words) if len(having[word]) <= _MOST_CANDIDATES)
        for other, _ in Counter(other for tests in rare for other in tests).most_common(5):
            pairs.append((_likeness(test, other), test, other))
    paired: set[_Test] = set()
    for likeness, test, other in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _ALIKE and test not in paired and other not in paired:
            paired |= {test, other}
    return [test for test in old if test not in paired]


def _likeness(test: _Test, other: _Test) -> float:
    whole = _overlap(test.words, other.words)
    if test.path == other.path and len(test.name_words & other.name_words) >= _TELLING_NAME:
        return max(whole, _overlap(test.name_words, other.name_words))
    return whole


def _overlap(words: set[str], others: set[str]) -> float:
    shared = len(words & others)
    return shared / (len(words) + len(others) - shared)


def _is_spread(test: _Test, arrived: set[str]) -> bool:
    """Tell whether a test's lines went into other tests, as when one is split or two are joined."""
    lines = [line.text for line in test.body if _says_something(line)]
    return len(lines) > 2 and sum(line in arrived for line in lines) >= 0.9 * len(lines)


def _says_something(line: SourceLine) -> bool:
    return len(line.code) > len("end") and bool(_WORD.search(line.code))


def _words(text: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(text)} - {"test", "assert", "self"}
