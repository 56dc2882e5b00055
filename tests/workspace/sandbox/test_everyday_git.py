"""Git commands that change only an agent's files work in the sandbox, and the repository stays as it was."""

import shutil
import subprocess

import pytest

from desktop_app.workspace.git import Worktree
from desktop_app.workspace.sandbox import own_git
from tests.support.repositories import Project, isolate_git, read_files


@pytest.fixture
def project(sandbox, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(sandbox.root / "it's a pröject", {"a": "one\n", "b": "two\n", "c": "three\n"})


@pytest.fixture
def enter(sandbox, project):
    def enter():
        worktree = Worktree(project.open(), sandbox.worktree)
        worktree.check_out("HEAD")
        sandbox.confine(read_only=(worktree.repository.git_dir,), git_entry=worktree.git_dir)
        return worktree

    return enter


def test_everyday_commands_work_and_write_nothing_in_the_repository(sandbox, project, enter):
    project.git("tag", "--annotate", "v1", "--message", "First")
    project.write({"a": "the user's stash\n"})
    project.git("stash")
    project.git("pack-refs", "--all")
    worktree = enter()
    before = read_files(project.path / ".git")
    assert sandbox.output("git status --short; git stash list; git describe; git log --format=%s main") == (
        "v1\nA change\n"
    )
    sandbox.output("echo x | tee a b && git restore a && git checkout -- b && git mv b moved && git rm c")
    sandbox.output("echo new >> a && git diff > /tmp/patch && git restore a && git apply /tmp/patch && touch d")
    assert sandbox.output("git stash --quiet --include-untracked && git status --short && ls") == "a\nb\nc\n"
    assert sandbox.output("git stash list", agent="b") == ""
    assert sandbox.output("git stash pop --quiet --index && git status --short") == " M a\nD  c\nR  b -> moved\n?? d\n"
    assert read_files(project.path / ".git") == before and not own_git.stashed(sandbox.data / "tmp/a")
    assert project.names_in(worktree.commit("HEAD", "Step")) == {"a", "d", "moved"}
    assert sandbox.output("git status --short; git log -1 --format=%s") == "Step\n"


def test_what_a_command_sets_in_its_git_directory_runs_nowhere_else(sandbox, project, enter):
    worktree = enter()
    ran = sandbox.root / "ran"
    sandbox.output(f"git config core.fsmonitor 'touch {ran}' && git branch mine && echo new >> a")
    assert not sandbox.succeeding("echo x > .git", "rm .git", "touch $(git rev-parse --git-dir)/shared/planted")
    assert Project(worktree.path).git("status", "--short") == " M a"
    worktree.commit("HEAD", "Step")
    assert not ran.exists() and "mine" not in project.git("branch")


def test_a_repository_that_a_command_makes_is_its_own(sandbox, enter):
    enter()
    assert sandbox.output("git init -q /tmp/other && cd /tmp/other && git rev-parse --git-dir") == ".git\n"


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_filtered_files_are_restored_as_their_content(sandbox, project, enter):
    subprocess.run(["git-crypt", "init"], cwd=project.path, check=True, capture_output=True)
    project.git("lfs", "install", "--local")
    rules = "big filter=lfs -text\nsecret filter=git-crypt\n"
    project.commit({".gitattributes": rules, "big": "weights\n", "secret": "hush\n"})
    enter()
    spoil = "echo x > big; echo x > secret"
    assert sandbox.output(f"{spoil}; git restore big secret 2>/dev/null && cat big secret") == "weights\nhush\n"


def test_a_shallow_clone_with_long_hashes_works(sandbox, project, enter):
    origin = Project.create(sandbox.root / "origin", {"a": "old\n"}, "--object-format=sha256")
    origin.commit({"a": "one\n"}, "Newest")
    shutil.rmtree(project.path)
    origin.git("clone", "--depth=1", origin.path.as_uri(), project.path)
    enter()
    assert sandbox.output("echo x > a; git stash -q; cat a; git log --format=%s") == "one\nNewest\n"


def test_in_a_sparse_partial_clone_nothing_looks_deleted(sandbox, project):
    project.commit({"app/a": "a\n", "lib/b": "b\n", "far/c": "c\n"})
    project.git("config", "uploadpack.allowFilter", "true")
    clone = Project(sandbox.root / "clone")
    project.git("clone", "--filter=blob:none", "--sparse", project.path.as_uri(), clone.path)
    clone.git("sparse-checkout", "set", "app")
    worktree = Worktree(clone.open(), sandbox.worktree)
    worktree.check_out("HEAD")
    worktree.widen(["lib"])
    sandbox.confine(read_only=(worktree.repository.git_dir,), git_entry=worktree.git_dir)
    sandbox.run("git sparse-checkout set far; git sparse-checkout reapply")
    script = "echo x > lib/b && git stash -q && git stash pop -q && git add -A && git status -s && git reset -q --hard"
    assert sandbox.output(script) == "M  lib/b\n"
    assert worktree.commit("HEAD", "Nothing") == clone.open().tip("HEAD")
