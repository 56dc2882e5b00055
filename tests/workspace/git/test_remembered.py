"""What is known without asking git is what git would say."""

import subprocess

import pytest

from desktop_app.workspace.git import GitError
from desktop_app.workspace.git.filters import Filters
from desktop_app.workspace.git.plumbing import deadlines, program


def test_a_setting_counts_at_once_wherever_it_is_made(project, repository, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "global"))
    project.git("config", "extensions.worktreeConfig", "true")
    places = {"a": ["--local"], "b": ["--worktree"], "c": ["--file", tmp_path / "global"]}
    for name, place in places.items():
        assert name not in Filters(repository).names
        project.git("config", *place, f"filter.{name}.clean", "cat")
        assert name in Filters(repository).names
    project.git("config", "include.path", tmp_path / "included")
    assert Filters(repository).names == ["a", "b", "c"]
    project.git("config", "--file", tmp_path / "included", "filter.d.clean", "cat")
    assert Filters(repository).names == ["a", "b", "c", "d"]


def test_a_ref_is_followed_as_a_person_moves_packs_and_deletes_it(project, repository, base, change):
    ref = "refs/heads/retinue/run"
    assert repository.tip(ref) is None
    repository.move(ref, commit := change(base, {"new": "1"}), None)
    assert repository.tip(ref) == commit
    assert repository.merge_base(base, commit) == repository.merge_base(commit, base) == base
    project.git("pack-refs", "--all")
    assert repository.tip(ref) == commit
    project.git("update-ref", ref, base)
    assert repository.tip(ref) == base
    project.git("update-ref", "-d", ref)
    assert repository.tip(ref) is None


def test_a_git_that_runs_too_long_is_ended(repository, monkeypatch):
    monkeypatch.setattr(program, "LONGEST_WAIT", 0)
    monkeypatch.setattr(program, "DEADLINES", deadlines._Deadlines())
    monkeypatch.setattr(deadlines, "_LOOK_SECONDS", 0.01)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as silent:
        monkeypatch.setattr(
            program.Program,
            "_start",
            lambda *_: subprocess.Popen(["git", "stripspace"], stdin=silent.stdout, stdout=subprocess.PIPE),
        )
        with pytest.raises(GitError, match="it was ended"):
            repository.git.run("stripspace")
