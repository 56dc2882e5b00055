"""Writes and edits files, so that each holds either its old bytes or its new ones."""

import codecs
import os
import re
import threading
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from desktop_app.common.errors import RetinueError
from desktop_app.common.files import write_atomically
from desktop_app.workspace.files import nearest_match
from desktop_app.workspace.files.access import FileAccess, explaining_failure
from desktop_app.workspace.files.reading import LARGEST_FILE, require_regular_file, text_file_bytes

# One lock for all files: a file can go by several names, and a change takes milliseconds.
_CHANGING = threading.Lock()
_ENDING = re.compile(rb"\r?\n")
_BARE_NEWLINE = re.compile(rb"(?<!\r)\n")
_EITHER_ENDING = rb"(?:\r\n|(?<!\r)\n)"
# By byte order mark. UTF-32's begins with UTF-16's.
_WIDE_ENCODINGS = {"\ufeff".encode(name): name for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}


class Edit(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


class _NotFoundError(RetinueError):
    pass


def write_file(confinement: FileAccess, name: str, content: str) -> str:
    with explaining_failure("write", name), _CHANGING:
        path = confinement.writable(name)
        if name.endswith("/"):
            raise RetinueError(f"{name} names a folder. Write a file in it, and the folder is made too.")
        existed = path.exists()
        typed = content.encode(errors="replace")
        if existed:
            require_regular_file(path, name)
            with path.open("rb") as file:
                typed = _in_the_manner_of(file.read(LARGEST_FILE), typed)
        path.parent.mkdir(parents=True, exist_ok=True)
        _write(path, name, typed)
    return f"{'Overwrote' if existed else 'Created'} {name}."


def _in_the_manner_of(old: bytes, typed: bytes) -> bytes:
    """Give new content the old one's line endings and byte order mark, neither of which reading shows.

    Content that has its own CRLF keeps its endings.
    """
    for mark, encoding in _WIDE_ENCODINGS.items():
        if old.startswith(mark):
            narrow = _in_the_manner_of(old.decode(encoding, "replace").encode(), typed)
            return narrow.decode().encode(encoding)
    if typed == old.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"):
        return old
    if b"\r\n" not in typed and 2 * old.count(b"\r\n") > old.count(b"\n"):
        typed = typed.replace(b"\n", b"\r\n")
    return codecs.BOM_UTF8 + typed.removeprefix(codecs.BOM_UTF8) if old.startswith(codecs.BOM_UTF8) else typed


def edit_file(confinement: FileAccess, name: str, edits: Sequence[Edit]) -> str:
    """Make the edits in order, each on the outcome of the last. If one fails, the file stays as it was."""
    with explaining_failure("edit", name), _CHANGING:
        path = confinement.writable(name)
        if not path.exists():
            raise RetinueError(f"{name} does not exist. Find the file with list_files, or create it with write_file.")
        content = text_file_bytes(path, name)
        places = 0
        for number, edit in enumerate(edits, 1):
            try:
                content, count = replace(content, edit.old, edit.new, everywhere=edit.everywhere)
            except RetinueError as error:
                which = f"In edit {number} of {len(edits)}, " if len(edits) > 1 else ""
                advice = ""
                if isinstance(error, _NotFoundError) and not confinement.hides(path):
                    advice = nearest_match.advice(content.decode("utf-8-sig", "replace"), edit.old, edit.new)
                raise RetinueError(f"{name} was not changed. {which}{error} {advice}".rstrip(" ")) from None
            places += count
        _write(path, name, content)
    return f"Edited {name}." if places == 1 else f"Edited {name} in {places} places."


def _write(path: Path, name: str, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise RetinueError(f"{name} is read-only. Leave it, or make it writable with a command first.")
    write_atomically(path, content)


def replace(content: bytes, old: str, new: str, *, everywhere: bool) -> tuple[bytes, int]:
    """Replace text in a file's bytes, whatever its line endings. Return the content and the number of matches."""
    if not old:
        raise RetinueError("`old` is empty. Quote the text to replace, or use write_file for a whole file.")
    if old == new:
        raise RetinueError("`old` and `new` are the same. Put the changed text in `new`.")
    wanted = old.encode(errors="replace")
    typed = new.encode(errors="replace")
    pattern = re.compile(_EITHER_ENDING.join(map(re.escape, _BARE_NEWLINE.split(wanted))))
    first = pattern.search(content)
    if first is None:
        hint = " Leave out any \ufffd: it stands for bytes that are not UTF-8." if "\ufffd" in old else ""
        raise _NotFoundError(f"`old` was not found.{hint}")
    if not everywhere and (second := pattern.search(content, first.start() + 1)):
        one, other = (content.count(b"\n", 0, match.start()) + 1 for match in (first, second))
        raise RetinueError(
            f"`old` matches more than once, first at lines {one} and {other}. "
            "Quote more of the text around it, or set `all` to replace every match."
        )
    changes_only_endings = _ENDING.split(wanted) == _ENDING.split(typed)
    if changes_only_endings or b"\n" not in typed or b"\r\n" not in content:
        return pattern.subn(lambda _: typed, content)
    return pattern.subn(lambda match: _with_local_endings(typed, match), content)


def _with_local_endings(typed: bytes, match: re.Match[bytes]) -> bytes:
    """Give a replacement the file's line endings. A kept line keeps its own; a new one follows the match's first."""
    *lines, rest = _ENDING.split(typed)
    endings = [_ending_near(match.string, match.start())] * len(lines)
    old_endings = _ENDING.findall(match[0])
    if len(set(old_endings)) > 1:
        old_lines = _ENDING.split(match[0])[:-1]
        for change, old_start, old_end, start, end in SequenceMatcher(None, old_lines, lines).get_opcodes():
            if change in ("equal", "replace"):
                count = min(old_end - old_start, end - start)
                endings[start : start + count] = old_endings[old_start : old_start + count]
    return b"".join(line + ending for line, ending in zip(lines, endings, strict=True)) + rest


def _ending_near(content: bytes, position: int) -> bytes:
    newline = content.find(b"\n", position)
    if newline < 0:
        newline = content.rfind(b"\n")
    return b"\r\n" if content.endswith(b"\r", 0, newline) else b"\n"
