"""What a fresh worktree needs before it can run the project's tests."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import translate
from pathlib import Path

from desktop_app.errors import RetinueError
from desktop_app.workspace.git import disk
from desktop_app.workspace.git.program import GitError, Program, explaining, join_names, split_names


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


_MANIFEST = _any_of("""
    pyproject.toml uv.lock uv.toml poetry.lock pdm.lock Pipfile Pipfile.lock setup.py setup.cfg .python-version
    *requirements*.txt *requirements*.in constraints*.txt pylock*.toml
    package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml yarn.lock bun.lock bun.lockb
    Cargo.toml Cargo.lock go.mod go.sum go.work Gemfile Gemfile.lock composer.json composer.lock
    pom.xml build.gradle build.gradle.kts mix.exs mix.lock
""")
_NOT_SOURCE = _any_of("node_modules __pycache__ site-packages bower_components .?*")
_BUILT_BESIDE = {"target": "Cargo.toml", "vendor": "composer.json", "deps": "mix.exs"}
_LOCAL_SETTINGS = _any_of(".env .env.* *.env .envrc .npmrc .dev.vars")
_PYTHON_TEST = _any_of("test_*.py *_test.py tests.py")
_NODE_TOOLS = {  # a lockfile, its package manager, and the install that leaves the lockfile as it is
    "pnpm-lock.yaml": ("pnpm", "pnpm install --frozen-lockfile"),
    "yarn.lock": ("yarn", "yarn install --frozen-lockfile"),
    "bun.lock": ("bun", "bun install --frozen-lockfile"),
    "bun.lockb": ("bun", "bun install --frozen-lockfile"),
    "package-lock.json": ("npm", "npm ci"),
    "npm-shrinkwrap.json": ("npm", "npm ci"),
}
_REQUIREMENTS = ("requirements.txt", "requirements-dev.txt", "requirements-test.txt", "dev-requirements.txt")


@dataclass(frozen=True)
class CopyOffer:
    path: str
    ticked: bool


@dataclass(frozen=True)
class Proposal:
    copy: tuple[CopyOffer, ...] = ()
    setup: str = ""
    check: str = ""


def propose(workspace: Path) -> Proposal:
    """Nothing of the project's is run. A command is empty where the files suggest none."""
    files = list(_project_files(workspace))
    tools = [_python(workspace, files), _node(workspace), _rust(workspace, files), _go(files)]
    setup = " && ".join(tool.setup for tool in tools if tool.setup)
    check = " && ".join(tool.check for tool in tools if tool.check)
    makefile = "\n".join(_text(workspace / name) for name in ("GNUmakefile", "makefile", "Makefile"))
    if not check and re.search(r"^test *:(?!:?=)", makefile, re.MULTILINE):
        check = "make test"
    return Proposal(_offers(workspace, files, has_install=bool(_node(workspace).setup)), setup, check)


def manifest_digest(folder: Path) -> str:
    """Changes when a manifest or lockfile does, at any depth outside installed dependencies."""
    digest = hashlib.sha256()
    for name in sorted(filter(is_manifest, _project_files(folder))):
        path = folder / name
        with suppress(OSError):
            if path.is_file():  # a pipe or a device could be read for ever
                with path.open("rb") as file:
                    digest.update(os.fsencode(name) + b"\0" + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def copy_paths(source: Path, target: Path, paths: Iterable[str]) -> None:
    """Replace each path in `target` with a copy of that in `source`, through which the original cannot be changed."""
    source, target = source.resolve(), target.resolve()
    if source == target:
        return
    for name in [disk.relative_name(path) for path in paths]:
        with explaining(f"copy {name}"):
            original = Path(os.path.realpath(source / name))
            if not original.is_relative_to(source) or original == source:
                raise RetinueError(
                    f"{name} leads outside the workspace, so it cannot be copied. Remove it from `copy`."
                )
            if ".git" in name.casefold().split("/") or target.is_relative_to(original):
                raise RetinueError(f"{name} holds a repository's or a worktree's own files. Remove it from `copy`.")
            if not original.exists():
                continue
            disk.make_folders(target, name.rpartition("/")[0])
            disk.delete(target / name)
            _copy(original, target / name, source, target)


def _copy(original: Path, copy: Path, source: Path, target: Path) -> None:
    if original.is_symlink():
        destination = Path(os.path.realpath(original))
        written = original.readlink()
        if not destination.is_relative_to(source):  # such as an interpreter, or a package that is linked in
            if destination.is_file():
                shutil.copy2(destination, copy)
        elif written.is_absolute() or not Path(os.path.normpath(copy.parent / written)).is_relative_to(target):
            copy.symlink_to(os.path.relpath(target / destination.relative_to(source), copy.parent))
        else:
            copy.symlink_to(written)
    elif original.is_dir():
        copy.mkdir()
        for inner in original.iterdir():
            if inner.name != ".git" or disk.is_real_folder(inner):  # a .git file is a link in all but name
                _copy(inner, copy / inner.name, source, target)
    elif original.is_file():
        shutil.copy2(original, copy)


def _project_files(folder: Path) -> Iterator[str]:
    """Git is not asked, since an agent may have changed the folder's `.git`."""
    for place, folders, files in os.walk(folder):
        above = Path(place).relative_to(folder).as_posix()
        is_environment = above != "." and ("pyvenv.cfg" in files or "conda-meta" in folders)
        if is_environment:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not _NOT_SOURCE.match(name) and _BUILT_BESIDE.get(name) not in files]
        yield from (name if above == "." else f"{above}/{name}" for name in files)


def _base_name(name: str) -> str:
    return name.rpartition("/")[2]


def is_manifest(name: str) -> bool:
    in_requirements_folder = "/requirements/" in f"/{name}" and name.endswith((".txt", ".in"))
    return in_requirements_folder or bool(_MANIFEST.match(_base_name(name)))


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""


def _offers(workspace: Path, files: list[str], *, has_install: bool) -> tuple[CopyOffer, ...]:
    secrets = [name for name in files if _LOCAL_SETTINGS.match(_base_name(name))]
    packages = [
        name.removesuffix("package.json") + "node_modules" for name in files if _base_name(name) == "package.json"
    ]
    root = workspace.resolve()
    present = [
        name
        for name in (*secrets, *packages)
        if (root / name).exists() and (root / name).resolve().is_relative_to(root)
    ]
    try:
        ignored = Program(root).run(
            "check-ignore", "-z", "--stdin", feed=join_names(f"./{n}" for n in present), accept=(0, 1)
        )
    except GitError:  # a plain folder has no worktrees to copy to
        return ()
    names = sorted(name.removeprefix("./") for name in split_names(ignored))
    return tuple(CopyOffer(name, ticked=name in packages and not has_install) for name in names)


def _python(workspace: Path, files: list[str]) -> Proposal:
    project = _text(workspace / "pyproject.toml")
    requirements = [name for name in _REQUIREMENTS if name in files]
    declared = project + "".join(_text(workspace / name) for name in (*requirements, "setup.cfg", "setup.py"))
    extras = re.search(r"^\[project\.optional-dependencies\]\n(.*?)(?:^\[|\Z)", project, re.MULTILINE | re.DOTALL)
    extra = re.search(r"^(tests?|testing|dev) *=", extras[1], re.MULTILINE) if extras else None
    if "uv.lock" in files:
        options = f" --extra {extra[1]}" if extra else ""
        setup, python = f"uv sync{options}", "uv run --no-sync python"
    elif "poetry.lock" in files or "[tool.poetry]" in project:
        setup, python = "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install", "poetry run python"
    elif requirements or "[project]" in project or "setup.py" in files:
        python = ".venv/Scripts/python" if os.name == "nt" else ".venv/bin/python"
        wanted = " ".join(f"-r {name}" for name in requirements) or (f"-e '.[{extra[1]}]'" if extra else "-e .")
        # Before Python 3.13 an environment does not ignore itself, and would be committed.
        setup = f"python3 -m venv .venv && echo '*' > .venv/.gitignore && {python} -m pip install {wanted}"
    else:
        return Proposal()
    tests = [name for name in files if _PYTHON_TEST.match(_base_name(name))]
    if not tests:
        return Proposal(setup=setup)
    if "pytest" in declared or "pytest.ini" in files:
        return Proposal(setup=setup, check=f"{python} -m pytest")
    if "manage.py" in files:
        return Proposal(setup=setup, check=f"{python} manage.py test")
    if any("unittest" in _text(workspace / name) for name in tests[:20]):
        needs_start = all(name.startswith("tests/") for name in tests) and "tests/__init__.py" not in files
        return Proposal(setup=setup, check=f"{python} -m unittest discover" + " -s tests" * needs_start)
    return Proposal(setup=setup, check=f"{python} -m pytest")


def _node(workspace: Path) -> Proposal:
    try:
        manifest = json.loads(_text(workspace / "package.json"))
    except ValueError:
        return Proposal()
    locked = (tool for lockfile, tool in _NODE_TOOLS.items() if (workspace / lockfile).is_file())
    manager, setup = next(locked, ("npm", "npm install --no-package-lock"))
    if manager == "yarn" and "__metadata:" in _text(workspace / "yarn.lock"):
        setup = "yarn install --immutable"
    match manifest:
        case {"scripts": {"test": str(script)}} if script.strip() and "no test specified" not in script:
            return Proposal(setup=setup, check="bun run test" if manager == "bun" else f"{manager} test")
    return Proposal(setup=setup)


def _rust(workspace: Path, files: list[str]) -> Proposal:
    if "Cargo.toml" not in files:
        return Proposal()
    sources = (name for name in files if name.endswith(".rs"))
    has_tests = any(re.search(r"#\[(\w+::)?test\b", _text(workspace / name)) for name in sources)
    return Proposal(setup="cargo fetch", check="cargo test" if has_tests else "")


def _go(files: list[str]) -> Proposal:
    if "go.mod" not in files:
        return Proposal()
    has_tests = any(name.endswith("_test.go") for name in files)
    return Proposal(setup="go mod download", check="go test ./..." if has_tests else "")
