"""The folders that make up the operating system, which every command reads."""

import functools
import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from desktop_app.workspace.files.symlinks import names_in

_LINUX = """
    /usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /sys /snap /var/lib/snapd/snap /var/empty
    /nix/store /nix/var/nix/profiles /gnu/store /run/current-system /run/opengl-driver
    /var/lib/dpkg /var/lib/rpm /var/lib/pacman /var/lib/alternatives /var/lib/ca-certificates /var/lib/gems
    /var/lib/ghc /var/lib/texmf /var/lib/sss/mc /var/cache/fontconfig
"""
_MACOS = """
    /System/Library /System/Cryptexes /System/Volumes/Preboot /Library /Applications /var/select /var/db/timezone
    /var/db/dyld /var/db/xcode_select_link
"""
# Each is, or can be, a link to somewhere else.
_LINKED_OUT = "/etc/resolv.conf /etc/localtime /etc/ssl/certs /etc/ssl/cert.pem /usr/local"
_SOURCE_FOLDERS = (Path("/usr/src"), Path("/usr/local/src"))
_NOT_FOR_BUILDS = (Path("/usr/local/var"), Path("/Library/Keychains"))
_REMEMBERED_SECONDS = 60


def system_paths() -> list[Path]:
    return [Path(name) for name in f"{_LINUX} {_MACOS} {_LINKED_OUT}".split()]


def library_folders() -> Iterator[Path]:
    """List the folders in which the dynamic linker is told to look."""
    folder = Path("/etc/ld.so.conf.d")
    for name in names_in(folder):
        with suppress(OSError):
            lines = (folder / name).read_text(errors="replace").splitlines()
            yield from (Path(line.strip()) for line in lines if line.startswith("/"))


def private_parts() -> list[Path]:
    """List what lies among the system's folders and is somebody's own: projects, services' data and closed files."""
    sources = [folder / name for folder in _SOURCE_FOLDERS for name in names_in(folder)]
    projects = [
        path for path in sources if not path.name.startswith(("linux", "kernels", "googletest", "gtest", "rust"))
    ]
    return [*projects, *_NOT_FOR_BUILDS, *_closed_settings(int(time.monotonic() / _REMEMBERED_SECONDS))]


@functools.lru_cache(maxsize=1)
def _closed_settings(_period: int) -> list[Path]:
    """Find what in /etc is closed to others and open to this user, as all of it is to root."""
    found = []
    waiting = ["/etc"]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_symlink():
                    continue
                if not entry.stat().st_mode & (stat.S_IROTH | stat.S_IXOTH):
                    if entry.stat().st_size and os.access(entry.path, os.R_OK):
                        found.append(Path(entry.path))
                elif entry.is_dir():
                    waiting.append(entry.path)
    return found
