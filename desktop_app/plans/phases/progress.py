"""Finds the sections that are done by what the plan says of them elsewhere, or by their place in it."""

import re
from itertools import pairwise
from string import ascii_letters

from desktop_app.plans.phases.structure import Section, Structure
from desktop_app.plans.phases.topics import Topic
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind

_REPORT = re.compile(  # `Phases 1-3 are complete`
    rf"(?:(?P<phase>{words.PHASE})|{words.STEP}|{words.TASK})s?\s?(?P<first>\d{{1,3}})"
    rf"(?:\s?(?:[-–~〜]|{words.THROUGH})\s?(?P<last>\d{{1,3}}))?"
    rf"[\s*:]{{0,4}}(?:(?:is|are|was|were|now|all|fully)\s){{0,3}}(?:[{words.TICKS}]|(?:{words.DONE})(?![a-z]))",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:when|once|after|until|before|if|goal|target|requires?|depend\w+|prereq\w+)\b|\[ \]", re.IGNORECASE
)
_ALL_DONE = re.compile(
    rf"\W*+(?:{words.STATUS})[*_\s]{{0,4}}[:：]\W{{0,12}}"
    rf"(?:100 ?% |all |(?:success)?fully )?(?:{words.DONE})(?: on| in)?[\W\d]*",
    re.IGNORECASE,
)
_DONE_TITLE = re.compile(rf"# .*(?:\s[-–—]|[(\[（])\W*(?:{words.DONE})\W*", re.IGNORECASE)
_VERDICT = re.compile(rf"[\s*_>{words.TICKS}]*+(?:{words.DONE})[*_]*(?:\.(?:[\s*_]|$)|\s[-–—]\s\d|$)", re.IGNORECASE)
_STATUS = re.compile(words.STATUS, re.IGNORECASE)
_VERSION = re.compile(r"[\W_]*+(?:v|version |release |(?=\d+\.\d+\.\d))(\d{1,4}(?:\.\d{1,4})*)", re.IGNORECASE)
_RELEASED = re.compile(r"\b(?:current|latest|released|\d{4}-\d\d-\d\d)\b", re.IGNORECASE)
_OPENING_LINES = 100
_LONGEST_LINE = 300


def mark_history(structure: Structure) -> None:
    """Mark the versions that are listed newest first, as a changelog has them. The newest may be yet to come."""
    for parent in structure.sections:
        found = [(each, version) for each in parent.children if (version := _version(each))]
        if len(found) > 2 and all(newer > older for (_, newer), (_, older) in pairwise(found)):
            for place, (section, _) in enumerate(found):
                is_out = place > 0 or _RELEASED.search(section.whole_title) is not None
                section.done |= is_out and not section.is_pending and not section.put_off


def mark_verdicts(structure: Structure) -> None:
    """Mark the sections whose text opens with a word such as `Done.`"""
    lines = structure.page.document.lines
    for section in structure.sections[1:]:
        opening = [line for line in lines[section.line + 1 : section.own_end] if line.strip()]
        # A bare `Done` above a list is its caption, and other lists may follow.
        if opening and _VERDICT.match(opening[0]) and (len(opening[0].split()) > 1 or not section.lists):
            is_status = _STATUS.fullmatch(section.title) is not None
            judged = section.parent if is_status and section.parent and section.parent.parent else section
            judged.done |= not judged.is_pending


def reported_done(structure: Structure, before: int) -> dict[Section, int]:
    """Find the sections that the text above a line calls done, each with the line that says so."""
    document = structure.page.document
    said: dict[tuple[bool, str], int] = {}
    sections = {}
    for number in range(min(before, _OPENING_LINES)):
        line = document.lines[number][:_LONGEST_LINE]
        if number in document.verbatim or _CONDITION.search(line):
            continue
        if (_ALL_DONE.fullmatch(line) or _DONE_TITLE.fullmatch(line)) and structure.at(number) is structure.root:
            sections[structure.root] = number
        for found in _REPORT.finditer(line):
            counts = range(int(found["first"]), int(found["last"] or found["first"]) + 1)
            said |= {(bool(found["phase"]), str(count)): number for count in counts}
    for section in structure.sections:
        is_chapter = section.kind is Kind.NUMBER and section.parent is structure.root
        if (section.is_task or section.kind is Kind.PHASE or is_chapter) and section.topic is Topic.OTHER:
            line_number = said.get((section.kind is Kind.PHASE, section.key[1].rstrip(ascii_letters)))
            if line_number is not None and not section.is_pending:
                sections[section] = line_number
    return sections


def _version(section: Section) -> tuple[int, ...]:
    found = _VERSION.match(section.whole_title)
    return tuple(map(int, found[1].split("."))) if found else ()
