"""The bounds on one command's memory, processes and disk, and whether it has passed one."""

import tempfile
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.process import capacity, resource_usage
from desktop_app.workspace.process.capacity import MEGABYTE, DiskSpace

MOST_PROCESSES = 8192  # with their threads
DISK_RESERVE = 2000 * MEGABYTE  # more than a fast disk takes between two looks
FILES_RESERVE = 50_000
_LEAST_BYTES = 10 * MEGABYTE
_LEAST_FILES = 1000
_SECONDS_BETWEEN_WALKS = 1
_CLOCK_SLACK_NS = 10_000_000  # files are dated by a coarser clock


@dataclass(slots=True)
class _Volume:
    folder: Path
    device: int
    at_start: DiskSpace
    next_walk: float = 0


class Bounds:
    """Checks one command's bounds. Make it just before the start. `folders` are where a sandbox lets it write."""

    def __init__(self, workspace: Path, memory_limit: int | None, folders: Collection[Path] = ()) -> None:
        self._memory_limit = memory_limit * MEGABYTE if memory_limit else capacity.memory() // 2
        self._folders = list(folders or [workspace])
        self._started_ns = time.time_ns() - _CLOCK_SLACK_NS
        self._written = (0, 0)
        self._volumes: dict[int, _Volume] = {}
        elsewhere = () if folders else (Path.home(), Path(tempfile.gettempdir()), *capacity.memory_backed().values())
        for folder in (*self._folders, *elsewhere):
            with suppress(OSError):
                device = folder.stat().st_dev
                if device not in self._volumes and (space := capacity.disk_space(folder)):
                    self._volumes[device] = _Volume(folder, device, space)

    def passed(self, pids: Collection[int]) -> str:
        """Say which bound the command's processes have passed, if any."""
        threads, resident = resource_usage.threads_and_resident(pids)
        most = min(MOST_PROCESSES, capacity.process_table() // 2)
        if threads > most:
            return f"it was filling the process table, with more than {most:,} processes and threads"
        counts = [resource_usage.bytes_written(pid) for pid in pids]
        # An orphan takes its count with it when it exits.
        self._written = (
            max(self._written[0], sum(anywhere for anywhere, _ in counts)),
            max(self._written[1], sum(to_disk for _, to_disk in counts)),
        )
        spaces = [(volume, space) for volume in self._volumes.values() if (space := capacity.disk_space(volume.folder))]
        if resident + resource_usage.all_shared_memory() > self._memory_limit:
            in_memory = [pair for pair in spaces if pair[0].device in capacity.memory_backed()]
            in_folders = sum(self._share_of_growth(volume, space, pids) for volume, space in in_memory)
            if resource_usage.memory_held(pids, in_folders) > self._memory_limit:
                return f"it used more than {self._memory_limit // MEGABYTE:,} MB of memory (the setting command_memory)"
        for volume, space in spaces:
            if self._is_filling(volume, space, pids):
                return (
                    f"it was filling the disk that holds {volume.folder}, which has {space.free // MEGABYTE:,} MB left"
                )
        return ""

    def _share_of_growth(self, volume: _Volume, space: DiskSpace, pids: Collection[int]) -> int:
        """Estimate the command's share of a disk's growth, which is at most what it is seen to have written."""
        growth = space.used - volume.at_start.used
        if growth < _LEAST_BYTES:
            return 0
        written = self._written[0 if volume.device in capacity.memory_backed() else 1]
        return min(growth, max(written, resource_usage.held_open(pids, volume.device, self._started_ns)))

    def _is_filling(self, volume: _Volume, space: DiskSpace, pids: Collection[int]) -> bool:
        """Tell whether the command is filling a disk.

        On one that was nearly full, it may take half of what was left.
        """
        start = volume.at_start
        lost_bytes = start.free - space.free
        lost_files = start.free_files - space.free_files
        lacks_bytes = space.free < bytes_to_keep(start) and lost_bytes > _LEAST_BYTES
        lacks_files = space.free_files < files_to_keep(start) and lost_files > _LEAST_FILES
        if not (lacks_bytes or lacks_files):
            return False
        # Its share must be a real one, or it would be ended for another program's download.
        enough = max(_LEAST_BYTES, min(lost_bytes // 4, DISK_RESERVE))
        if lacks_bytes and self._share_of_growth(volume, space, pids) >= enough:
            return True
        began = time.monotonic()
        if began < volume.next_walk:
            return False
        size, files = resource_usage.written_since(self._folders, volume.device, self._started_ns)
        volume.next_walk = began + max(_SECONDS_BETWEEN_WALKS, 10 * (time.monotonic() - began))
        return (lacks_bytes and size >= enough) or (lacks_files and files >= max(_LEAST_FILES, lost_files // 4))


def bytes_to_keep(at_start: DiskSpace) -> int:
    return min(DISK_RESERVE, at_start.size // 10, at_start.free // 2)


def files_to_keep(at_start: DiskSpace) -> int:
    return min(FILES_RESERVE, at_start.files // 10, at_start.free_files // 2)
