"""Keeps the secrets in a program's definition off the screen. Dots that are left alone stand for what they hid."""

import re
from collections.abc import Mapping

from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import VARIABLE

DOTS = "•" * 8
_SECRET_WORD = r"(?:key|token|secret|passw(?:or)?d|pwd|auth(?:orization)?|cookie|credentials?|pat)"
_SECRET_NAME = re.compile(rf"(?:(?<![a-z])|api){_SECRET_WORD}(?![a-z])|token|secret|password", re.IGNORECASE)
# A password in an address, a bearer token, or the value of an option or parameter that is named like a secret.
_SECRET_IN_LINE = re.compile(
    rf"(?P<before>(?P<login>://[^/@:\s]*:(?=[^/\s]+@))|bearer |(?:[-_?&]|api){_SECRET_WORD}[= ])"
    r"(?P<secret>(?(login)[^/\s]+(?=@)|(?:'[^']*'|[^\s&'-][^\s&']*)))",
    re.IGNORECASE,
)


def masked_line(line: str) -> str:
    return _SECRET_IN_LINE.sub(lambda match: match["before"] + DOTS if _is_literal(match["secret"]) else match[0], line)


def unmasked_line(typed: str, original: str) -> str:
    """Put the secrets back in an edited line.

    Each run of dots takes the secret that followed the same words, in order.
    """
    for match in _SECRET_IN_LINE.finditer(original):
        if _is_literal(match["secret"]):
            typed = typed.replace(match["before"] + DOTS, match[0], 1)
    return _without_dots(typed, "the command")


def masked_pairs(pairs: Mapping[str, str]) -> dict[str, str]:
    return {
        name: DOTS if _SECRET_NAME.search(name) and _is_literal(value) else masked_line(value)
        for name, value in pairs.items()
    }


def unmasked_pairs(typed: Mapping[str, str], original: Mapping[str, str]) -> dict[str, str]:
    shown = masked_pairs(original)
    return {
        name: original[name] if value == shown.get(name) else _without_dots(value, name)
        for name, value in typed.items()
    }


def _is_literal(value: str) -> bool:
    return bool(value) and not VARIABLE.search(value)


def _without_dots(text: str, place: str) -> str:
    if DOTS[0] in text:
        raise RetinueError(f"The dots in {place} hide a secret that no longer fits there: type it again.")
    return text
