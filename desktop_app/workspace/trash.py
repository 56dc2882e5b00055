"""Deletes large folders in the background, by a process that outlives this one.

They are first moved to `trash/` in the data folder, which takes no time. Each new engine deletes what is still there.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from desktop_app.common import paths
from desktop_app.workspace.git.plumbing import disk

# Some tools leave read-only folders. The shell returns at once, so there is no child to wait for.
_DELETE = r"""(nice rm -rf "$@" || { find "$@" -type d ! -perm -700 -exec chmod u+rwx {} \; ; rm -rf "$@"; }) &"""


def put(places: Iterable[Path]) -> None:
    """Take files and folders out of their places now, and have them deleted. A link is deleted, not followed."""
    present = [place for place in places if os.path.lexists(place)]
    if not present:
        return
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        batch = Path(tempfile.mkdtemp(dir=_folder()))
        for number, place in enumerate(present):
            place.rename(batch / str(number))
    except OSError:  # a full disk, another disk, or a read-only folder
        for place in present:
            disk.delete(place)
        empty()
    else:
        _delete([batch])


def empty(*, wait: bool = False) -> None:
    """Delete whatever is in the trash, such as what a power cut left there."""
    if batches := list(_folder().glob("*")):
        _delete(batches, wait=wait)


def _folder() -> Path:
    return paths.data_folder().absolute() / "trash"


def _delete(batches: list[Path], *, wait: bool = False) -> None:
    if sys.platform == "win32":
        for batch in batches:
            disk.delete(batch)
        return
    subprocess.run(
        ["/bin/sh", "-c", _DELETE + " wait" * wait, "retinue-trash", *batches],
        cwd="/",
        env={"PATH": os.pathsep.join([os.defpath, os.environ.get("PATH", os.defpath)])},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
