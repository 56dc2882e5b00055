"""Tells an installed toolchain from a project or a person's folder, and finds which of its parts a program needs."""

import functools
from collections.abc import Iterator
from pathlib import Path

from desktop_app.workspace.files.symlinks import exists, is_folder, names_in

PROGRAM_FOLDERS = {"bin", "sbin", "shims", "condabin", "libexec", "Scripts"}
# A folder that holds all the paths of one entry is one toolchain, and is needed whole.
_SIGNS = (
    ("conda-meta",),
    ("Cellar", "bin"),  # Homebrew
    ("shims", "versions"),  # pyenv, rbenv, nodenv and the like
    ("shims", "installs"),  # asdf, mise
    ("nvm.sh", "versions"),
    ("bin/node", "include/node"),
    ("bin/go", "pkg/tool"),
    ("bin/java", "release"),
    ("bin/rustc", "lib/rustlib"),
    ("bin/mvn", "boot"),
    ("bin/flutter", "packages/flutter"),
    ("bin/nvcc", "nvvm"),
    ("bin/volta", "tools"),
    ("bin/ghcup", "ghc"),
)
_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg")
_PARTS_OF_DOT_LOCAL = ("lib", "lib64", "libexec", "include")  # its `share` holds every application's data
_SIGNS_OF_A_PROJECT = {
    *(".git", ".hg", ".svn", ".jj", ".env", ".envrc", "pyproject.toml", "setup.py", "requirements.txt"),
    *("package.json", "Cargo.toml", "go.mod", "Gemfile", "composer.json", "pom.xml", "build.gradle", "Makefile"),
}
_COMMON_IN_HOME = (
    ".local",
    ".local/share",
    ".local/state",
    ".config",
    ".cache",
    "Library",
    "Library/Application Support",
)
_PERSONAL_IN_HOME = ("Desktop", "Documents", "Downloads")


def whole_toolchain(folder: Path) -> list[Path]:
    """Name the toolchain whose programs are in `folder`, if it is of a known kind, and the one that manages it."""
    top = folder.parent
    if folder.name not in PROGRAM_FOLDERS or is_common(top):
        return []
    # Conda keeps its environments in envs/, pyenv its Pythons in versions/, nvm its Nodes in versions/node/.
    managers = [place for place in top.parents[1:3] if not is_common(place) and _is_toolchain(place)]
    return [top, *managers] if _is_toolchain(top) or _is_python(top) else managers


def needed_for_folder(folder: Path) -> list[Path]:
    """List what the programs in a folder on the PATH need, the folder included."""
    if around := _around(folder):
        return around
    if is_common(folder) or _is_project(folder) or any(exists(folder / name / ".git") for name in names_in(folder)):
        return []  # its programs are shown one by one
    return [folder]


def needed_for_program(file: Path) -> list[Path]:
    """List what a program that a link or a script leads to needs, the program included."""
    folder = file.parent
    if around := _around(folder):
        return around
    if is_common(folder) or _is_project(folder):
        return [file]
    return [folder] if _is_in_dot_folder(folder) else [file, *_parts(folder)]


def project_around(path: Path) -> Path | None:
    """Find the top of the repository that holds `path`, or else the nearest folder that looks like a project."""
    folders = [folder for folder in (path, *path.parents) if not is_common(folder)]
    repositories = (folder for folder in folders if exists(folder / ".git"))
    return next(repositories, None) or next((folder for folder in folders if _has_project_files(folder)), None)


def _around(folder: Path) -> list[Path]:
    if whole := whole_toolchain(folder):
        return [folder, *whole]
    if "node_modules" in folder.parts:
        return [Path(*folder.parts[: folder.parts.index("node_modules") + 1])]
    if folder.name not in PROGRAM_FOLDERS:
        return []
    top = folder.parent
    if top == _home() / ".local":
        return [folder, *(top / name for name in _PARTS_OF_DOT_LOCAL)]
    if exists(top / "pyvenv.cfg"):
        return [folder, *_parts(top)] if _has_project_files(top) else [top]
    return [folder] if is_common(top) or _is_project(top) else [folder, *_parts(top)]


def _parts(top: Path) -> Iterator[Path]:
    return (top / name for name in _PARTS if exists(top / name))


def _is_toolchain(top: Path) -> bool:
    return any(all(exists(top / sign) for sign in signs) for signs in _SIGNS)


def _is_python(top: Path) -> bool:
    versions = [name for name in names_in(top / "lib") if name.startswith(("python", "pypy"))]
    return any(exists(top / "lib" / name / "os.py") for name in versions) and not _has_project_files(top)


def _is_project(folder: Path) -> bool:
    """Tell whether a folder is in a project. A tool that is installed by cloning, such as ~/.fzf, does not count."""
    return not _is_in_dot_folder(folder) and project_around(folder) is not None


def _has_project_files(folder: Path) -> bool:
    return not _SIGNS_OF_A_PROJECT.isdisjoint(names_in(folder))


def _is_in_dot_folder(folder: Path) -> bool:
    """Tell whether the folder is where installers put things: in a dot folder of the home, and with no secrets file."""
    home = _home()
    if home not in folder.parents or exists(folder / ".env"):
        return False
    return folder.relative_to(home).parts[0].startswith((".", "Library"))


def is_common(folder: Path) -> bool:
    """Tell whether a folder holds many unrelated things, as the home folder and /opt do."""
    home = _home()
    if len(folder.parts) <= 2 and not _has_own_programs(folder):
        return True
    return folder in _common_around(home) or str(folder.parent) in ("/home", "/Users")


@functools.cache
def _common_around(home: Path) -> set[Path]:
    return {home, *home.parents, *(home / name for name in (*_COMMON_IN_HOME, *_PERSONAL_IN_HOME))}


def _has_own_programs(folder: Path) -> bool:
    """Tell whether a folder right under the root is a toolchain or a project, as /venv or /app in a container."""
    return (
        is_folder(folder)
        and len(folder.parts) == 2
        and (exists(folder / "pyvenv.cfg") or _is_toolchain(folder) or _has_project_files(folder))
    )


def _home() -> Path:
    return _resolved(Path.home())


@functools.cache
def _resolved(path: Path) -> Path:
    return path.resolve()
