"""Long-lived programs, such as MCP servers, with pipes of their own."""

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.piped import ProgramSpec


def start(sandbox, *arguments, confined=True, **variables):
    return ProgramSpec(
        arguments,
        folder=sandbox.worktree,
        search_path=sandbox.search_path,
        owner=Owner(sandbox.node, "program"),
        confinement=sandbox.confinement if confined else None,
        variables=variables,
    ).start()


@pytest.mark.parametrize("confined", [True, False])
def test_a_program_has_three_streams_and_its_own_keys(sandbox, confined):
    outside = sandbox.root / "outside"
    script = f'read line; echo "$line $0"; echo "$ITS_API_KEY" >&2; touch {outside} 2>/dev/null; exit 7'
    program = start(sandbox, "sh", "-c", script, "it's $one", confined=confined, ITS_API_KEY="key")
    assert program.communicate(b"heard\n") == (b"heard it's $one\n", b"key\n")
    assert (program.returncode, outside.exists()) == (7, not confined)


def test_a_missing_program_says_so(sandbox):
    program = start(sandbox, "no-such-program")
    assert b"not found" in program.communicate()[1] and program.returncode == 127


def test_a_variable_cannot_carry_options_for_the_sandbox(sandbox):
    with pytest.raises(RetinueError, match="NUL"):
        start(sandbox, "true", NAME="value\0--share-net")
