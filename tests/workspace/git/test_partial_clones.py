"""Sparse checkouts, and clones that lack files, trees or history."""

import pytest

from desktop_app.workspace.git import GitError, Worktree
from desktop_app.workspace.git.merge import applying
from desktop_app.workspace.git.worktrees import cone, spares
from tests.support.repositories import Project, read_files, write_files

LINES = "".join(f"line {number}\n" for number in range(10))
OUTSIDE = {"lib/a": LINES, "lib/deep/b": "b\n", "far/c": "c\n", "far/.gitignore": "*.log\n", "huge/d": "d\n"}
KINDS = {
    "blobless": (["--filter=blob:none"], ["--sparse-index"]),
    "treeless": (["--filter=tree:0"], []),
    "shallow": (["--filter=blob:none", "--depth=1"], []),
    "patterns": ([], ["--no-cone", "/*", "!/*/"]),
}


@pytest.fixture
def clone(project, tmp_path, request):
    cloning, choosing = KINDS[getattr(request, "param", "blobless")]
    project.commit(OUTSIDE)
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "--sparse", *cloning, project.path.as_uri(), tmp_path / "clone")
    clone = Project(tmp_path / "clone")
    clone.git("sparse-checkout", "set", *choosing, "src")
    return clone


def checked_out(clone, folder, commit="HEAD"):
    worktree = Worktree(clone.open(), clone.path.with_name(folder))
    worktree.check_out(commit)
    return worktree


@pytest.mark.parametrize("clone", KINDS, indirect=True)
def test_work_outside_the_cone_is_merged_shown_applied_and_taken_back(clone, project):
    repository = clone.open()
    clone.write({"src/b.txt": "uncommitted\n", "draft": "untracked\n"})
    before, status = clone.files(), clone.git("status", "--short")
    start = repository.snapshot("Start").tracked
    one, two = (checked_out(clone, name, start) for name in ("one", "two"))
    assert read_files(one.path).keys() == before.keys() - {"draft"} and one.missing() == ["far/", "huge/", "lib/"]
    assert one.commit(start, "Nothing") == start and one.equals(start)
    for worktree in (one, two):
        worktree.widen(["lib/a"])
    write_files(one.path, {"lib/a": LINES.replace("line 0", "first"), "lib/deep/b": None})
    write_files(two.path, {"lib/a": LINES.replace("line 9", "last"), "far/c": "unseen\n", "far/x.log": ""})
    assert Project(one.path).git("status", "--short") == " M lib/a\n D lib/deep/b"
    merged = repository.merge(one.commit(start, "One"), two.commit(start, "Two"), "Both")
    changes = {file.path: file.status for file in repository.changes(start, merged.commit)}
    assert changes == {"lib/a": "modified", "lib/deep/b": "deleted", "far/c": "modified"} and not merged.conflicts
    one.check_out(merged.commit)
    assert one.missing() == ["huge/"] and Project(one.path).git("status", "--short") == ""
    applied = repository.apply(start, merged.commit)
    assert set(clone.git("status", "--short").split("\n")) - set(status.split("\n")) == {
        " M far/c",
        " M lib/a",
        "D  lib/deep/b",
    }
    applying.take_back(repository, applied.receipt, markers=False)
    assert clone.git("status", "--short") == status and two.unseen() == {"far/c"} and not one.unseen()
    if repository.git.is_partial:
        lacking = clone.git("rev-list", "--objects", "--missing=print", "HEAD")
        assert "?" + project.git("rev-parse", "HEAD:huge/d") in lacking


def test_a_deletion_outside_the_cone_is_unstaged_by_the_apply_that_brings_the_file_back(clone):
    worktree = checked_out(clone, "worktree")
    worktree.widen(["far/c"])
    write_files(worktree.path, {"far/c": None})
    deleted = worktree.commit("HEAD", "Delete")
    write_files(worktree.path, {"far/c": "new\n"})
    clone.open().apply("HEAD", deleted)
    clone.open().apply(deleted, worktree.commit(deleted, "Write"))
    assert clone.git("status", "--short") == " M far/c"


def test_with_no_remote_only_a_file_that_is_not_there_fails(clone, project):
    project.path.rename(project.path.with_name("away"))
    worktree = checked_out(clone, "worktree")
    with pytest.raises(GitError, match="could not fetch files from its remote"):
        worktree.widen(["lib/a"])
    worktree.widen(["lib/new"])
    write_files(worktree.path, {"lib/new": "new\n", "far/new": "", "huge": "a file"})
    (worktree._entry.private_dir / "index").write_bytes(b"damaged")
    commit = worktree.commit("HEAD", "New")
    assert clone.names_in(commit) == clone.names_in("HEAD") | {"lib/new", "far/new"}
    assert list(worktree.left_out()) == ["huge"]
    worktree.check_out(commit)
    assert clone.open().apply("HEAD", commit).files == ("far/new", "lib/new")


def test_a_huge_folder_is_checked_out_only_as_far_as_it_is_needed(clone, monkeypatch):
    monkeypatch.setattr(cone, "MOST_AT_ONCE", 1)
    worktree = checked_out(clone, "worktree")
    worktree.widen(["lib", "src/b.txt", "nowhere"])
    assert worktree.missing() == ["far/", "huge/", "lib/deep/"]
    Project(worktree.path).git("sparse-checkout", "set", "far", check=False)
    assert worktree.commit("HEAD", "Nothing") == clone.open().tip("HEAD")
    assert checked_out(clone, "next").missing() == worktree.missing()


def test_spares_follow_the_cone_as_it_is_now(clone, monkeypatch):
    monkeypatch.setattr(spares, "FEWEST_FILES", 1)
    spares.make(clone.open())
    for folder in ("lib", "far"):
        clone.git("sparse-checkout", "set", folder)
        assert spares.count(clone.open()) == 1
        worktree = checked_out(clone, folder)
        assert read_files(worktree.path) == clone.files() and spares.count(clone.open()) == 0
        assert worktree.commit("HEAD", "Nothing") == clone.open().tip("HEAD")
        worktree.remove()
