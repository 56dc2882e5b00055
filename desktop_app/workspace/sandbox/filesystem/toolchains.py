"""Finds the toolchains that a PATH leads to, by its folders, their links and their scripts' interpreters."""

import functools
import os
import re
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from desktop_app.workspace.files.symlinks import Route, exists, follow, is_file, is_folder, link_text, names_in
from desktop_app.workspace.sandbox.filesystem import installations
from desktop_app.workspace.sandbox.filesystem.credentials import named_by
from desktop_app.workspace.sandbox.filesystem.system import library_folders

# For a program on the PATH: the variable that moves what it manages, and the usual places in the home folder.
_MANAGED = {
    "uv": ("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python", ".local/share/uv/tools"),
    "rustup": ("RUSTUP_HOME", ".rustup"),
    "cargo": ("RUSTUP_HOME", ".rustup"),
    "pyenv": ("PYENV_ROOT", ".pyenv"),
    "rbenv": ("RBENV_ROOT", ".rbenv"),
    "gem": ("GEM_HOME", ".gem/ruby", ".local/share/gem/ruby"),
    "go": ("GOROOT",),
    "java": ("JAVA_HOME",),
    "conda": ("CONDA_ENVS_PATH", ".conda/envs", ".conda/environments.txt"),
    "micromamba": ("MAMBA_ROOT_PREFIX", "micromamba/envs", ".local/share/mamba/envs"),
    "asdf": ("ASDF_DATA_DIR", ".asdf", ".tool-versions"),
    "mise": ("MISE_DATA_DIR", ".local/share/mise", ".tool-versions"),
    "opam": ("OPAMROOT", ".opam"),
    "elan": ("ELAN_HOME", ".elan"),
    "juliaup": ("JULIAUP_DEPOT_PATH", ".julia/juliaup"),
}
_TOOLCHAIN_VARIABLES = (
    *("JAVA_HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT", "DOTNET_ROOT", "CUDA_HOME", "PLAYWRIGHT_BROWSERS_PATH"),
    *("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "PKG_CONFIG_PATH", "NODE_PATH"),
)
_SYSTEM_PREFIXES = ("/usr/", "/bin/", "/sbin/", "/etc/", "/nix/store/")
_PACKAGED = {Path("/usr/bin"), Path("/usr/sbin"), Path("/bin"), Path("/sbin")}
_PROJECT_ENVIRONMENTS = (".venv/bin", "venv/bin")
_SCRIPT_START = 1024
_STARTED_BY_SCRIPT = re.compile(rb"""(?:\A\#!|\bexec'?)[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|(\S+))""")
_HOME_IN_SCRIPT = re.compile(r"^(~|\$HOME|\$\{HOME\})(?=/)")
_PYTHON_HOME = re.compile(r"^home *= *(/.*?) *$", re.MULTILINE)
_MOST_HOPS = 4
_REMEMBERED_SECONDS = 30


def toolchain_routes(search_path: str, workspaces: Collection[Path]) -> list[Route]:
    """List what the programs on `search_path` need.

    An agent could make a link or a script in `workspaces` lead anywhere, so those lead only to known toolchains.
    """
    folders = [Path(name) for name in dict.fromkeys(search_path.split(os.pathsep)) if name.startswith("/")]
    routes: list[Route] = []
    for folder in (*folders, *(top / name for top in workspaces for name in _PROJECT_ENVIRONMENTS)):
        route = follow(folder)
        if not is_folder(route.target):
            continue
        planted = route.has_link_in(workspaces)
        if planted or any(map(route.target.is_relative_to, workspaces)):
            routes += _interpreters(route.target)
            if folder in folders:
                routes += _known_only(route, route.target) if planted else _leading(route, _own_parts(route.target))
            continue
        age = (route.target.stat().st_mtime_ns, int(time.monotonic() / _REMEMBERED_SECONDS))
        for found in _of_folder(route, Path.home(), age):
            routes += _known_only(found, found.target) if found.has_link_in(workspaces) else [found]
    extras = [*_managed(folders), *named_by(_TOOLCHAIN_VARIABLES), *library_folders()]
    routes += [found for sdk in _downloaded_go(folders) for found in _known_only(sdk, sdk.target)]
    return routes + [route for route in map(follow, extras) if _is_extra(route, workspaces)]


def needed_by_program(program: Path) -> list[Path]:
    """List what one program needs, for `Confinement.read_only`. The program comes first, as it was named."""
    started = [path for path in _started_by(program) if _is_program(path)] if _is_program(program) else []
    return list(dict.fromkeys([program, *started, *(route.target for route in _of_program(program))]))


@functools.lru_cache(maxsize=256)
def _of_folder(route: Route, _home: Path, _age: object) -> list[Route]:
    folder = route.target
    needed = installations.needed_for_folder(folder)
    routes = [*_leading(route, needed), *_base_python(folder)]
    done: set[Path] = set()
    for name in names_in(folder):
        # The system's own programs lead out of it only through the alternatives that an administrator sets.
        if folder in _PACKAGED and not (link_text(f"{folder}/{name}") or "").startswith("/"):
            continue
        if not needed and _is_program(folder / name):
            routes.append(Route(folder / name, route.links))
        routes += _of_program(folder / name, done, shown=folder)
    return list(dict.fromkeys(routes))


def _of_program(program: Path, done: set[Path] | None = None, shown: Path | None = None) -> Iterator[Route]:
    """Follow a program to the one that it starts, and so on. `done` spares looking at one twice."""
    done = set() if done is None else done
    waiting = [(program, 0)]
    while waiting:
        path, hops = waiting.pop()
        if path in done or hops > _MOST_HOPS or not _is_program(path):
            continue
        done.add(path)
        route = follow(path)
        file = route.target
        if file.parent != shown and not _is_system(file):
            yield from _leading(route, installations.needed_for_program(file))
            yield from _base_python(file.parent)
        elif any(link.parent != shown and not _is_system(link) for link, _ in route.links):
            yield route
        # A virtual environment's Python is a link, and finds its packages beside the link.
        for link, _ in route.links:
            if link.parent != shown and exists(link.parent.parent / "pyvenv.cfg"):
                yield from _leading(route, installations.needed_for_folder(link.parent))
        if file.parent not in _PACKAGED:
            waiting += [(started, hops + 1) for started in _started_by(file)]


def _started_by(script: Path) -> Iterator[Path]:
    try:
        with script.open("rb") as file:
            start = file.read(_SCRIPT_START)
    except OSError:
        return
    for match in _STARTED_BY_SCRIPT.finditer(start if start.startswith(b"#!") else b""):
        name = _HOME_IN_SCRIPT.sub(lambda _: str(Path.home()), os.fsdecode(match[1] or match[2] or match[3]))
        if name.startswith("/"):
            yield Path(name)


def _base_python(folder: Path) -> list[Route]:
    """Find the Python from which a virtual environment was made, which a copied interpreter has no link to."""
    settings = folder.parent / "pyvenv.cfg"
    if not is_file(settings) or not os.access(settings, os.R_OK):
        return []
    with settings.open(errors="replace") as file:
        homes = [follow(name) for name in _PYTHON_HOME.findall(file.read(_SCRIPT_START)) if "\0" not in name]
    return [found for home in homes for found in _known_only(home, home.target)]


def _interpreters(folder: Path) -> list[Route]:
    links = [follow(folder / name) for name in names_in(folder) if link_text(f"{folder}/{name}")]
    return [*_base_python(folder), *(found for link in links for found in _known_only(link, link.target.parent))]


def _known_only(route: Route, folder: Path) -> list[Route]:
    return [route] if _is_system(route.target) else _leading(route, installations.whole_toolchain(folder))


def _own_parts(folder: Path) -> list[Path]:
    return [path for path in installations.needed_for_folder(folder) if link_text(path) is None]


def _leading(route: Route, needed: Iterable[Path]) -> list[Route]:
    return [Route(part.target, (*route.links, *part.links)) for part in map(follow, needed)]


def _managed(folders: list[Path]) -> Iterator[Path]:
    for program, (variable, *usual) in _MANAGED.items():
        if any(exists(f"{folder}/{program}") for folder in folders):
            yield from named_by([variable])
            yield from (Path.home() / name for name in usual)
            for data in named_by(["XDG_DATA_HOME"]):
                yield from (data / name.removeprefix(".local/share/") for name in usual if "share/" in name)


def _downloaded_go(folders: list[Path]) -> list[Route]:
    """Find the toolchains of wrappers such as go1.22.0, which name them nowhere."""
    sdks = Path.home() / "sdk"
    return [follow(sdks / name / "bin") for name in names_in(sdks) if any(exists(path / name) for path in folders)]


def _is_extra(route: Route, workspaces: Collection[Path]) -> bool:
    return exists(route.target) and not route.has_link_in(workspaces) and not installations.is_common(route.target)


def _is_program(path: Path) -> bool:
    return is_file(path) and os.access(path, os.X_OK)


def _is_system(path: Path) -> bool:
    return str(path).startswith(_SYSTEM_PREFIXES)
