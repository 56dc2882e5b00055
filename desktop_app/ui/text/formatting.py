"""Numbers, times and foreign text, as the window writes them."""

import datetime
import html
import re
import unicodedata
from pathlib import Path

from desktop_app.client.queries.status import now
from desktop_app.client.views import AgentView, Status, Usage

_TOOLTIP_LENGTH = 600
_LINE_LENGTH = 2000
_HIDDEN_CATEGORIES = ("Cc", "Cf", "Cn", "Cs", "Zl", "Zp")
STATUS_ORDER = (
    Status.COMPLETED,
    Status.FAILED,
    Status.CANCELLED,
    Status.SKIPPED,
    Status.RUNNING,
    Status.WAITING,
    Status.BLOCKED,
    Status.PAUSED,
    Status.PENDING,
)


def duration(seconds: float) -> str:
    """Format seconds as a clock: 0:41, 12:05, 1:02:03."""
    minutes, rest = divmod(max(0, int(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def elapsed(seconds: float) -> str:
    """Format a short wait: 12 ms, 3.4 s, then as a clock."""
    if seconds < 0.9995:
        return f"{max(1, round(seconds * 1000))} ms"
    return f"{seconds:.1f} s" if seconds < 60 else duration(seconds)


def where(agent: AgentView) -> str:
    """Name the machine of a cluster that runs the agent, or last did."""
    return f"on {one_line(agent.machine, 40)}" if agent.machine else ""


def agent_seconds(agent: AgentView) -> float | None:
    return agent.seconds(now())


def agent_time(agent: AgentView) -> str:
    seconds = agent_seconds(agent)
    return "" if seconds is None else duration(seconds)


def moment(timestamp: float) -> str:
    then = datetime.datetime.fromtimestamp(timestamp)
    return f"{then:%H:%M}" if then.date() == datetime.date.today() else f"{then.day} {then:%b %Y, %H:%M}"


def tokens(count: int) -> str:
    """Abbreviate a count: 950, 1.2k, 212k, 20M."""
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= size * 0.9995:
            return f"{count / size:.{1 if count < 10 * size else 0}f}".removesuffix(".0") + suffix
    return str(count)


def cost(dollars: float | None) -> str:
    """Format dollars, or return an empty string when no price is known."""
    if dollars is None:
        return ""
    return "<$0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"


def usage(spent: Usage) -> str:
    return dotted(f"{tokens(spent.input_tokens + spent.output_tokens)} tokens", cost(spent.cost))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def status_word(status: Status) -> str:
    return "needs you" if status == Status.BLOCKED else status.value


def short_path(path: Path) -> str:
    try:
        return str("~" / path.relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def excerpt(text: str, length: int, lines: int) -> str:
    start = "\n".join(text[:length].split("\n")[:lines])
    if start == text:
        return text
    if start.count("```") % 2:  # half a code block says nothing
        start = start.rpartition("```")[0] or start
    return start.rstrip().removesuffix(".") + "…"


def one_line(text: str, length: int = 300) -> str:
    return shortened(" ".join(text[: 4 * length].split()), length)


def natural_order(text: str) -> str:
    """Make a sort key by which "Step 9" comes before "Step 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text.casefold())


def broken_lines(text: str) -> str:
    """Split very long lines. Qt lays out a line as a whole, so one of a megabyte would stall it."""
    lines = text.split("\n")
    return "\n".join(line[at : at + _LINE_LENGTH] for line in lines for at in range(0, len(line) or 1, _LINE_LENGTH))


def breakable(text: str) -> str:
    """Let long words wrap in a label, by zero-width spaces. Do not use it for text that can be copied."""
    return re.sub(r"\S{30,}", lambda word: "\u200b".join(word[0]), text)


def revealed(text: str) -> str:
    """Escape characters that hide or reorder text, which would let one command look like another."""
    if text.isprintable():
        return text
    hidden = (each for each in set(text) - {"\n", "\t"} if unicodedata.category(each) in _HIDDEN_CATEGORIES)
    return text.translate({ord(each): ascii(each)[1:-1] for each in hidden})


def tooltip(text: str) -> str:
    """Escape text for a tooltip, which would otherwise guess that it is markup."""
    return f'<p style="white-space:pre-wrap">{html.escape(shortened(text, _TOOLTIP_LENGTH))}</p>' if text else ""


def menu_text(text: str, length: int = 80) -> str:
    """Shorten and escape text for a menu, button or tab, where an ampersand would mark a shortcut."""
    return one_line(text, length).replace("&", "&&")
