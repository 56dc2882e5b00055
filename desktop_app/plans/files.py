"""From a file to a plan's text."""

import re
import stat
from pathlib import Path

from desktop_app.plans.limits import MAX_BYTES, MAX_MEGABYTES
from desktop_app.plans.outline import PlanError

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")
# Given every code page, the library takes UTF-8 with a drawn folder tree for Cyrillic, and French for Polish.
_ENCODINGS = [
    "ascii",
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp932",
    "gb18030",
    "cp949",
    "big5",
]


def read_plan_file(path: Path) -> str:
    """The file's text, with `\\n` line ends and no byte order mark."""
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
    """The text and the name of its encoding."""
    from charset_normalizer import from_bytes

    # A plan that mentions `charset=latin-1` is talking about some other file.
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise PlanError(f"{name} is not a text file, or needs saving as UTF-8.")
    return str(match), match.encoding


def plain_text(text: str) -> str:
    return text.lstrip(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")
