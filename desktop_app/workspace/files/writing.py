"""Writing and editing files, so that each holds either its old bytes or its new ones."""

import os
import secrets
import stat
import threading
from contextlib import suppress
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.confinement import Confinement, explaining_failure
from desktop_app.workspace.files.reading import require_regular_file, text_file_bytes
from desktop_app.workspace.files.replacement import replace

# One lock for all files: a file can go by several names, and a change takes milliseconds.
_CHANGING = threading.Lock()


def write_file(confinement: Confinement, name: str, content: str) -> str:
    with explaining_failure("write", name), _CHANGING:
        path = confinement.writable(name)
        if name.endswith("/"):
            raise RetinueError(f"{name} names a folder. Write a file in it, and the folder is made too.")
        existed = path.exists()
        if existed:
            require_regular_file(path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        _swap_in(path, name, content.encode(errors="replace"))
    return f"{'Overwrote' if existed else 'Created'} {name}."


def edit_file(confinement: Confinement, name: str, old: str, new: str, *, everywhere: bool) -> str:
    with explaining_failure("edit", name), _CHANGING:
        path = confinement.writable(name)
        content, places = replace(text_file_bytes(path, name), old, new, everywhere=everywhere)
        _swap_in(path, name, content)
    return f"Edited {name}." if places == 1 else f"Edited {name} in {places} places."


def _swap_in(path: Path, name: str, content: bytes) -> None:
    previous = path.stat() if path.exists() else None
    if previous and not os.access(path, os.W_OK):
        raise RetinueError(f"{name} is read-only. Leave it, or make it writable with a command first.")
    draft = path.with_name(f".retinue-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if previous:
                _copy_permissions(previous, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(previous: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root may give a file away
            os.chown(path, previous.st_uid, previous.st_gid)
    path.chmod(stat.S_IMODE(previous.st_mode))
