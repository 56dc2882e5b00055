import os
from pathlib import Path

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.project import CopyOffer, Proposal, copy_paths, manifest_digest, propose
from tests.support.repositories import Project, isolate_git, read_files, write_files

TESTED_PACKAGE = {"package.json": '{"scripts": {"test": "node --test"}}'}
UV = {"uv.lock": "", "pyproject.toml": '[dependency-groups]\ndev = ["pytest"]\n'}
PYTHON_TEST = {"tests/test_a.py": "def test_a(): ..."}
PYTEST = "uv run --no-sync python -m pytest"


@pytest.fixture(autouse=True)
def isolated_git(monkeypatch):
    isolate_git(monkeypatch)


@pytest.mark.parametrize(
    ("files", "setup", "check"),
    [
        ({}, "", ""),
        (UV, "uv sync", ""),
        (UV | {"env/pyvenv.cfg": "", "env/lib/test_x.py": ""}, "uv sync", ""),
        (UV | PYTHON_TEST, "uv sync", PYTEST),
        (UV | {"pyproject.toml": '[project.optional-dependencies]\ntest = ["pytest"]\n'}, "uv sync --extra test", ""),
        (UV | {"pyproject.toml": '[project.optional-dependencies] # all\n  "dev" = []\n'}, "uv sync --extra dev", ""),
        (UV | {"pyproject.toml": "[project]\noptional-dependencies.test = []\n"}, "uv sync --extra test", ""),
        (UV | {"pyproject.toml": "not TOML"}, "uv sync", ""),
        ({"pyproject.toml": "[tool.poetry.dependencies]\n"}, "poetry install", ""),
        ({"pyproject.toml": "# No [project] table yet\n[tool.ruff]\n"}, "", ""),
        ({"poetry.lock": ""} | PYTHON_TEST, "poetry install", "poetry run python -m pytest"),
        (
            {"requirements.txt": "", "requirements-dev.txt": "", "tests/test_a.py": "import unittest"},
            "pip install -r requirements.txt -r requirements-dev.txt",
            ".venv/bin/python -m unittest discover -s tests",
        ),
        (TESTED_PACKAGE, "npm install --no-package-lock", "npm test"),
        (TESTED_PACKAGE | {"package-lock.json": ""}, "npm ci", "npm test"),
        (TESTED_PACKAGE | {"pnpm-lock.yaml": ""}, "pnpm install --frozen-lockfile", "pnpm test"),
        (TESTED_PACKAGE | {"yarn.lock": ""}, "yarn install --frozen-lockfile", "yarn test"),
        (TESTED_PACKAGE | {"yarn.lock": "__metadata:"}, "yarn install --immutable", "yarn test"),
        (TESTED_PACKAGE | {"bun.lock": ""}, "bun install --frozen-lockfile", "bun run test"),
        ({"package.json": '{"scripts": {"test": "echo no test specified"}}', "package-lock.json": ""}, "npm ci", ""),
        ({"package.json": "not JSON"}, "", ""),
        ({"Cargo.toml": "", "src/lib.rs": "#[test]"}, "cargo fetch", "cargo test"),
        ({"Cargo.toml": "", "src/lib.rs": "", "target/x.rs": "#[test]"}, "cargo fetch", ""),
        ({"go.mod": "", "a/a_test.go": ""}, "go mod download", "go test ./..."),
        ({"Makefile": "all:\n\ntest: all\n\t./run\n"}, "", "make test"),
        ({"Makefile": "test := 1\n"}, "", ""),
        (UV | PYTHON_TEST | TESTED_PACKAGE | {"package-lock.json": ""}, "uv sync && npm ci", f"{PYTEST} && npm test"),
    ],
)
def test_commands_follow_the_projects_files(workspace, files, setup, check):
    write_files(workspace, files)
    proposal = propose(workspace)
    assert proposal.setup.endswith(setup) and bool(proposal.setup) == bool(setup) and proposal.check == check


def test_only_ignored_paths_that_exist_are_offered(workspace):
    project = Project.create(workspace, {".gitignore": ".env*\n!.env.example\n.venv\nnode_modules/\nlogs\n"})
    project.write(dict.fromkeys([".env", ".env.example", "api/.env.local", ".venv/pyvenv.cfg", "logs/today"], ""))
    project.write({"web/package.json": "{}", "web/node_modules/x/.env": "", "other/package.json": "{}"})
    offers = (CopyOffer(".env", False), CopyOffer("api/.env.local", False), CopyOffer("web/node_modules", True))
    assert propose(workspace).copy == offers
    assert propose(workspace / "api").copy == (CopyOffer(".env.local", False),)
    assert propose(workspace / "web").copy == (CopyOffer("node_modules", False),)  # setup installs it


def test_a_plain_folder_has_nothing_to_copy(workspace):
    write_files(workspace, {".env": ""})
    assert propose(workspace) == Proposal()


def test_the_digest_follows_manifests_alone(workspace):
    seen = [manifest_digest(workspace)]
    for files in ({"uv.lock": "1"}, {"uv.lock": "2"}, {"a/b/package.json": "{}"}, {"requirements/dev.txt": "x"}):
        write_files(workspace, files)
        assert manifest_digest(workspace) not in seen
        seen.append(manifest_digest(workspace))
    write_files(workspace, dict.fromkeys(["a.py", "node_modules/x/package.json", "env/pyvenv.cfg", "env/setup.py"], ""))
    os.mkfifo(workspace / "go.mod")
    assert manifest_digest(workspace) == seen[-1]


def test_copies_share_nothing_with_the_originals(workspace, tmp_path):
    target = tmp_path / "target"
    write_files(tmp_path, {"outside/tool": "tool"})
    files = {"modules/a/run": "a", "modules/.bin/a": Path("../a/run"), "modules/own": Path("../packages/own")}
    links = {"modules/absolute": workspace / "modules/a", "modules/around": Path("../../workspace/modules/a")}
    outward = {"modules/tool": tmp_path / "outside/tool", "modules/linked": tmp_path / "outside"}
    write_files(workspace, files | links | outward | {"real.env": "secret", "deep/.env": Path("../real.env")})
    (workspace / "modules/a/run").chmod(0o755)
    for _ in range(2):
        copy_paths(workspace, target, ["modules/", "deep/.env", "missing"])
        copies = {"modules/tool": "tool", "deep/.env": "secret"}
        assert read_files(target) == files | dict.fromkeys(links, Path("a")) | copies
        write_files(target, {"modules/stale": "x"})
    assert os.access(target / "modules/.bin/a", os.X_OK) and (target / "modules/a/run").stat().st_nlink == 1


def test_nothing_is_written_through_a_link_in_the_target(workspace, tmp_path):
    write_files(workspace, {".env": "secret", "config/local": "secret"})
    write_files(tmp_path, {"outside/file": "precious"})
    write_files(tmp_path / "target", {".env": tmp_path / "outside/file", "config": tmp_path / "outside"})
    copy_paths(workspace, tmp_path / "target", [".env", "config/local"])
    assert read_files(tmp_path / "outside") == {"file": "precious"}
    assert read_files(tmp_path / "target") == read_files(workspace)


@pytest.mark.parametrize("path", ["../outside", "/etc/hostname", "a/../..", ".", "", "link", "link/file", ".git"])
def test_a_path_that_leaves_the_workspace_is_refused(workspace, tmp_path, path):
    write_files(tmp_path, {"outside/file": "x", "workspace/link": tmp_path / "outside"})
    with pytest.raises(RetinueError):
        copy_paths(workspace, tmp_path / "target", [path])


def test_copying_onto_itself_changes_nothing(workspace):
    write_files(workspace, {".env": "secret"})
    copy_paths(workspace, workspace, [".env"])
    assert read_files(workspace) == {".env": "secret"}
