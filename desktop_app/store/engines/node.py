"""Names this data folder, for its database and for the processes that it starts."""

import socket
import uuid
from pathlib import Path

from desktop_app.common import paths
from desktop_app.store.db.tables import db


def folder() -> Path:
    """Return the folder for files that belong to the open database. Each has its own engine, and so its own locks."""
    return paths.data_folder() if db.obj is None else Path(db.obj.folder)


def folder_mark() -> str:
    """Return the tag on this folder's commands. It comes from the path, so a copy of the folder never ends them."""
    return uuid.uuid5(uuid.NAMESPACE_URL, folder().resolve().as_uri()).hex[:12]


def here() -> str:
    """Return the name that rows give this machine, which is empty outside a cluster."""
    return "" if db.obj is None else str(db.obj.machine)


def node_name() -> str:
    """Return the name that people see for this data folder's engine."""
    return here() or f"{socket.gethostname().partition('.')[0]}-{folder_mark()[:6]}"


def on_this_machine(path: str) -> str:
    """Turn a path into a key that the same path on another machine does not match."""
    return f"{here()}:{path}".removeprefix(":")
