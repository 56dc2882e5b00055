"""Reads from an error's words when a spent quota is renewed."""

import contextlib
import re
import time
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_CUE = r"(?:try again|retry|resets?|renews?|regain access|available again)"
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_AMOUNT = r"(\d{1,9}(?:\.\d+)?) ?(days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[dhms])(?![a-z])"
_DURATION = re.compile(rf"{_CUE} (?:in|after) ((?:{_AMOUNT}(?:,? and |,? )?)+)", re.IGNORECASE)
_IN_SECONDS = re.compile(r"resets?_(?:in|after)_seconds\W{1,4}(\d{1,8})\b", re.IGNORECASE)
_EPOCH = re.compile(r"(?i)(?:resets?_?at|ratelimit[-a-z]{0,20}-reset|limit reached)\W{1,6}(\d{10})(?:\d{3})?\b")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MOMENT = re.compile(
    rf"""{_CUE.replace(" ", "[ ]")}[ ](?:(?:at|on)[ ])?
    (?: (?P<iso>\d{{4}}-\d\d-\d\d)(?:t|[ ]at[ ]|[ ])
      | (?P<month>{"|".join(_MONTHS)})[a-z]*[ ](?P<day>\d\d?)(?:st|nd|rd|th)?,?[ ]
        (?:(?P<year>\d{{4}}),?[ ])?(?:at[ ])? )?
    (?P<hour>\d\d?)(?=:\d\d|\s?[ap]m)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?\s?(?P<half>[ap]m)?
    \s?\(?(?P<zone>z\b|utc\b|gmt\b|[+-]\d\d:\d\d|[a-z]+/[a-z_/-]+)?""",
    re.IGNORECASE | re.VERBOSE,
)
_JUST_PAST = 300  # seconds by which two clocks may differ
_AGAIN = 60
_FURTHEST = 40 * 86_400


def reset_in(text: str, now: float | None = None) -> float | None:
    """Find the time that a text names for a reset, in seconds since the epoch. One with no zone is local."""
    now = time.time() if now is None else now
    moment = None
    if found := _EPOCH.search(text):
        moment = float(found[1])
    elif found := _IN_SECONDS.search(text):
        moment = now + int(found[1])
    elif found := _DURATION.search(text):
        amounts = re.findall(_AMOUNT, found[1].lower())
        moment = now + sum(float(number) * _SECONDS[unit[0]] for number, unit in amounts)
    elif found := _MOMENT.search(text):
        with contextlib.suppress(ValueError, KeyError, OSError):  # no such date or zone
            moment = _next_moment(found, now)
    if moment is None or not -_JUST_PAST <= moment - now <= _FURTHEST:
        return None
    return moment if moment > now else now + _AGAIN


def in_words(moment: float) -> str:
    """Write a moment in local time, with its date unless that is today's."""
    local = datetime.fromtimestamp(moment)
    day = "" if local.date() == datetime.now().date() else f"on {local.day} {local:%B} "
    return f"{day}at {local:%H:%M}"


def _next_moment(found: re.Match[str], now: float) -> float:
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "pm" else 0)
    earliest = datetime.fromtimestamp(int(now) - _JUST_PAST, _zone(found["zone"]))
    moment = earliest.replace(hour=hour, minute=int(found["minute"] or 0), second=int(found["second"] or 0))
    if found["iso"]:
        year, month, day = map(int, found["iso"].split("-"))
        moment = moment.replace(year=year, month=month, day=day)
    elif found["month"]:
        month = _MONTHS.index(found["month"].lower()) + 1
        year = int(found["year"] or earliest.year + (month < earliest.month))
        moment = moment.replace(year=year, month=month, day=int(found["day"]))
    elif moment < earliest:
        moment += timedelta(days=1)
    return moment.timestamp()


def _zone(name: str | None) -> tzinfo | None:
    if name is None:
        return None
    if name[0] in "+-":
        return timezone(timedelta(hours=int(name[:3]), minutes=int(name[0] + name[4:])))
    return ZoneInfo(name) if "/" in name else UTC
