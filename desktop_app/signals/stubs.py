"""Finds functions that a diff leaves unwritten."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.diff import place, shown
from desktop_app.signals.languages import JAVASCRIPT, PYTHON, RUBY, Language, is_test_code
from desktop_app.signals.source import Excerpt, Source, SourceLine

_LONGEST_STUB = 40  # lines, with signature and docstring
_TODO = re.compile(r"\b(?:TODO|FIXME)\b|^\W*+(?i:todo)\b")
_TO_WRITE = re.compile(
    r"(?i)\b(?:todo|fixme)\W*+"
    r"(?:implement(?: (?:this|me|it|later))?|(?:add|write) (?:the )?(?:code|implementation))\W*+$"
)
_EMPTY_VALUE = r"""None|null|nil|undefined|[Ff]alse|[Tt]rue|0|""|\[\]|\{\}|Ok\(\(\)\)"""
_FILLER = re.compile(rf"(?:pass|\.\.\.|{_EMPTY_VALUE}|return(?>(?:[ ,]++(?:{_EMPTY_VALUE}))*));?")
_ABSTRACT = re.compile(r"(?i)abstract|subclass|sub-class|overrid(?:den|e (?:this|in|me))|must implement|@overload")
_CLASS = re.compile(r"(?>(?:export |default |abstract )*)(?:class|module) (?P<name>\w++)(?P<bases>.*)")
_BASE_CLASS = re.compile(r"\b(?:Protocol|ABC|ABCMeta|abstract)\b|class \w*(?:Base|Abstract|Mixin|Interface)")
_INLINE_BODY = re.compile(r"(?:[:{;]|=>) ++(?=raise|throw|panic|todo!|unimplemented!)")


class _Function(NamedTuple):
    name: str
    lines: list[SourceLine]  # from its decorators to the end of its body
    body: list[SourceLine]
    owner: str  # the line that opens its class


def stubs(sources: list[Source]) -> Iterator[Signal]:
    lines = (line for source in sources for excerpt in source.after for line in excerpt.lines)
    classes = filter(None, (_CLASS.match(line.code) for line in lines))
    inherited = {name for match in classes for name in re.findall(r"\w+", match["bases"])}
    moved = Counter(name for source in sources for name, _, _ in _stubs(source, source.before, inherited))
    for source in sources:
        for name, line, fault in _stubs(source, source.after, inherited):
            if moved[name]:
                moved[name] -= 1
            else:
                path = source.file.path
                subject = shown(name, 80) or "The code"
                yield Signal(SignalKind.STUB, f"{subject} at {place(path, line)} {fault}.", path, line)


def _stubs(source: Source, excerpts: list[Excerpt], inherited: set[str]) -> Iterator[tuple[str, int, str]]:
    language = source.language
    in_tests = is_test_code(source.file.path)
    for excerpt in excerpts:
        owner = excerpt.heading if _CLASS.match(excerpt.heading) else ""
        for index, line in enumerate(excerpt.lines):
            if _CLASS.match(line.code):
                owner = line.code
            elif line.code[:1].isalpha() and not line.indent:
                owner = ""
            if not line.changed or not line.text:
                continue
            raises = bool(line.code) and _raises(line, language)
            if not raises and not _TODO.search(line.comment):
                continue
            function = _function_at(excerpt.lines, index, language, owner)
            if function and _is_abstract(function, language, inherited):
                continue
            code = [other for other in function.body if not _is_filler(other)] if function else []
            if raises:
                # A test's fake implements only what the test needs.
                if function and code in ([], [line]) and not in_tests:
                    yield function.name, line.number, 'only raises "not implemented"'
            elif function and not code and function.body:
                yield function.name, line.number, "has a TODO in place of code"
            elif _TO_WRITE.search(line.comment):
                yield "", line.number, "has a TODO in place of code"


def _raises(line: SourceLine, language: Language) -> bool:
    inline = _INLINE_BODY.search(line.text)
    if inline and (language.function.match(line.code) or line.code.startswith(("=>", ")"))):
        return bool(language.not_implemented.match(line.text[inline.end() :]))
    return bool(language.not_implemented.match(line.text))


def _is_filler(line: SourceLine) -> bool:
    return not line.code or bool(_FILLER.fullmatch(line.code))


def _function_at(lines: list[SourceLine], index: int, language: Language, owner: str) -> _Function | None:
    """Find the short function whose body a line is directly in."""
    line = lines[index]
    if inline := language.function.match(line.code) if _INLINE_BODY.search(line.code) else None:
        return _Function(inline["name"], [*_decorators(lines, index), line], [], owner)
    above = range(index - 1, max(index - _LONGEST_STUB, -1), -1)
    outer = (at for at in above if lines[at].code and lines[at].indent < line.indent)
    opening = start = next(outer, None)
    while start is not None and lines[start].code[0] in "{)":
        start = next(outer, None)
    if start is None or opening is None or not (match := language.function.match(lines[start].code)):
        return None
    while opening < index - 1 and lines[opening].code.endswith((",", "(")):
        opening += 1
    below = range(index + 1, min(index + _LONGEST_STUB, len(lines)))
    end = next((at for at in below if lines[at].code and lines[at].indent < line.indent), below.stop)
    body = [other for other in lines[opening + 1 : end] if other.indent <= line.indent and other.code != ")"]
    return _Function(match["name"], [*_decorators(lines, start), *lines[start:end]], body, owner)


def _decorators(lines: list[SourceLine], start: int) -> Iterator[SourceLine]:
    return takewhile(lambda line: line.text.startswith(("@", "#")), reversed(lines[max(start - 5, 0) : start]))


def _is_abstract(function: _Function, language: Language, inherited: set[str]) -> bool:
    """Tell a method that is left to subclasses, in the languages that write one as a raise."""
    if language not in (PYTHON, RUBY, JAVASCRIPT):
        return False
    owner = _CLASS.match(function.owner)
    if owner and (owner["name"] in inherited or _BASE_CLASS.search(function.owner)):
        return True
    return any(_ABSTRACT.search(line.text) for line in function.lines)
