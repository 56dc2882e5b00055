"""Measures what a command's processes hold and have written. A process that has gone counts for nothing."""

import os
import re
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from desktop_app.workspace.files.symlinks import link_text, names_in
from desktop_app.workspace.process.capacity import disk_space, memory_backed

_FIGURE = re.compile(r"^(\w+):\s+(\d+)", re.MULTILINE)
_KILOBYTE = 1024
_BLOCK = 512


def threads_and_resident(pids: Iterable[int]) -> tuple[int, int]:
    """Count threads, and bytes of memory with a shared page counted for each process. This is the cheap measure."""
    threads = resident = 0
    for pid in pids:
        if sys.platform == "linux":
            status = _figures(f"/proc/{pid}/status")
            threads += status.get("Threads", 0)
            resident += (status.get("VmRSS", 0) + status.get("VmSwap", 0)) * _KILOBYTE
        else:
            with suppress(psutil.Error):
                resident += psutil.Process(pid).memory_info().rss
                threads += 1  # threads take no place in macOS's table
    return threads, resident


def all_shared_memory() -> int:
    """Measure all the machine's files in memory, which no command's can exceed."""
    figures = _figures("/proc/meminfo")
    return (figures.get("Shmem", 0) + figures.get("SwapTotal", 0) - figures.get("SwapFree", 0)) * _KILOBYTE


def memory_held(pids: Collection[int], in_host_folders: int) -> int:
    """Measure the bytes that the kernel cannot take back, with each shared page counted once.

    A mapped file in memory shows among both the pages and the files, so only the larger of the two counts.
    """
    private = mapped = 0
    for pid in pids:
        if figures := _figures(f"/proc/{pid}/smaps_rollup"):
            private += (figures.get("Pss_Anon", figures.get("Pss", 0)) + figures.get("SwapPss", 0)) * _KILOBYTE
            mapped += figures.get("Pss_Shmem", 0) * _KILOBYTE
        else:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                private += process.memory_full_info().uss if sys.platform == "darwin" else process.memory_info().rss
    return private + max(mapped, in_host_folders + _in_private_folders(pids) + _in_nameless_files(pids))


def bytes_written(pid: int) -> tuple[int, int]:
    """Count what a process and the children that it has reaped wrote: to anything, and to a disk."""
    figures = _figures(f"/proc/{pid}/io")
    return figures.get("wchar", 0), max(0, figures.get("write_bytes", 0) - figures.get("cancelled_write_bytes", 0))


def written_since(folders: Iterable[Path], device: int, since_ns: int) -> tuple[int, int]:
    """Add up the bytes and the number of the files on a device that changed after a time. This walks the folders."""
    size = files = 0
    waiting = list(map(str, folders))
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                with suppress(OSError):
                    found = entry.stat(follow_symlinks=False)
                    if found.st_dev == device and stat.S_ISDIR(found.st_mode):
                        waiting.append(entry.path)
                    if found.st_dev == device and found.st_ctime_ns >= since_ns:
                        size += _space_taken(found)
                        files += 1
    return size, files


def held_open(pids: Iterable[int], device: int, since_ns: int) -> int:
    """Add up the open files on a device that changed after a time, which may have been given space with no write."""
    files = {found.st_ino: found for _, found in _open_files(pids) if found.st_dev == device}
    return sum(_space_taken(found) for found in files.values() if found.st_ctime_ns >= since_ns)


def _space_taken(file: os.stat_result) -> int:
    if sys.platform == "win32":
        return file.st_size
    return file.st_blocks * _BLOCK


def _in_private_folders(pids: Iterable[int]) -> int:
    """Add up the bytes in the private /dev/shm that the sandbox gives each command."""
    used = {}
    for pid in pids:
        with suppress(OSError):
            folder = Path(f"/proc/{pid}/root/dev/shm")
            device = folder.stat().st_dev
            if device not in used and device not in memory_backed() and (space := disk_space(folder)):
                used[device] = space.used if device != Path("/dev/shm").stat().st_dev else 0
    return sum(used.values())


def _in_nameless_files(pids: Iterable[int]) -> int:
    files = {found.st_ino: found for name, found in _open_files(pids) if name.startswith("/memfd:")}
    return sum(_space_taken(found) for found in files.values())


def _open_files(pids: Iterable[int]) -> Iterator[tuple[str, os.stat_result]]:
    for folder in (Path(f"/proc/{pid}/fd") for pid in pids):
        for number in names_in(folder):
            with suppress(OSError):
                name = link_text(folder / number) or ""
                if name.startswith("/"):
                    yield name, (folder / number).stat()


def _figures(file: str) -> dict[str, int]:
    try:
        return {name: int(value) for name, value in _FIGURE.findall(Path(file).read_text(errors="replace"))}
    except OSError:
        return {}
