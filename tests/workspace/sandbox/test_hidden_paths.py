import shutil
import subprocess

import pytest

from desktop_app.workspace.files.visibility import Visibility
from desktop_app.workspace.sandbox.filesystem.hidden_paths import HiddenPath, hidden_paths
from tests.support.repositories import Project


def found(sandbox, command):
    return hidden_paths(command, sandbox.run(command).output, sandbox.confinement, sandbox.search_path)


@pytest.mark.parametrize(
    "command",
    [
        "cat ~/'my data/a b.csv'",
        """python -Sc "import os; open(os.path.expanduser('~/my data/a b.csv'))" """,
        "cat ../../../../../my\\ data/a\\ b.csv; true",
        "ln -s ~/'my data/a b.csv' link; cat link",
    ],
)
def test_the_path_is_named_and_allowing_it_mends_the_command(sandbox, command):
    file = sandbox.plant("my data/a b.csv")
    assert found(sandbox, command) == [HiddenPath(file, file.parent)]
    sandbox.confine(visibility=Visibility(readable=(file.parent,)))
    assert "No such file" not in sandbox.output(command)


def test_a_scripts_hidden_interpreter_is_named(sandbox):
    shell = sandbox.plant("kit/shell", "#!/bin/sh\n")
    sandbox.plant(sandbox.worktree / "script", f"#!{shell}\n").chmod(0o755)
    assert found(sandbox, "./script") == [HiddenPath(shell, shell.parent)]


def test_a_file_in_the_home_folder_is_offered_alone(sandbox):
    file = sandbox.plant("notes")
    assert found(sandbox, "cat ~/notes") == [HiddenPath(file, file)]


def test_credentials_retinues_data_and_unreadable_paths_are_never_offered(sandbox):
    files = [sandbox.plant(name) for name in (".ssh/key", sandbox.data / "keys", sandbox.worktree / "closed")]
    sandbox.confine(visibility=Visibility(unreadable=(files[2],)))
    command = "cat ~/.ssh/key ../../keys closed"
    assert found(sandbox, command) == [HiddenPath(file, None) for file in files]


def test_a_path_that_is_missing_anyway_or_only_mentioned_is_not_named(sandbox):
    sandbox.plant("notes")
    assert found(sandbox, "cat ~/absent absent; echo > /usr/bin/env/x") == []
    assert found(sandbox, "echo ~/notes; false") == []


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_programs_hidden_library_is_named(sandbox):
    folder = sandbox.plant("kit/lib/kit.c", "int kit(void) { return 0; }").parent
    sandbox.plant("kit/lib/main.c", "int kit(void); int main(void) { return kit(); }")
    build = 'cc -shared -fPIC kit.c -o libkit.so && cc main.c -L. -lkit -Wl,-rpath,"$PWD" -o "$0"'
    subprocess.run(["sh", "-c", build, sandbox.worktree / "program"], cwd=folder, check=True)
    assert found(sandbox, "./program") == [HiddenPath(folder / "libkit.so", folder)]


def test_gits_objects_are_named_when_they_hold_an_unreadable_file(sandbox):
    project = Project.create(sandbox.worktree, {"closed": "planted-secret", ".gitignore": ".env"})
    sandbox.confine(visibility=Visibility(unreadable=(sandbox.plant(project.path / ".env"),)))
    sandbox.output("git log")
    sandbox.confine(visibility=Visibility(unreadable=(project.path / "closed",)))
    assert found(sandbox, "git log") == [HiddenPath(project.path / ".git/objects", None)]
