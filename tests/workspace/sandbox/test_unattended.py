"""No command waits for a person, in the sandbox or out of it. `setup`, `check` and programs start in the same way."""

import asyncio

import pytest

from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.commands import run_command

VARIABLES = "EDITOR VISUAL PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_ASKPASS SSH_ASKPASS HGEDITOR SUDO_EDITOR GPG_TTY"
SCRIPT = """
printf '#!/bin/sh\\necho "$0 $*" >> %s/asked\\n' "'$PWD'" > person; chmod +x person; PATH="$PWD:$PATH"
git init -q inner; cd inner; git config user.name a; git config user.email a@example.invalid
for name in core.editor sequence.editor core.pager core.askPass gpg.program difftool.own.cmd mergetool.own.cmd; do
  git config $name person
done
git config commit.gpgSign true; git config tag.gpgSign true; git config diff.tool own; git config merge.tool own
for n in 1 2; do echo $n > file; git add file; git commit -qm $n; done
git rebase -qi HEAD~ && git commit -q --amend && git tag -m one one && git -p log --format=%s
exec >/dev/null 2>&1
git difftool -y HEAD~
git checkout -b side HEAD~; echo 3 > file; git commit -am 3; git merge one; git mergetool -y
echo url=https://example.invalid | git credential fill
read -r answer < /dev/tty && person terminal
env | grep =person >> ../asked
cat ../asked > ../seen
"""


@pytest.mark.parametrize("confined", [True, False])
def test_nothing_asks_a_person(sandbox, monkeypatch, confined):
    for name in VARIABLES.split():
        monkeypatch.setenv(name, "person")
    options = {"folder": sandbox.worktree, "search_path": sandbox.search_path, "owner": Owner(sandbox.node, "a")}
    result = sandbox.run(SCRIPT) if confined else asyncio.run(run_command(SCRIPT, timeout=60, **options))
    assert result.output.endswith("2\n1\n")
    assert (sandbox.worktree / "seen").read_text() == ""
