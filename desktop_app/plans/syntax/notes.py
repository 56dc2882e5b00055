"""Finds notes such as `depends on T003` or `after: 2` in a step's own text."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from desktop_app.plans.draft import Reference
from desktop_app.plans.limits import MAX_NOTES, check_notes
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import NUMBER

_ID = rf"(?-i:(?:[A-Z]{{1,10}}-?|t)?{NUMBER})(?![0-9A-Za-z%]|\.[0-9A-Za-z])"
_NOUN = rf"(?:(?P<task>{words.TASK})|(?P<step>{words.STEP})|(?P<phase>{words.PHASE}))(?:s|n)?[\s#-]*"
_BARE_NOUN = rf"(?:{words.TASK}|{words.STEP}|{words.PHASE})[sn]?[\s#-]*"

_KEYWORD = re.compile(
    rf"(?<![a-zà-ÿа-я0-9./:-])(?<![a-z]_)(?:(?P<verb>{words.DEPENDS_ON})|{words.AFTER})(?![a-zà-ÿа-я])"
    r"[*_]{0,2}\s?(?P<colon>[:：])?",
    re.IGNORECASE,
)
_REFERENCE = re.compile(
    rf"[\s*_`\[#\"']{{0,8}}(?:{_NOUN})?(?P<id>{_ID})`?"
    rf"(?:\s?(?:[-–~～〜至到]|\.\.+|\s(?:{words.THROUGH})\s)\s?`?(?:{_BARE_NOUN})?(?P<through>{_ID}))?",
    re.IGNORECASE,
)
_NAME = re.compile(r"[\s*`\[\"']{0,8}(?P<id>\w[\w-]*)")
_SEPARATOR = re.compile(
    rf"[*_`\]\"']{{0,4}}(?:\s?[(（][^()（）]{{0,200}}[)）])?\s*(?:[,，、/+&]\s*)?(?:(?:{words.AND})(?![a-z]))?",
    re.IGNORECASE,
)
_COUNTED_THING = re.compile(rf"[\s-](?!(?:{words.AND})\b)[^\W\d_]", re.IGNORECASE)
_NEGATED = re.compile(rf"(?:(?<![a-z])|(?=n['’]t))(?:{words.NEGATION})[*_]*\s?$", re.IGNORECASE)
_OTHER_SUBJECT = re.compile(rf"(?:{_BARE_NOUN}|(?<!\w)(?=T-?\d))(?P<id>{_ID})[*`]*\s(?:(?:is|also)\s)?$", re.IGNORECASE)
_SUFFIX = re.compile(words.DEPENDS_ON_SUFFIX)
_IDS_BEFORE_SUFFIX = re.compile(rf"(?>(?:(?:{_BARE_NOUN})?{_ID}[\s,、と〜~-]{{0,3}})+)$", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-*+]\s")


def read_notes(
    lines: Iterable[tuple[int, str]], own_id: str, *, has_inner_steps: bool = False, names: Collection[str] = ()
) -> list[Reference]:
    """Find the IDs that a step says it depends on.

    `names` are IDs that look like words. With `has_inner_steps`, `Step 2` is a part of this step, not another one.
    """
    notes: list[Reference] = []
    unfinished = False  # the line above ended within a note
    keyword_count = 0
    for number, line in lines:
        keywords = list(islice(chain(_KEYWORD.finditer(line), _SUFFIX.finditer(line)), MAX_NOTES + 1))
        keyword_count += len(keywords)
        check_notes(keyword_count, number)  # first, since weighing a keyword costs far more than finding it
        starts = [start for keyword in keywords if (start := _note_start(keyword, own_id))]
        bullet = _BULLET.match(line) if unfinished else None
        if unfinished:
            starts.insert(0, (bullet.end() if bullet else len(line) - len(line.lstrip()), True))
        if not bullet and line.strip():
            unfinished = bool(starts) and starts[-1][1] and line[starts[-1][0] :].rstrip(" \t*_")[-1:] in ("", ",")
        for position, firm in starts:
            notes += islice(_read_references(line, number, position, firm, has_inner_steps, names), MAX_NOTES + 1)
            check_notes(len(notes), number)
    return notes


def _note_start(keyword: re.Match[str], own_id: str) -> tuple[int, bool] | None:
    """Find where a keyword's IDs start, and whether it is surely a note. Return None if it is surely not one."""
    line = keyword.string
    start = keyword.start()
    if keyword.re is _SUFFIX:
        ids = _IDS_BEFORE_SUFFIX.search(line, max(0, start - 100), start)
        return (ids.start(), False) if ids else None
    before = line[max(0, start - 40) : start]
    subject = _OTHER_SUBJECT.search(before)
    if _NEGATED.search(before) or (subject and subject["id"] != own_id):
        return None
    in_code = before.endswith("`") and not keyword["verb"]
    return keyword.end(), bool(keyword["verb"] or keyword["colon"] or before.endswith(("(", "（", "["))) and not in_code


def _read_references(
    line: str, number: int, position: int, firm: bool, has_inner_steps: bool, names: Collection[str]
) -> Iterator[Reference]:
    named = False  # `Tasks 1 and 2` names both
    while True:
        if names and (found := _NAME.match(line, position)) and found["id"] in names:
            if firm:
                yield Reference(found["id"], number)
        elif found := _REFERENCE.match(line, position):
            if found["step"] and has_inner_steps:
                return
            named |= bool(found["task"] or found["step"] or found["phase"])
            last = found["through"] or found["id"]
            if not named and found["id"][0].isdigit():
                if last.isdigit() and _COUNTED_THING.match(line, found.end()):  # depends on 3 services
                    return
                if not firm and not _SUFFIX.search(line, found.end(), found.end() + 40):  # "retry after 5"
                    return
            yield Reference(found["id"], number, found["through"] or "", tentative=not firm or bool(found["phase"]))
        else:
            return
        separator = _SEPARATOR.match(line, found.end())
        position = separator.end() if separator else found.end()
