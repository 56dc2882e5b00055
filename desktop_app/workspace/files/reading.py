"""Reads text files and images, and cuts long results into pages."""

import stat
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.domain import images
from desktop_app.domain.messages import Image
from desktop_app.workspace.files.access import FileAccess, explaining_failure

LARGEST_FILE = 20_000_000
_SNIFFED_BYTES = 8000  # as git does, so that reading and searching agree on what is binary


def require_regular_file(path: Path, name: str) -> None:
    """Raise RetinueError for a folder, pipe or device. Call this before opening, which could block."""
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise RetinueError(f"{name} is a folder. Name a file; list_files shows what the folder holds.")
    if not stat.S_ISREG(mode):
        raise RetinueError(f"{name} is a pipe, socket or device. Name a regular file.")


def _file_bytes(path: Path, name: str) -> bytes:
    require_regular_file(path, name)
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise RetinueError(f"{name} is too large to open ({size:,} bytes). Use search or a command on it.")
    return path.read_bytes()


def text_file_bytes(path: Path, name: str) -> bytes:
    content = _file_bytes(path, name)
    if b"\0" in content[:_SNIFFED_BYTES]:
        raise RetinueError(f"{name} is binary or not UTF-8 text ({len(content):,} bytes). Use a command on it.")
    return content


def read_text(confinement: FileAccess, name: str) -> str:
    with explaining_failure("read", name):
        return text_file_bytes(confinement.readable(name), name).decode("utf-8-sig", "replace")


def read_image(confinement: FileAccess, name: str) -> Image:
    with explaining_failure("read", name):
        return images.from_bytes(_file_bytes(confinement.readable(name), name), name)


def lines_of(text: str) -> list[str]:
    """Split text into lines as git counts them, without their endings."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def numbered(number: int, line: str) -> str:
    return f"{number}\t{line}"


def read_page(confinement: FileAccess, name: str, *, offset: int, limit: int | None, column: int, size: int) -> str:
    """Read up to `size` characters from line `offset` and its `column`, both counted from 1, and how to read on."""
    text = read_text(confinement, name)
    if not text:
        return "[The file is empty.]"
    lines = lines_of(text)
    if offset > len(lines):
        raise RetinueError(f"{name} ends at line {len(lines)}. Use a lower offset.")
    first = lines[offset - 1]
    if column > max(len(first), 1):
        raise RetinueError(f"Line {offset} of {name} ends at column {len(first)}. Use a lower column.")
    page = [numbered(offset, first[column - 1 : column - 1 + size])]
    if len(first) >= column + size:
        way_on = f"offset={offset}, column={column + size}"
        return f"{page[0]}\n[Line {offset} has {len(first)} characters. Continue with {way_on}.]"
    room = size - len(page[0])
    for number, line in enumerate(lines[offset : None if limit is None else offset - 1 + limit], offset + 1):
        shown = numbered(number, line)
        room -= len(shown) + 1
        if room < 0:
            break
        page.append(shown)
    last = offset - 1 + len(page)
    if last < len(lines):
        page.append(f"[Lines {offset}-{last} of {len(lines)}. Continue with offset={last + 1}.]")
    return "\n".join(page)


def page_of(findings: Iterable[str], *, offset: int, size: int, total: int | None = None) -> str:
    """Join the findings after the first `offset` that fit in `size` characters, and say how to get the next."""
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
