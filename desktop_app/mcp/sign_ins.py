"""Where the sign-in for a server's URL is kept: in a folder of its own, encrypted with one key for all.

That key is stored as a provider's is. The tokens themselves are too long for some keyrings, and no keyring can keep two
processes from spending one refresh token twice.
"""

import hashlib
import shutil
from pathlib import Path

from desktop_app.common.paths import data_folder

KEY_NAME = "mcp-sign-ins"


def folder_of(url: str) -> Path:
    return data_folder() / "sign-ins" / hashlib.sha256(url.encode()).hexdigest()[:32]


def may_exist(url: str) -> bool:
    """Tell whether a sign-in is worth looking for, which can make a keyring ask for its password."""
    return folder_of(url).is_dir()


def remove(url: str) -> None:
    shutil.rmtree(folder_of(url), ignore_errors=True)
