"""The name of this data folder's engine."""

import socket
import uuid

from desktop_app import paths


def folder_mark() -> str:
    """Marks this folder's commands. It comes from the path, so that a copy of the folder never ends them."""
    return uuid.uuid5(uuid.NAMESPACE_URL, paths.data_folder().resolve().as_uri()).hex[:12]


def node_name() -> str:
    return f"{socket.gethostname().partition('.')[0]}-{folder_mark()[:6]}"
