"""What the patterns in a role's tools allow."""

from pathlib import Path

import pytest

from desktop_app.client.setup import roles as client
from desktop_app.common.errors import RetinueError
from desktop_app.instructions import role_files
from desktop_app.instructions.rights import RoleRights
from desktop_app.instructions.role_parser import read_role


def role(front):
    return read_role(f"---\n{front}\n---\nDo it.\n", "helper")[0]


def rights(*fronts):
    return RoleRights([role(front) for front in fronts], Path("/srv/shop"))


def passes(check, *arguments):
    try:
        check(*arguments)
    except RetinueError:
        return False
    return True


def runnable(front, commands):
    return [command for command in commands if passes(rights(front).check_command, command)]


@pytest.mark.parametrize(
    "front",
    [
        "tools: Bash(git diff:*)",
        "tools: Read, Bash(git diff *)",
        "tools: [Bash(git diff:*), Bash(git log:*)]",
        "tools: Bash(git log:*, git diff:*)",
        "tools: bash (git diff:*) Read",
        "tools:\n  - shell(git diff:*)",
    ],
)
def test_a_prefix_allows_that_prefix_alone(front):
    allowed = [
        *("git diff", " git  diff HEAD^ @{u} -- 'a b' *.py\n", "git diff -G'$(x); y' 2>&1", 'git diff -G"a\\|b"'),
        "git diff --stat && git diff",
    ]
    refused = [
        *("git difftool", "git push", "git -c core.pager=x diff", "./git diff", "'git diff'", "git", "touch x"),
        *(f"git diff{joint}touch x" for joint in (";", " && ", "||", " | ", " & ", "\n", " |& ", " #'\ntouch y #'")),
        *("git diff $(touch x)", "git diff `touch x`", 'git diff "$(touch x)"', "git diff <(touch x)", "git diff $X"),
        *("git diff > x", "git diff >>x", "git diff 2>&1x", "git diff <x", "git diff &>x", "git diff {a,b}"),
        *("GIT_EXTERNAL_DIFF=x git diff", "PATH=.; git diff", "env git diff", "(git diff)", "git diff 'open"),
        *("git diff \\'; touch x; \\'", 'git diff "\\""; touch x; "\\""', "git diff $'\\''; touch x #'"),
    ]
    assert runnable(front, allowed + refused) == allowed


@pytest.mark.parametrize(
    ("tools", "allowed", "refused"),
    [
        ("Bash(npm test)", ["npm test", "npm 'test'"], ["npm test -- x", "npm tests", "npm"]),
        ("Bash(make && ./run > log)", ["make && ./run > log"], ["make", "make && ./run > other"]),
        ("Bash(git * main), Bash(ls*)", ["git merge main", "lsof"], ["git merge other", "git x; rm main"]),
        ("Bash(CI=1 make:*)", ["CI=1 make all"], ["CI=2 make", "CI=1 X=2 make", "make"]),
        ("Bash(* --version)", ["node --version"], ["X=1 node --version"]),
        ("Bash(printf:*), Bash(test:*)", ["printf x"], ["printf -v PATH .", "test -v 'a[$(touch x)]'"]),
        ("Bash(cut -f1,2:*), Bash(echo ')')", ["cut -f1,2 x", "echo ')'"], ["cut -f1", "2"]),
        ("Bash(git diff:*), Bash", ["echo $(date) > x"], []),
        ("Bash(*)", ["echo $(date) > x"], []),
    ],
)
def test_other_forms_of_a_command(tools, allowed, refused):
    assert runnable(f"tools: {tools}", allowed + refused) == allowed


def test_a_refused_command_is_refused_however_it_is_reached():
    allowed = ["git status", "cd a && ls * | wc -l", "echo push", "rmdir x"]
    refused = [
        *("git push", "git  'pu'sh origin", "git -C . push", "/usr/bin/git push", "git pus?", "true; rm x"),
        *("env rm x", "X=1 rm x", "sh -c 'rm x'", "echo x | xargs rm", "echo rm x | sh", "if true; then rm x; fi"),
        *("$(echo r)m x", "r\\m x", "a=r; ${a}m x", "/bin/r[m] x", "{rm,x}", "sh -c 'r\"\"m x'", "export A=1; ls"),
    ]
    assert runnable("disallowedTools: Bash(git push:*), Bash(rm *)", allowed + refused) == allowed
    both = "tools: Bash(git:*)\ndisallowedTools: Bash(git push)"
    assert runnable(both, ["git log", "git push", "ls"]) == ["git log"]


@pytest.mark.parametrize(
    ("front", "allowed", "refused"),
    [
        ("tools: Edit(docs/**)", ["docs/a.md", "docs/b/c"], ["docs2/a", "src/docs/a", "a"]),
        ("tools: Edit(./docs), Edit(/a.txt)", ["docs/a", "a.txt"], ["b/a.txt"]),
        ("tools: Edit(*.{md,txt}, Makefile)", ["a.md", "b/c.txt", "Makefile"], ["a.py", "b/Makefile"]),
        ("tools: Edit(//srv/shop/src/*.py)", ["src/a.py"], ["src/b/a.py", "srv/shop/src/a.py"]),
        ("tools: Edit(~/**), Edit(../**)", [], ["a"]),
        ("disallowedTools: Write(.env), Read(./keys/)", ["env", "a/keys/b"], [".env", "a/.ENV", "keys/b"]),
        ("disallowedTools: Edit(/srv/shop/app/[id]/**)", ["app/a"], ["app/[id]/a"]),
    ],
)
def test_paths(front, allowed, refused):
    check = rights(front).check_path
    assert [path for path in allowed + refused if passes(check, "edit_file", path, path)] == allowed


def test_every_role_above_an_agent_must_agree():
    both = rights("tools: Bash(git:*), Task(Explore, auditor)", "tools: Bash(git log:*), Bash(ls), Task")
    assert [passes(both.check_command, command) for command in ("git log", "git gc", "ls")] == [True, False, False]
    assert [passes(both.check_launch, name) for name in ("explorer", "auditor", "worker")] == [True, True, False]


def test_a_pattern_that_cannot_be_applied_adds_no_right():
    text = "---\ntools: Bash(), mcp__db(select), mcp__docs, create_plan\ndisallowedTools: create_plan(x)\n---\nDo it."
    found, notes = read_role(text, "helper")
    assert not {"shell", "create_plan"} & set(found.tools) and found.server_tools == ("mcp__docs",)
    assert len(notes) == 3
    assert "shell" not in role("disallowedTools: all").tools


def test_a_copy_of_a_role_keeps_its_patterns(workspace):
    original = role("tools: Bash(git diff:*), Bash(cut -f1,2), Edit(*.{a,b})\ndisallowedTools: Task(x), Edit(.env)")
    copy = role_files.read(client.create("copy", workspace, original)).role
    assert (copy.tools, copy.only, copy.never) == (original.tools, original.only, original.never)
