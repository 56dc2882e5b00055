"""Who this data folder is, to its database and to the processes that it starts."""

import functools
import secrets
import socket
import uuid
from pathlib import Path

from filelock import FileLock

from desktop_app.common import paths
from desktop_app.store.db.tables import db


def folder() -> Path:
    """Each database has an engine of its own, and so its own locks."""
    return Path(db.obj.folder) if in_cluster() else paths.data_folder()


def in_cluster() -> bool:
    return db.obj is not None and bool(db.obj.shared)


def folder_mark() -> str:
    """Marks this folder's commands. It comes from the path, so that a copy of the folder never ends them."""
    return uuid.uuid5(uuid.NAMESPACE_URL, folder().resolve().as_uri()).hex[:12]


def node_name() -> str:
    return here() or f"{_host()}-{folder_mark()[:6]}"


def here() -> str:
    """How rows name this machine. Outside a cluster that is empty, so the data folder can be moved."""
    return _member_name(folder()) if in_cluster() else ""


def on_this_machine(path: str) -> str:
    """A path as a key, which the same path on another machine does not match."""
    return f"{here()}:{path}" if in_cluster() else path


@functools.cache
def _member_name(own_folder: Path) -> str:
    """Kept in a file, since a laptop's host name changes with its network, and its runs must find it again."""
    file = own_folder / "name"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.read_text().strip():
            file.write_text(f"{_host()}-{secrets.token_hex(3)}")
        return file.read_text().strip()


def _host() -> str:
    return socket.gethostname().partition(".")[0]
