"""Cuts a plan's text into pages of Markdown that are each quick to render."""

import re

from desktop_app.plans.syntax.front_matter import find_front_matter

PAGE_LENGTH = 40_000
_LONGEST_LINE = 10_000
_JSON_START = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+\{)')
_FENCE = re.compile(r"\s*+(`{3,}+(?=[^`]*+$)|~{3,}+)(.*)")
_CODE = "`" * 12  # longer than any fence that the code itself is likely to hold


def pages_of(text: str) -> list[str]:
    """JSON and front matter become code blocks. A code block that spans pages is opened again on each."""
    pages: list[str] = []
    page: list[str] = []
    length = 0
    fence = ""
    language = ""
    for line in _markdown_lines(text):
        at_a_break = not fence and (not line or line.startswith("#"))
        if length > (PAGE_LENGTH * 3 // 4 if at_a_break else PAGE_LENGTH):
            pages.append("\n".join([*page, fence]))
            page = [fence + language] if fence else []
            length = 0
        if found := _FENCE.match(line):
            if not fence:
                fence = found[1]
                language = found[2]
            elif found[1].startswith(fence) and not found[2].strip():
                fence = ""
        page.append(line)
        length += len(line) + 1
    return [*pages, "\n".join(page)]


def _markdown_lines(text: str) -> list[str]:
    lines = text.split("\n")
    if _JSON_START.match(text):
        lines = [f"{_CODE}json", *lines, _CODE]
    elif front := find_front_matter(lines):
        closed = lines[front[-1]].rstrip() in ("---", "...")
        lines[front.start : front.stop] = [f"{_CODE}yaml", *lines[front.start + 1 : front.stop - closed], _CODE]
    return [line[start : start + _LONGEST_LINE] for line in lines for start in range(0, len(line) or 1, _LONGEST_LINE)]
