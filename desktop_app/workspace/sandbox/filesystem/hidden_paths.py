"""Finds the hidden paths that a command failed on."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.files.symlinks import exists, follow, is_file, is_folder
from desktop_app.workspace.sandbox.confinement import Confinement, real
from desktop_app.workspace.sandbox.filesystem import installations
from desktop_app.workspace.sandbox.filesystem.layout import Access, Layout, PreparedConfinement

_COMPLAINT = re.compile(
    r"""(?ix) no\ such\ file | not\ (?:be\ )?found | no(?:t|n't)\ exist | n't\ exist | ENOENT | EACCES | FileNotFound
    | permission\ denied | not\ permitted | (?:can\ ?not|can't|could\ ?not|couldn't|unable\ to|failed\ to)\ \w+
    | bad\ interpreter | not\ a\ (?:git\ repository|directory|valid) | does\ not\ appear | is\ missing"""
)
_GIT_WITHOUT_OBJECTS = re.compile(r"bad (?:object|tree|revision)|invalid object name|unable to read [0-9a-ft]")
_MISSING_LIBRARY = re.compile(r"(.+): error while loading shared libraries: ([^:/]+):")
_FOLDER_IN_PROGRAM = re.compile(rb"(?<=[\0:])/[^\0-\x1f:]+(?=[\0:])")
_PROGRAM_START = 1_000_000
_QUOTED = re.compile(r"""'([^'\n]+)'|"([^"\n]+)"|`([^`'\n]+)[`']|‘([^’\n]+)’""")
_BETWEEN_COLONS = re.compile(r"(?:^|: )([^:\n]+)(?=:|$)")
_WORD = re.compile(r"""[^\s'"`‘’:;,()<>\[\]=|&]+""")
_HOME = re.compile(r"^(~|\$HOME|\$\{HOME\})(?=/|$)")
_NEVER_SHOWN = tuple(map(Path, ("/dev", "/proc", "/run", "/var/run")))
_TEMPORARY = tuple(map(Path, ("/tmp", "/var/tmp")))
_MOST_LINES = 200
_LONGEST_LINE = 2000
_MOST_PATHS = 5


@dataclass(frozen=True, slots=True)
class HiddenPath:
    path: Path
    allow: Path | None  # the folder or file to offer a person; None for what only the settings can open


def hidden_paths(command: str, output: str, confinement: Confinement, search_path: str) -> list[HiddenPath]:
    """List the paths that a command's output complains of, and that exist on the host and are hidden from it."""
    lines = output.splitlines()
    complaints = [index for index, line in enumerate(lines) if _COMPLAINT.search(line[:_LONGEST_LINE])]
    lacks_objects = bool(confinement.visibility.unreadable and _GIT_WITHOUT_OBJECTS.search(output))
    if not (complaints or lacks_objects):
        return []
    # Some tools, such as cargo, name the path a few lines above the cause.
    near = sorted({at for index in complaints[-_MOST_LINES:] for at in range(max(0, index - 3), index + 1)})
    names = [name for index in near for name in _names_in(lines[index][:_LONGEST_LINE])]
    names += [word for word in _words_of(command) if any(Path(word).name in lines[index] for index in complaints)]
    names += [library for index in complaints[-_MOST_LINES:] for library in _libraries(lines[index], confinement)]
    paths = dict.fromkeys(path for name in dict.fromkeys(names) for path in _host_paths(name, confinement))
    outside = [path for path in paths if confinement.visibility.unreadable or not _is_own(path, confinement)]
    if not (outside or lacks_objects):
        return []
    layout = Layout(PreparedConfinement.prepare(confinement), search_path, [real(folder) for folder in _TEMPORARY])
    found = [HiddenPath(store, None) for store in layout.history if lacks_objects and store.name == "objects"]
    found += [HiddenPath(path, _offer(path, layout, confinement)) for path in outside if _is_hidden(path, layout)]
    return found[:_MOST_PATHS]


def _names_in(line: str) -> Iterator[str]:
    line = line.replace("file://", " ")
    yield from ("".join(groups) for groups in _QUOTED.findall(line))
    yield from _BETWEEN_COLONS.findall(line)
    yield from (word.rstrip(".") or word for word in _WORD.findall(line))


def _libraries(line: str, confinement: Confinement) -> list[str]:
    """List where a library might be. The loader gives only its name, and the program holds the folders to search."""
    missing = _MISSING_LIBRARY.match(line[:_LONGEST_LINE])
    if missing and is_file(program := confinement.writable / missing[1]):
        with suppress(OSError), program.open("rb") as file:
            folders = _FOLDER_IN_PROGRAM.findall(file.read(_PROGRAM_START))
            return [f"{os.fsdecode(folder)}/{missing[2]}" for folder in folders[:_MOST_LINES]]
    return []


def _words_of(command: str) -> list[str]:
    with suppress(ValueError):
        return [word.strip(";&|()<>") for word in shlex.split(command) if "/" in word]
    return []


def _host_paths(name: str, confinement: Confinement) -> Iterator[Path]:
    """Yield what a name stands for on the host."""
    name = _HOME.sub(lambda _: str(Path.home()), name)
    if "\0" in name or not name.strip("./"):
        return
    path = real(confinement.writable / name)
    if exists(path):
        yield path
        yield from _interpreter_of(path)


def _interpreter_of(script: Path) -> Iterator[Path]:
    """Yield a script's interpreter, since bash names only the script when it cannot find that."""
    with suppress(OSError):
        if script.is_file() and os.access(script, os.X_OK):
            with script.open("rb") as file:
                named = re.match(rb"#![ \t]*(/[^\s\0]+)", file.read(256))
            if named and exists(os.fsdecode(named[1])):
                yield follow(os.fsdecode(named[1])).target


def _is_own(path: Path, confinement: Confinement) -> bool:
    return path.is_relative_to(real(confinement.writable)) and not Path.home().is_relative_to(confinement.writable)


def _is_hidden(path: Path, layout: Layout) -> bool:
    """Tell whether a command cannot find a path. A folder above something shown exists, if nearly empty."""
    if layout.access(path) is not Access.NONE or path.is_relative_to("/dev") or path.is_relative_to("/proc"):
        return False
    is_there = path in layout.rules or any(path in place.parents for place in layout.rules)
    return not (is_there and is_folder(path))


def _offer(path: Path, layout: Layout, confinement: Confinement) -> Path | None:
    """Choose the toolchain or project around the path, or else its folder, or else the file alone."""
    is_special = not (path.is_file() or path.is_dir()) or any(map(path.is_relative_to, _NEVER_SHOWN))
    if is_special or layout.is_private(path) or Path.home().is_relative_to(path):
        return None
    folder = path if path.is_dir() else path.parent
    choices = [*installations.whole_toolchain(folder), installations.project_around(folder), folder]
    checkout = confinement.visibility.checkout
    if checkout and path.is_relative_to(real(checkout)):
        choices = [folder] if folder != real(checkout) else []  # the rest of it stays hidden
    fitting = (choice for choice in choices if choice and not installations.is_common(choice))
    return next((choice for choice in fitting if not layout.is_private(choice)), path)
