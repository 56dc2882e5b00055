"""Finds tests that a diff removes, and tells them from those that it moves or renames."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.assertions import Block, asserts_other_values, statements, still_asserts
from desktop_app.signals.diff import place, shown
from desktop_app.signals.languages import Language, holds_tests
from desktop_app.signals.source import Excerpt, Source, SourceLine

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\W\da-zA-Z_]+")
_TITLE = re.compile(r"""[\])(\s]*+['"`]([^'"`]++)['"`],""")
_PLACEHOLDER = re.compile(r"%[sdifjop]|[$#]\{[^}]*+\}")
# The share of their words that two tests must have in common for one to be the other, renamed. Neighbours in a file
# share much by nature, so there it takes more, unless the new test stands where the old one stood.
_ALIKE_IN_PLACE = 0.3
_ALIKE_ACROSS_FILES = 0.5
_ALIKE_IN_A_FILE = 0.8
_TELLING_NAME = 4  # words that two names must share for the names alone to count
_MOST_CANDIDATES = 40  # a word that more tests have tells nothing, and would make the search quadratic
_MOST_COMPARISONS = 50_000  # of an old line with a new assertion; tests beyond that are reported as removed


@dataclass(eq=False)
class _Test:
    path: str
    name: str
    start: SourceLine
    old: bool
    hunk: int
    language: Language
    body: list[SourceLine] = field(default_factory=list)

    @cached_property
    def words(self) -> set[str]:
        text = " ".join([self.name, *(line.text for line in self.body if line.code)])
        return _words(text)

    @cached_property
    def name_words(self) -> set[str]:
        return _words(self.name)

    @cached_property
    def block(self) -> Block:
        return Block(statements(self.body, self.language))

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
        if holds_tests(file.old_path) and not holds_tests(file.path) and not _is_helper(file.old_path):
            text = f"{shown(file.old_path)} was renamed to {shown(file.path)}, where no test runner looks."
            yield Signal(SignalKind.TESTS_REMOVED, text, file.path)
        elif holds_tests(file.path):
            old += _tests(source, source.before)
            new += _tests(source, source.after)
    every_new = new
    for key in (_unmoved, _path_and_name, _kept_line, _name):
        old, new = _unpaired(old, new, key), _unpaired(new, old, key)
    if not old:
        return
    support = _support(every_new, sources)
    by_file = defaultdict(list)
    arrived = {line.text for test in every_new for line in test.body if line.changed}
    tables = {(test.path, test.hunk, test.name) for test in every_new if test.start.changed and _is_table(test)}
    gone = [
        test
        for test in _without_likeness(old, new, support)
        if not (_is_spread(test, arrived) or _is_case_of(test, tables))
    ]
    for test in _without_successor(gone, every_new, support):
        by_file[test.path].append(test)
    for path, (first, *others) in by_file.items():
        line = first.start.number
        name = f'"{shown(first.name, 80)}"' if first.name else "with no name"
        subject = f"The test {name} and {len(others):,} more were" if others else f"The test {name} was"
        doubt = ", or moved to where the diff is cut" if cut else ""
        yield Signal(SignalKind.TESTS_REMOVED, f"{subject} removed from {place(path, line)}{doubt}.", path, line)


def _is_helper(path: str) -> bool:
    """Tell a file that lies among the tests' helpers and is not itself named like a test."""
    *folders, name = path.split("/")
    return not {"helpers", "fixtures", "support"}.isdisjoint(folders[-1:]) and not holds_tests(name)


def _tests(source: Source, excerpts: list[Excerpt]) -> Iterator[_Test]:
    for hunk, excerpt in enumerate(excerpts):
        yield from _tests_in_hunk(source.file.path, hunk, excerpt, source.language)


def _tests_in_hunk(path: str, hunk: int, excerpt: Excerpt, language: Language) -> Iterator[_Test]:
    marked = False
    test = None
    for line in excerpt.lines:
        text = line.text if line.code else ""
        if language.attribute and (attribute := language.attribute.match(text)):
            marked = True
            text = text[attribute.end() :]
        if (marked or not language.attribute) and (match := language.test.match(text)):
            names = match.groupdict()
            test = _Test(path, names["name"] or names.get("method") or "", line, excerpt.sign == "-", hunk, language)
            marked = False
            yield test
        elif test and line.code and line.indent <= test.start.indent and line.code[0] not in "{)]":
            test = None
        elif test:
            # A title may come on a line of its own, or after a table of cases.
            may_be_title = not test.body or text.startswith("]") or test.body[-1].code == "])("
            if not test.name and may_be_title and (title := _TITLE.match(text)):
                test.name = title[1]
            test.body.append(line)


def _unmoved(test: _Test) -> object:
    return not test.start.changed and (test.path, test.start.number)


def _path_and_name(test: _Test) -> object:
    return test.path, _PLACEHOLDER.sub("%s", test.name)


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


def _without_likeness(old: list[_Test], new: list[_Test], support: dict[str, Block]) -> list[_Test]:
    """Leave out each old test that a new one is much like. The most alike pair first, and each test once."""
    having = defaultdict(list)
    for test in new:
        for word in test.words:
            having[word].append(test)
    pairs = []
    for test in old:
        rare = (having[word] for word in sorted(test.words) if len(having[word]) <= _MOST_CANDIDATES)
        for other, _ in Counter(other for tests in rare for other in tests).most_common(5):
            if _named_alike(test, other) or not asserts_other_values(test.block, other.block, support[other.path]):
                pairs.append((_likeness(test, other), test, other))
    paired: set[_Test] = set()
    for likeness, test, other in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _needed(test, other) and test not in paired and other not in paired:
            paired |= {test, other}
    return [test for test in old if test not in paired]


def _without_successor(old: list[_Test], new: list[_Test], support: dict[str, Block]) -> list[_Test]:
    """Leave out each old test whose assertions are all made by one test that the diff adds or changes."""
    if not old:
        return []
    having = defaultdict(list)
    for test in new:
        if any(line.changed and line.code for line in test.body):
            for name in test.block.names:
                having[name].append(test)
    kept = set()
    comparisons = 0
    for test in old:
        names = {name for assertion in test.block.assertions for name in assertion.names}
        candidates = min((having[name] for name in sorted(names) if name in having), key=len, default=[])
        for other in candidates[:_MOST_CANDIDATES]:
            comparisons += len(test.block.statements) * len(other.block.assertions)
            if comparisons <= _MOST_COMPARISONS and still_asserts(test.block, other.block, support[other.path]):
                kept.add(test)
                break
    return [test for test in old if test not in kept]


def _support(tests: list[_Test], sources: list[Source]) -> dict[str, Block]:
    """Gather, for each file with tests, the lines that it gains outside them."""
    paths = {test.path for test in tests}
    inside = {(test.path, line.number) for test in tests for line in (test.start, *test.body)}
    support = {}
    for source in sources:
        path = source.file.path
        if path in paths:
            added = (line for excerpt in source.after for line in excerpt.lines if line.changed)
            outside = [line for line in added if (path, line.number) not in inside]
            support[path] = Block(statements(outside, source.language))
    return support


def _named_alike(test: _Test, other: _Test) -> bool:
    """Tell whether two names say the same, so that a test may change its values and still be itself."""
    words, others = test.name_words, other.name_words
    return len(words & others) >= _TELLING_NAME or (len(words) > 1 and words <= others)


def _likeness(test: _Test, other: _Test) -> float:
    whole = _overlap(test.words, other.words)
    shared = len(test.name_words & other.name_words)
    if (test.path, test.hunk) == (other.path, other.hunk) and shared >= max(2, len(test.name_words) * 2 / 3):
        return max(whole, _ALIKE_IN_PLACE)
    if shared >= _TELLING_NAME:
        return max(whole, _overlap(test.name_words, other.name_words))
    return whole


def _needed(test: _Test, other: _Test) -> float:
    if test.path != other.path:
        return _ALIKE_ACROSS_FILES
    return _ALIKE_IN_PLACE if test.hunk == other.hunk else _ALIKE_IN_A_FILE


def _overlap(words: set[str], others: set[str]) -> float:
    shared = len(words & others)
    return shared / (len(words) + len(others) - shared)


def _is_spread(test: _Test, arrived: set[str]) -> bool:
    """Tell whether a test's lines went into other tests, as when one is split or two are joined."""
    lines = [line.text for line in test.body if _says_something(line)]
    return len(lines) > 2 and sum(line in arrived for line in lines) >= 0.9 * len(lines)


def _is_table(test: _Test) -> bool:
    """Tell a test that takes several parameters, as one does that runs over a table of cases."""
    return test.start.code.count(",") > 1


def _is_case_of(test: _Test, tables: set[tuple[str, int, str]]) -> bool:
    """Tell whether a test became a row of a table in its place: test_sum_empty, say, of test_sum."""
    return any((test.path, test.hunk, test.name[: word.end()]) in tables for word in _WORD.finditer(test.name))


def _says_something(line: SourceLine) -> bool:
    return len(line.code) > len("end") and bool(_WORD.search(line.code))


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in _WORD.findall(text)} - {"test", "assert", "self"}
