"""Reads a plan's file into text."""

import codecs
import re
import stat
from pathlib import Path

from desktop_app.plans.limits import MAX_BYTES, MAX_MEGABYTES
from desktop_app.plans.outline import PlanError

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")
# Given every code page, the library takes English with curly quotes for Czech.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1250", "cp1251", "cp1252", "cp932", "gb18030", "cp949", "big5")


def read_plan_file(path: Path) -> str:
    """Read the file's text, with `\\n` line ends and no byte order mark."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PlanError(f"{path} is a folder, not a plan file.")
        if not stat.S_ISREG(status.st_mode):  # reading a pipe or a device might never end
            raise PlanError(f"{path} is not a regular file.")
        if status.st_size > MAX_BYTES:
            raise PlanError(f"{path} is larger than {MAX_MEGABYTES} MB, the limit for a plan.")
        data = path.read_bytes()
    except FileNotFoundError:
        raise PlanError(f"{path} does not exist.") from None
    except OSError as error:
        raise PlanError(f"{path} cannot be read: {error.strerror}.") from None
    text = plain_text(decode(data, str(path))[0])
    if not text.strip():
        raise PlanError(f"{path} is empty.")
    return text


def decode(data: bytes, name: str) -> tuple[str, str]:
    """Decode a file's bytes. Return the text and the name of its encoding."""
    import chardet

    encoding = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True, include_encodings=_ENCODINGS)["encoding"]
    text = data.decode(encoding, "replace") if encoding else ""
    if encoding is None or "\0" in text:
        raise PlanError(f"{name} is not a text file, or needs saving as UTF-8.")
    return text, codecs.lookup(encoding).name


def plain_text(text: str) -> str:
    return text.lstrip(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")
