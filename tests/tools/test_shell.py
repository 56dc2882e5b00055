import asyncio
import os
import uuid
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.tools.shell import TOOLS
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.commands import run_command

(SHELL,) = TOOLS


def run(folder, **arguments):
    async def run_here(command, timeout, rights):
        owner = Owner(str(uuid.uuid4()), "agent")
        return await run_command(command, folder=folder, search_path=os.defpath, timeout=timeout, owner=owner)

    return asyncio.run(SHELL.run(SimpleNamespace(run_command=run_here), SHELL.arguments(**arguments)))


def prefix(command):
    approval = SHELL.approval(SHELL.arguments(command=command))
    assert approval.command == command
    return approval.prefix


def test_the_result_says_how_the_command_ended(tmp_path):
    assert not SHELL.repeatable
    assert run(tmp_path, command="echo hi; exit 2", network=True, unsandboxed=True) == "hi\n[Exit code 2.]"
    assert run(tmp_path, command="true", timeout=None) == "[Exit code 0. No output.]"
    assert "timed out after 0.1 s" in run(tmp_path, command="sleep 60", timeout=0.1)


@pytest.mark.parametrize(
    ("command", "covered"),
    [
        ("uv add x", "uv add"),
        ("uv add 'x>=2' y==1", "uv add"),
        ("uv run pytest -q", "uv run pytest"),
        ("uv run ruff check .", "uv run ruff check"),
        ("uv run python -m pytest", "uv run python -m pytest"),
        ("uv pip install x", "uv pip install"),
        ("python -m pytest x", "python -m pytest"),
        ("python3.11 -m pip install x", "python3.11 -m pip install"),
        ("python tool.py --fast", "python tool.py"),
        ("  pytest  tests/*.py -k 'a or b'\n", "pytest"),
        ('git commit -m "Fix (a); b"', "git commit"),
        ("npm run build -- --watch", "npm run build"),
        ("npx jest src", "npx jest"),
        ("make test", "make test"),
        ("ls -la", "ls"),
        ("./ls -la x", "./ls"),
    ],
)
def test_a_simple_command_is_covered_by_its_start(command, covered):
    assert prefix(command) == covered


@pytest.mark.parametrize(
    "command",
    [
        *(f"uv add x{rest}" for rest in ("; y", " && y", " | y", " &", "\ny", " > y", " < y", " # y", " \\\ny", " 'y")),
        *(f"uv add {word}" for word in ("$(y)", "`y`", '"$(y)"', "$Y", "<(y)", "{a,b}")),
        "A=1 uv add x",
        "make test SHELL=y",
        "bash -c 'ls'",
        "/bin/sh -ec ls",
        "python -c 'print(1)'",
        "python3 -Ic pass",
        "python -m timeit pass",
        "node -e 1",
        "uv run python -c pass",
        "uv run --with x pytest",
        "uv run env ls x",
        "npx -c ls",
        "env ls x",
        "'sudo' ls x",
        "xargs rm x",
        "timeout 5 ls",
        "find . -delete",
        "git -c alias.x=y x",
        "git rebase main -x y",
        "go test -exec y",
        "docker run image y",
        "docker compose exec app y",
        "unknown-wrapper bash -c ls",
        "unknown-launcher run anything x",
        "rm -rf build",
        "py* x y",
        " ",
    ],
)
def test_anything_else_is_covered_only_by_its_exact_text(command):
    assert prefix(command) == command


words = st.sampled_from(["uv", "run", "python", "-m", "-c", "pytest", "npx", "env", "x", "'a b'", "''", "'", ";", "."])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(words, min_size=1).map(" ".join) | st.text(min_size=1))
def test_any_text_has_a_prefix_that_covers_itself(command):
    assert prefix(prefix(command)) == prefix(command)
