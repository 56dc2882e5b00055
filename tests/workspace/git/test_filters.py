"""The repository's own filters and merge drivers."""

import subprocess

import pytest

from desktop_app.workspace import sandbox
from desktop_app.workspace.git import GitError
from tests.support.repositories import read_files, write_files


@pytest.fixture
def encrypted(project):
    subprocess.run(["git-crypt", "init"], cwd=project.path, check=True, capture_output=True)
    return project.commit({".gitattributes": "secrets/** filter=git-crypt diff=git-crypt\n", "secrets/old": "hush\n"})


def test_agents_read_an_encrypted_file_and_a_new_one_is_stored_encrypted(project, repository, worktree, encrypted):
    worktree.check_out(encrypted)
    assert read_files(worktree.path)["secrets/old"] == "hush\n"
    write_files(worktree.path, {"secrets/new": "hunter2\n"})
    commit = worktree.commit(encrypted, "Step")
    assert project.content(commit, "secrets/new").startswith(b"\0GITCRYPT")
    repository.apply(encrypted, commit)
    assert project.files()["secrets/new"] == "hunter2\n"


def test_the_users_own_changes_are_recorded_encrypted(project, repository, encrypted):
    project.write({"secrets/old": "edited\n", "secrets/draft": "untracked\n"})
    start = repository.snapshot("Start")
    assert project.content(start.tracked, "secrets/old").startswith(b"\0GITCRYPT")
    assert project.content(start.untracked, "secrets/draft").startswith(b"\0GITCRYPT")


def test_in_a_locked_repository_nothing_is_stored_in_the_clear(project, repository, worktree, encrypted):
    subprocess.run(["git-crypt", "lock"], cwd=project.path, check=True, capture_output=True)
    worktree.check_out(encrypted)
    write_files(worktree.path, {"secrets/new": "hunter2\n", "open": "x"})
    assert project.names_in(worktree.commit(encrypted, "Step")) - project.names_in(encrypted) == {"open"}
    assert "git-crypt" in worktree.left_out()["secrets/new"]
    project.write({"secrets/old": "edited\n"})
    with pytest.raises(GitError, match="unlock the repository"):
        repository.snapshot("Start")


def test_a_filter_that_fails_stores_nothing_and_is_named(project, worktree):
    base = project.commit({".gitattributes": "*.key filter=seal\n"})
    project.git("config", "filter.seal.clean", "false")
    worktree.check_out(base)
    write_files(worktree.path, {"a.key": "hunter2"})
    with pytest.raises(GitError, match=r"a\.key: clean filter 'seal' failed") as raised:
        worktree.commit(base, "Step")
    assert "GIT_DIR" not in str(raised.value)


@pytest.fixture
def merging(project, repository, change):
    """Merges two edits of one line with this driver."""

    def merge(driver):
        project.git("config", "merge.own.driver", driver)
        base = project.commit({".gitattributes": "a.txt merge=own\n"})
        merged = repository.merge(change(base, {"a.txt": "ours\n"}), change(base, {"a.txt": "theirs\n"}), "Merge")
        return project.content(merged.commit, "a.txt"), merged.conflicts

    return merge


def test_a_merge_driver_decides_its_files(merging):
    assert merging("cat %O %B >> %A; echo %P >> %A") == ("ours\none\ntheirs\na.txt\n", ())


def test_a_merge_driver_that_fails_hides_neither_side(merging):
    text, conflicts = merging("false")
    assert conflicts == ("a.txt",) and "ours\n=======\ntheirs\n" in text


def test_gits_own_union_driver_applies(project, repository, change):
    base = project.commit({".gitattributes": "a.txt merge=union\n"})
    merged = repository.merge(change(base, {"a.txt": "ours\n"}), change(base, {"a.txt": "theirs\n"}), "Merge")
    assert project.content(merged.commit, "a.txt") == "ours\ntheirs\n"


def test_a_merge_driver_cannot_write_outside_the_sandbox(project, merging, monkeypatch):
    if problem := sandbox.probe():
        pytest.skip(problem)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    assert merging("touch escaped; cp %B %A") == ("theirs\n", ()) and "escaped" not in project.files()


def test_where_the_sandbox_is_broken_a_merge_driver_does_not_run(project, merging, monkeypatch):
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    monkeypatch.setattr(sandbox, "probe", lambda: "bubblewrap is not installed.")
    assert merging("touch escaped; cp %B %A")[1] == ("a.txt",) and "escaped" not in project.files()
