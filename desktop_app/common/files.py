"""Writing a file so that it holds either its old bytes or its new ones."""

import os
import re
import secrets
import stat
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600
DRAFT_NAME = re.compile(r"(^|/)\.retinue-[0-9a-f]{16}\.tmp$")  # what a write that was killed leaves behind


def write_atomically(path: Path, content: bytes | str, *, mode: int | None = None, sync: bool = True) -> None:
    """Write a draft beside `path`, then rename it over `path`. Text is written as UTF-8, with its line ends as given.

    Without `mode`, a file that exists keeps its mode and owner. A link at `path` is replaced, not followed.
    With `sync=False` readers still see a whole file, but a power cut may leave it empty.
    """
    data = content.encode() if isinstance(content, str) else content
    draft = path.with_name(f".retinue-{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            if mode is None:
                _copy_permissions(path, draft)
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(source: Path, target: Path) -> None:
    try:
        status = source.lstat()
    except FileNotFoundError:
        return
    if not stat.S_ISREG(status.st_mode):
        return
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root may give a file away
            os.chown(target, status.st_uid, status.st_gid)
    target.chmod(stat.S_IMODE(status.st_mode))
