"""The options by which bubblewrap builds one command's view of the files."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from desktop_app.workspace.files.symlinks import follow
from desktop_app.workspace.sandbox.confinement import SandboxError, real
from desktop_app.workspace.sandbox.filesystem.layout import Access, Layout, PreparedConfinement

TMP = Path("/tmp")
_ROOT = Path("/")
_SHARED_FOLDERS = (TMP, Path("/var/tmp"), Path("/run"), Path("/var/run"))
_KERNEL_FOLDERS = (Path("/dev"), Path("/proc"))


def mount_options(prepared: PreparedConfinement, search_path: str, descriptor_of: Callable[[bytes], int]) -> list[str]:
    writable = prepared.confinement.writable
    temporary = prepared.confinement.temporary
    tmp = real(TMP)
    if tmp.is_relative_to(writable):
        raise SandboxError(f"the workspace {writable} holds every program's temporary files, so choose a folder in it")
    shared = {real(folder) for folder in _SHARED_FOLDERS if folder.is_dir()}
    layout = Layout(prepared, search_path, [*shared, *_KERNEL_FOLDERS], _host_sockets())
    layout.rules[tmp] = Access.NONE  # always the owner's own
    layout.links |= {link: text for folder in _SHARED_FOLDERS for link, text in follow(folder).links}

    # Bubblewrap's own root is an empty folder.
    options = ["--ro-bind", "/", "/"] if layout.access(_ROOT) is Access.READ else []
    options += ["--dev", "/dev"]
    # Root needs no capability to change the kernel's settings there, so its /proc is read-only.
    is_root = sys.platform == "linux" and os.geteuid() == 0
    options += ["--ro-bind", "/proc", "/proc"] if is_root else ["--proc", "/proc"]
    sealing = ["--remount-ro", "/"]
    for path in sorted(
        layout.rules.keys() - {_ROOT, *_KERNEL_FOLDERS}, key=lambda path: _mounting_order(path, writable)
    ):
        name = str(path)
        access = layout.rules[path]
        if path == tmp:
            _remove_links_at_mount_points(layout, tmp, temporary)
            options += _writable(temporary, path, layout)
        elif access is Access.WRITE:
            options += _writable(path, path, layout)
        elif access is Access.READ:
            options += ["--ro-bind", name, name]
        elif path.is_dir():
            options += ["--tmpfs", name]
            sealing += ["--remount-ro", name]  # last, as mount points may have to be made in it
        else:
            options += ["--ro-bind", os.devnull, name]
    for link, text in layout.links.items():
        if layout.access(link) is Access.NONE and not _is_left_from_before(link, layout, temporary):
            options += ["--symlink", text, str(link)]
    for file, content in layout.censored.items():
        options += ["--ro-bind-data", str(descriptor_of(content)), str(file)]
    return options + sealing


def _mounting_order(path: Path, writable: Path) -> tuple[bool, Path]:
    """Sort outer mounts before inner. The workspace goes early, so a link swapped into it uncovers nothing later."""
    return not (writable.is_relative_to(path) or path.is_relative_to(writable)), path


def _writable(source: Path, target: Path, layout: Layout) -> list[str]:
    """Bind a writable folder, and pin the folders above its guarded paths: Linux never renames a mount point."""
    bind = ["--bind", str(source), str(target)]
    pins = [word for folder in layout.folders_leading_to_rules(target) for word in ("--tmpfs", str(folder))]
    return [*bind, *pins, *bind] if pins else bind


def _remove_links_at_mount_points(layout: Layout, tmp: Path, temporary: Path) -> None:
    """Delete links where bubblewrap will make mount points in the owner's /tmp, since it would follow them."""
    for path in sorted({*layout.folders_leading_to_rules(tmp), *layout.rules}):
        if tmp in path.parents and (place := temporary / path.relative_to(tmp)).is_symlink():
            place.unlink()


def _is_left_from_before(link: Path, layout: Layout, temporary: Path) -> bool:
    """Tell whether an earlier command's sandbox made this link in /tmp. Bubblewrap refuses to make it twice."""
    tmp = real(TMP)
    if next((folder for folder in link.parents if folder in layout.rules), None) != tmp:
        return False
    return os.path.lexists(temporary / link.relative_to(tmp))


def _host_sockets() -> Iterator[Path]:
    """Yield the host's sockets that are bound to paths. Each must be covered, as a read-only mount is no bar."""
    rows = (line.split(maxsplit=7) for line in Path("/proc/net/unix").read_bytes().splitlines())
    for name in {os.fsdecode(row[7]) for row in rows if len(row) == 8 and row[7].startswith(b"/")}:
        with suppress(OSError):
            if stat.S_ISSOCK(Path(name).stat().st_mode):
                yield real(name)
