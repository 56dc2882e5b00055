"""How much memory, disk and room for processes this machine has."""

import functools
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MEGABYTE = 1_000_000
_USUAL_PROCESS_TABLE = 32768
_CGROUPS = Path("/sys/fs/cgroup")


@dataclass(frozen=True, slots=True)
class DiskSpace:
    """What a file system has, in bytes and in files."""

    size: int
    free: int
    files: int
    free_files: int
    used: int


@functools.cache
def memory() -> int:
    """Measure the machine's memory in bytes, or the container's share of it."""
    return min([psutil.virtual_memory().total, *_cgroup_limits("memory.max")])


@functools.cache
def process_table() -> int:
    """Count the processes and threads that this user can have."""
    limits = [*_number_in(Path("/proc/sys/kernel/pid_max")), *_number_in(Path("/proc/sys/kernel/threads-max"))]
    if sys.platform != "win32":
        import resource

        limits += [limit for limit in resource.getrlimit(resource.RLIMIT_NPROC) if limit > 0]
    return min([*limits, *_cgroup_limits("pids.max")], default=_USUAL_PROCESS_TABLE)


def disk_space(folder: str | Path) -> DiskSpace | None:
    if sys.platform == "win32":
        return None
    try:
        found = os.statvfs(folder)
    except OSError:
        return None
    block = found.f_frsize
    used = (found.f_blocks - found.f_bfree) * block
    return DiskSpace(found.f_blocks * block, found.f_bavail * block, found.f_files, found.f_favail, used)


@functools.cache
def memory_backed() -> dict[int, Path]:
    """Find the file systems that keep their files in memory, by their device numbers."""
    found = {}
    for mount in psutil.disk_partitions(all=True):
        if mount.fstype in ("tmpfs", "devtmpfs"):
            with suppress(OSError):
                found[Path(mount.mountpoint).stat().st_dev] = Path(mount.mountpoint)
    return found


def _cgroup_limits(name: str) -> list[int]:
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            if line.startswith("0::/"):
                group = Path(line.removeprefix("0::/"))
                return [limit for folder in (group, *group.parents) for limit in _number_in(_CGROUPS / folder / name)]
    return []


def _number_in(file: Path) -> list[int]:
    with suppress(OSError, ValueError):
        return [int(file.read_text())]
    return []
