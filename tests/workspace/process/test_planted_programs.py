"""The PATH can lead into a workspace, as an active virtual environment's does, and agents write there."""

import asyncio
import os
from pathlib import Path

import pytest

from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.listing import list_files
from desktop_app.workspace.files.searching import search
from desktop_app.workspace.git import Repository, with_git
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.spawning import Invocation
from tests.support.repositories import Project, isolate_git, write_files


@pytest.fixture
def planted(workspace, tmp_path, monkeypatch):
    """A folder in the workspace, whose programs leave the file `ran`."""
    isolate_git(monkeypatch)
    for name in ("git", "bash"):
        write_files(workspace, {f"bin/{name}": f"#!/bin/sh\n: > '{tmp_path}/ran'\n"})
        (workspace / "bin" / name).chmod(0o755)
    return workspace / "bin"


@pytest.mark.parametrize("through_a_link", [False, True])
def test_a_plain_folders_own_git_is_never_run(planted, workspace, tmp_path, monkeypatch, through_a_link):
    Project.create(workspace / "inner", {"a.txt": "needle\n"})
    (tmp_path / "link").symlink_to(planted)
    monkeypatch.setenv("PATH", str(tmp_path / "link" if through_a_link else planted), prepend=os.pathsep)
    files, page = FileAccess(workspace), {"offset": 0, "size": 1000}

    assert Repository.open(workspace) is None
    assert "inner/a.txt" in asyncio.run(with_git(lambda git: list_files(git, files, "", **page)))
    assert "inner/a.txt" in asyncio.run(
        with_git(lambda git: search(git, files, "needle", ".", glob="", context=0, **page))
    )
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("entry", ["bin", "{workspace}/bin"])
def test_the_shell_is_never_one_of_the_workspaces(planted, workspace, monkeypatch, entry):
    monkeypatch.chdir(workspace)
    search_path = os.pathsep.join([entry.format(workspace=workspace), os.environ["PATH"]])
    invocation = Invocation("true", workspace, search_path, Owner("node", "a"), OwnerTag.for_new_command("node", "a"))
    assert not Path(invocation.shell).resolve().is_relative_to(workspace.resolve())
