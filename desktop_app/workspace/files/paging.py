"""Cutting a long list of findings into pages."""

from collections.abc import Iterable
from itertools import islice


def page_of(findings: Iterable[str], *, offset: int, size: int, total: int | None = None) -> str:
    """The findings after the first `offset` that fit in `size` characters, and how to get the next ones."""
    page: list[str] = []
    for finding in islice(findings, offset, None):
        size -= len(finding) + 1
        if size < 0 and page:
            shown = offset + len(page)
            rest = "More" if total is None else f"{total - shown} more"
            page.append(f"[{rest} follow. Narrow the pattern, or continue with offset={shown}.]")
            break
        page.append(finding)
    return "\n".join(page)
