"""Proposes `copy`, `setup` and `check` from a project's files."""

import json
import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from desktop_app.workspace.git.plumbing.program import GitError, Program, join_names, split_names
from desktop_app.workspace.project.manifests import any_of, base_name, project_files

_LOCAL_SETTINGS = any_of(".env .env.* *.env .envrc .npmrc .dev.vars")
_PYTHON_TEST = any_of("test_*.py *_test.py tests.py")
_NODE_TOOLS = {  # a lockfile, its package manager, and the install that leaves the lockfile as it is
    "pnpm-lock.yaml": ("pnpm", "pnpm install --frozen-lockfile"),
    "yarn.lock": ("yarn", "yarn install --frozen-lockfile"),
    "bun.lock": ("bun", "bun install --frozen-lockfile"),
    "bun.lockb": ("bun", "bun install --frozen-lockfile"),
    "package-lock.json": ("npm", "npm ci"),
    "npm-shrinkwrap.json": ("npm", "npm ci"),
}
_TESTING_EXTRAS = ("test", "tests", "testing", "dev")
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
    """Propose settings without running anything of the project's. A command is empty where the files suggest none."""
    files = list(project_files(workspace))
    tools = [_python(workspace, files), _node(workspace), _rust(workspace, files), _go(files)]
    setup = " && ".join(tool.setup for tool in tools if tool.setup)
    check = " && ".join(tool.check for tool in tools if tool.check)
    makefile = "\n".join(_text(workspace / name) for name in ("GNUmakefile", "makefile", "Makefile"))
    if not check and re.search(r"^test *:(?!:?=)", makefile, re.MULTILINE):
        check = "make test"
    return Proposal(_offers(workspace, files, has_install=bool(_node(workspace).setup)), setup, check)


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError:
        return ""


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_text(path))
    except tomllib.TOMLDecodeError:
        return {}


def _table(outer: dict[str, Any], name: str) -> dict[str, Any]:
    inner = outer.get(name)
    return inner if isinstance(inner, dict) else {}


def _offers(workspace: Path, files: list[str], *, has_install: bool) -> tuple[CopyOffer, ...]:
    secrets = [name for name in files if _LOCAL_SETTINGS.match(base_name(name))]
    packages = [
        name.removesuffix("package.json") + "node_modules" for name in files if base_name(name) == "package.json"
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
    project = _toml(workspace / "pyproject.toml")
    requirements = [name for name in _REQUIREMENTS if name in files]
    extras = _table(_table(project, "project"), "optional-dependencies")
    extra = next((name for name in extras if name in _TESTING_EXTRAS), None)
    if "uv.lock" in files:
        options = f" --extra {extra}" if extra else ""
        setup = f"uv sync{options}"
        python = "uv run --no-sync python"
    elif "poetry.lock" in files or "poetry" in _table(project, "tool"):
        setup = "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"
        python = "poetry run python"
    elif requirements or "project" in project or "setup.py" in files:
        python = ".venv/Scripts/python" if os.name == "nt" else ".venv/bin/python"
        wanted = " ".join(f"-r {name}" for name in requirements) or (f"-e '.[{extra}]'" if extra else "-e .")
        # Before Python 3.13 an environment does not ignore itself, and would be committed.
        setup = f"python3 -m venv .venv && echo '*' > .venv/.gitignore && {python} -m pip install {wanted}"
    else:
        return Proposal()
    tests = [name for name in files if _PYTHON_TEST.match(base_name(name))]
    if not tests:
        return Proposal(setup=setup)
    declared = "".join(_text(workspace / name) for name in ("pyproject.toml", *requirements, "setup.cfg", "setup.py"))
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
