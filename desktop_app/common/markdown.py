"""Quotes text in Markdown, so that what people, models and commands wrote is never taken for markup."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$!:@]|(?<=www)\.")  # and what makes an address a link


def inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def code(text: str) -> str:
    ticks = _ticks(text, 1)
    return f"{ticks} {' '.join(text.split())} {ticks}"


def block(text: str) -> str:
    fence = _ticks(text, 3)
    return f"{fence}text\n{text.rstrip()}\n{fence}"


def _ticks(text: str, least: int) -> str:
    """Make a run of backticks longer than any in the text, which then cannot close its own quotation."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall(r"`+", text))])
