"""Tells from a heading or a caption what the text below it is about."""

import re
from enum import Enum, auto
from functools import lru_cache

from desktop_app.plans.syntax import vocabulary as words


class Topic(Enum):
    OTHER = auto()
    WORK = auto()  # Tasks
    REMAINING = auto()  # Still to do: open even in a phase that is marked done
    NEXT = auto()  # Next steps, which often repeat the phases
    LATER = auto()  # Future ideas
    FINISHED = auto()  # Completed
    CHECKS = auto()  # Verification
    BACKGROUND = auto()  # Architecture
    GUIDE = auto()  # How it works
    NOTES = auto()  # a quick start, a review, or notes on finished work


WORK_TOPICS = (Topic.WORK, Topic.REMAINING)
REMARKS = (Topic.BACKGROUND, Topic.CHECKS)
DESCRIPTIONS = (Topic.BACKGROUND, Topic.GUIDE, Topic.NOTES, Topic.FINISHED)

_ANY_WORDS = r"(?:.*[\s/-])?"
_QUALIFIERS = (
    r"(?:(?:implementation|development|dev|project|technical|detailed|main|key|core|proposed|required|code|build"
    r"|execution|work|action|current|active|concrete|feature|task|product|mvp|step-by-step|ordered|phased) ){0,3}"
)
_NAMES = [
    (topic, re.compile(pattern, re.IGNORECASE))
    for topic, pattern in [
        (Topic.NOTES, words.NOTES),
        (Topic.REMAINING, words.REMAINING),
        (Topic.NEXT, words.NEXT),
        (Topic.LATER, words.LATER),
        (
            Topic.FINISHED,
            rf"(?:recently |already |currently |what(?:'s| is| was) )?(?:{words.DONE})(?: \w+)?|{words.FINISHED}",
        ),
        (Topic.WORK, rf"{_QUALIFIERS}(?:{words.WORK})(?: de \w+)?"),
        (Topic.GUIDE, words.GUIDE),
        (Topic.CHECKS, words.CHECKS),
        (Topic.BACKGROUND, rf"{_ANY_WORDS}(?:{words.BACKGROUND}|{words.DESCRIPTION})|{words.DESCRIPTION_START}"),
    ]
]
_CHAPTER = re.compile(
    rf"[\W_]*+(?:{words.BACKGROUND})(?:\s?(?:[,&/]|{words.AND})\s?(?:{words.BACKGROUND}))*[\W_]*", re.IGNORECASE
)
_SEPARATOR = re.compile(r"[()（）:：]|\s[-–—/&]\s")
_NAME = re.compile(r"[\W_\d]*+(?:[一二三四五六七八九十]+、)?(.*[^\W_])?")
_ACTION = re.compile(rf"[\W_]*+(?:(?:{words.ACTIONS})\s|{words.UNSPACED_ACTIONS})", re.IGNORECASE)
_PERIOD = re.compile(
    rf"[\W_]*+(?:(?:{words.PHASE}|{words.PERIOD})\s?(?:#?\d|[一二三四五六七八九十]|[a-h](?!\s?\w)|(?:[ivx]+|one|two|three|four|five)\b)"
    rf"|(?:{words.PIECE})\s#?\d[\d.]*+(?!\s?\w)"
    r"|第\s?[\d一二三四五六七八九十]+\s?(?:阶段|階段|周|週|天|期)|v?\d+\.(?:\d+\.)?x\b|v\d|[mp]\d{1,2}\b|q[1-4]\b)",
    re.IGNORECASE,
)
_PUT_OFF = re.compile(rf"(?:[(（\[]|\s[-–—]\s)\W*(?:{words.PUT_OFF})\b|^\W*(?:{words.PUT_OFF})\W*$", re.IGNORECASE)
_LIST_OF_WORK = re.compile(rf"(?<![a-z])(?:{words.LIST_OF_WORK})(?![a-z])", re.IGNORECASE)
_SCHEDULE = re.compile(rf"\b(?:{words.SCHEDULE})(?:\s\(.*)?\W*$", re.IGNORECASE)
_ORDER = re.compile(rf"[\W\d_]*+(?:{words.ORDER})(?:\s?[(（].*)?\W*", re.IGNORECASE)
_ABOUT_A_PERIOD = re.compile(rf"\D*\d[\w.]*(?: \w+)? (?:{words.ABOUT_A_PERIOD})\W*", re.IGNORECASE)
_PERIOD_PREFIX = re.compile(
    rf"[\W_]*+((?:{words.PHASE}|{words.PERIOD})\s?(?:\d[\da-z.-]*+|[一二三四五六七八九十]+))", re.IGNORECASE
)
_CALENDAR = re.compile(rf"[\W_]*+(?:(?:{words.CALENDAR})s?\s?\d|q[1-4]\b|第.{{1,5}}[周週天])", re.IGNORECASE)
_PERIOD_NAME = re.compile(r"[\W_]*+(第|[^\W\d_一二三四五六七八九十]*)")
_WORD_START = re.compile(r"\b[^\W\d_]{4}")
_LONGEST_NAME = 120


@lru_cache(maxsize=1024)
def topic_of(title: str) -> Topic:
    """Classify a title by the first of its parts that has a known name, as in `Enhancements (optional)`."""
    if is_action(title):
        return Topic.OTHER
    for part in _SEPARATOR.split(title[:_LONGEST_NAME]):
        found = _NAME.match(part)
        name = found[1] if found else None
        if name and (topic := next((topic for topic, pattern in _NAMES if pattern.fullmatch(name)), None)):
            return topic
    return Topic.OTHER


def is_chapter(title: str) -> bool:
    """Tell whether a title is surely a describing chapter's. `Project structure` may be work, but `Overview` is not."""
    return _CHAPTER.fullmatch(title[:_LONGEST_NAME]) is not None


def is_action(title: str) -> bool:
    return _ACTION.match(title) is not None


def is_period(title: str) -> bool:
    """Tell whether a title names a stretch of the work: `Phase II`, `Week 2`, `v0.3`."""
    return _PERIOD.match(title) is not None


def period_name(title: str) -> str:
    """Return what a period is called without its number: `week` for `Week 2`."""
    found = _PERIOD_NAME.match(title)
    return found[1].casefold() if found else ""


def period_prefix(title: str) -> str:
    """Return the words that name a period: `Week 2` for `Week 2: Walls`."""
    found = _PERIOD_PREFIX.match(title)
    return found[1] if found else ""


def is_calendar_period(title: str) -> bool:
    return _CALENDAR.match(title) is not None


def describes_a_period(title: str) -> bool:
    """Tell `v2 architecture` from `v2: Architecture`, which is work."""
    return _ABOUT_A_PERIOD.fullmatch(_SEPARATOR.split(title[:_LONGEST_NAME])[0]) is not None


def names_an_order(title: str) -> bool:
    return _ORDER.fullmatch(title[:_LONGEST_NAME]) is not None and not is_action(title)


def word_starts(text: str) -> set[str]:
    """List the starts of a text's longer words, so that `caching` and `caches` are not told apart by their ends."""
    return set(_WORD_START.findall(text.casefold()))


def is_schedule(title: str) -> bool:
    return _SCHEDULE.search(title[:_LONGEST_NAME]) is not None


def is_put_off(title: str) -> bool:
    return _PUT_OFF.search(title[:_LONGEST_NAME]) is not None


def names_a_list_of_work(title: str) -> bool:
    return _LIST_OF_WORK.search(title[:_LONGEST_NAME]) is not None
