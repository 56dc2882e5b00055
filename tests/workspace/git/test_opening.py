import json
import os
import shutil

import pytest

from desktop_app.workspace.git import GitError, Repository, Worktree
from tests.support.repositories import Project, read_files, write_files


def pretend_git(tmp_path, monkeypatch, line):
    write_files(tmp_path, {"bin/git": f'#!/bin/sh\n{line}\nexec {shutil.which("git")} "$@"\n'})
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


def test_plain_and_ignored_folders_are_no_repository(workspace, project):
    project.write({"build/deep/x": "x"})
    assert Repository.open(workspace) is None
    assert Repository.open(project.path / "build") is None
    assert Repository.open(project.path / "build/deep") is None


def test_a_repository_that_ignores_everything_is_one_at_its_top(project):
    project.write({".gitignore": "*\n"})
    assert project.open()


def test_the_record_survives_json(project):
    repository = Repository.open(project.path / "src")
    assert (repository.top, repository.git_dir, repository.prefix) == (project.path, project.path / ".git", "src")
    assert Repository.from_record(json.loads(json.dumps(repository.to_record()))) == repository


@pytest.mark.parametrize(
    ("command", "word"),
    [("merge", "merge"), ("rebase", "rebase"), ("cherry-pick", "cherry-pick"), ("merge --squash", "unresolved")],
)
def test_unfinished_work_is_named(project, repository, base, command, word):
    project.git("switch", "-c", "other")
    project.commit({"a.txt": "other\n"})
    project.git("switch", "main")
    tip = project.commit({"a.txt": "main\n"})
    project.git(*command.split(), "other", check=False)
    for operation in (project.open, lambda: repository.snapshot("Start"), lambda: repository.apply(base, tip)):
        with pytest.raises(GitError, match=word):
            operation()


def test_places_with_no_usable_files_are_named(tmp_path, project):
    write_files(tmp_path, {"broken/.git": "gitdir: /nowhere\n"})
    bare = Project.create(tmp_path / "bare", None, "--bare")
    places = {bare.path: "bare", project.path / ".git": "git directory", tmp_path / "broken": "cannot read"}
    for place, words in (places | {tmp_path / "missing": "not a folder"}).items():
        with pytest.raises(GitError, match=words):
            Repository.open(place)


def test_dubious_ownership_is_named(project, tmp_path, monkeypatch):
    pretend_git(tmp_path, monkeypatch, "export GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
    with pytest.raises(GitError, match=r"safe\.directory"):
        project.open()


def test_an_old_git_is_named(project, workspace, tmp_path, monkeypatch):
    pretend_git(tmp_path, monkeypatch, '[ "$3" = version ] && echo git version 2.34.1 && exit')
    assert Repository.open(workspace) is None
    with pytest.raises(GitError, match=r"2\.38 or newer.*2\.34\.1"):
        project.open()


def test_a_missing_git_matters_only_in_a_repository(project, workspace, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert Repository.open(workspace) is None
    with pytest.raises(GitError, match="not installed"):
        Repository.open(project.path / "src")


def test_the_environment_cannot_redirect_git(project, tmp_path, monkeypatch):
    other = Project.create(tmp_path / "other", {"other": "x"})
    for name, place in {"GIT_DIR": ".git", "GIT_WORK_TREE": "", "GIT_INDEX_FILE": ".git/index"}.items():
        monkeypatch.setenv(name, str(other.path / place))
    assert project.open().snapshot("Start").tracked == project.git("rev-parse", "HEAD")


def test_the_current_branch(project, repository):
    assert repository.current_branch() == "main"
    project.git("switch", "--detach")
    assert repository.current_branch() is None


def test_a_deleted_repository_is_named_and_not_brought_back(project, repository, base, worktree):
    shutil.rmtree(project.path / ".git")
    with pytest.raises(GitError, match="gone"):
        repository.move("refs/retinue/x", base, None)
    worktree.remove()
    assert not (project.path / ".git").exists() and not worktree.path.exists()


def linked(project, folder):
    project.git("worktree", "add", "-b", "side", folder)
    Project(folder).commit({"side": "x"})


def shallow(project, folder):
    project.commit({"later": "x"})
    project.git("clone", "--depth=1", project.path.as_uri(), folder)


def submodule(project, folder):
    Project.create(folder.parent, {"outer": "x"}).git("submodule", "add", project.path, folder.name)


def split_index(project, folder):
    project.git("clone", "-c", "core.splitIndex=true", "-c", "feature.manyFiles=true", project.path, folder)


def sha256(project, folder):
    Project.create(folder, project.files(), "--object-format=sha256")


def reftable(project, folder):
    if "--ref-format" not in project.git("init", "-h", check=False):
        pytest.skip("needs git 2.45")
    Project.create(folder, project.files(), "--ref-format=reftable")


def unborn(project, folder):
    Project.create(folder).write(project.files())


@pytest.mark.parametrize("make", [linked, shallow, submodule, split_index, sha256, reftable, unborn])
def test_a_whole_run_in_the_subfolder_of_an_unusual_checkout(project, tmp_path, make):
    checkout = Project(tmp_path / "line\nbreak" / "checkout" if make is unborn else tmp_path / "unusual" / "checkout")
    make(project, checkout.path)
    checkout.write({"src/b.txt": "uncommitted\n"})
    repository = Repository.open(checkout.path / "src")
    start = repository.snapshot("Start", included=[""]).tracked
    worktree = Worktree(repository, tmp_path / "worktree")
    worktree.check_out(start)
    assert read_files(worktree.path) == checkout.files()
    write_files(worktree.folder, {"new.txt": "new\n"})
    assert Project(worktree.path).git("status", "--short") == "?? src/new.txt"
    tip = repository.squash(worktree.commit(start, "A step"), start, "The step")
    repository.move("refs/heads/retinue/run", tip, None)
    assert repository.blame(start, tip, "src/new.txt") == {1: tip}
    assert repository.apply(start, "refs/heads/retinue/run").files == ("src/new.txt",)
    assert read_files(worktree.path) == checkout.files()
    checkout.git("fsck")
    worktree.remove()
