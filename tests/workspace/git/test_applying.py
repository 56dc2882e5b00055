import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from desktop_app.workspace.git import Applied, GitError
from desktop_app.workspace.git.merge import applying
from tests.support.repositories import read_files, write_files


def test_the_changes_join_the_users_own_and_stay_uncommitted(project, repository, base, change):
    lines = project.files()["lines.txt"]
    files = {
        "lines.txt": lines.replace("line 1\n", "agent\n"),
        "src/b.txt": None,
        "-[ö] *\n/x": b"\0",
        "l": Path("a.txt"),
    }
    tip = change(base, files)
    project.write({"lines.txt": lines.replace("line 9", "user"), "staged": "s"})
    project.git("add", "staged")
    expected = project.files() | files | {"lines.txt": files["lines.txt"].replace("line 9", "user")}
    index = (project.path / ".git/index").read_bytes()
    for _ in range(2):
        assert repository.apply(base, tip) == Applied(tuple(sorted(files)))
        assert project.files() == {name: content for name, content in expected.items() if content}
    assert (project.path / ".git/index").read_bytes() == index and repository.tip("HEAD") == base
    assert not (project.path / "src").exists()
    assert repository.apply(tip, change(tip, {"-[ö] *\n/x": None}), start=base).files == ("-[ö] *\n/x",)


def test_two_runs_from_one_start_both_stay(project, repository, base, change):
    for name in ("first", "second"):
        repository.apply(base, change(base, {name: "x"}))
    assert {"first", "second"} < project.files().keys()


def test_a_conflict_changes_nothing_until_markers_are_asked_for(project, repository, base, change):
    tip = change(base, {"a.txt": "agent\n", "new": "n", "src/b.txt": None, "picture": b"\0agent"})
    project.write({"a.txt": "user\n", "src/b.txt": "user\n", "picture": b"\0user"})
    before, conflicts = project.files(), ("a.txt", "picture", "src/b.txt")
    assert repository.apply(base, tip) == Applied((), conflicts) and project.files() == before
    for _ in range(2):
        assert repository.apply(base, tip, markers=True) == Applied(("a.txt", "new"), conflicts)
        marked = project.files()["a.txt"]
        assert marked.startswith("<<<<<<< yours") and "user\n=======\nagent\n" in marked and marked.count("\n") == 5
    assert project.files() == before | {"a.txt": marked, "new": "n"}


@pytest.mark.parametrize(
    ("users", "agents"),
    [("local", "local"), ("local", "local/inner"), ("local/inner", "local"), ("loose", "loose"), ("loose/x", "loose")],
)
def test_an_ignored_or_untracked_file_is_never_lost(project, repository, base, change, users, agents):
    tip = change(base, {agents: "agent\n"})
    project.write({".gitignore": "local\n", users: "precious\n"})
    before = project.files()
    assert repository.apply(base, tip).conflicts and project.files() == before
    assert repository.apply(base, tip, markers=True).conflicts
    assert any("precious" in content for content in project.files().values())


def test_nothing_is_written_through_a_link(project, repository, base, change, tmp_path):
    tip = change(base, {"local/file": "agent", "lines.txt": None, "local/moved": project.files()["lines.txt"]})
    (tmp_path / "outside").mkdir()
    project.write({".gitignore": "local\n", "local": tmp_path / "outside"})
    assert repository.apply(base, tip, markers=True) == Applied((), ("local/file", "local/moved"))
    assert read_files(tmp_path / "outside") == {} and "lines.txt" in project.files()


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_hidden_from_git_is_not_overwritten(project, repository, base, change, flag):
    project.git("update-index", flag, "a.txt")
    project.write({"a.txt": "password\n"})
    assert repository.apply(base, change(base, {"a.txt": "agent\n"})).conflicts == ("a.txt",)


def test_an_edit_follows_a_file_that_the_user_renamed(project, repository, base, change):
    edited = project.files()["lines.txt"] + "agent\n"
    project.git("mv", "lines.txt", "renamed.txt")
    assert repository.apply(base, change(base, {"lines.txt": edited})).files == ("renamed.txt",)
    assert project.files()["renamed.txt"] == edited


def test_modes_and_line_endings_are_kept(project, repository, worktree):
    project.git("config", "core.autocrlf", "true")
    base = project.commit({"dos.txt": "one\r\ntwo\r\n", "script": "x\r\n"})
    (project.path / "dos.txt").chmod(0o600)
    worktree.check_out(base)
    attributes = "*.sh eol=lf\r\n"
    write_files(worktree.path, {"dos.txt": "one\r\n2\n", ".gitattributes": attributes, "new.sh": "x\n", "new": "x\n"})
    for name in ("script", "new.sh"):
        (worktree.path / name).chmod(0o755)
    repository.apply(base, worktree.commit(base, "Step"))
    assert [project.files()[name] for name in ("dos.txt", "new.sh", "new")] == ["one\r\n2\r\n", "x\n", "x\r\n"]
    assert (project.path / "dos.txt").stat().st_mode & 0o777 == 0o600
    assert os.access(project.path / "script", os.X_OK) and os.access(project.path / "new.sh", os.X_OK)


def test_an_edit_made_meanwhile_is_not_overwritten(project, repository, base, change, monkeypatch):
    tip, merge_contents = change(base, {"a.txt": "agent\n"}), applying.merge_contents

    def merge_while_the_user_saves(*arguments, **options):
        project.write({"a.txt": "just saved\n"})
        return merge_contents(*arguments, **options)

    monkeypatch.setattr(applying, "merge_contents", merge_while_the_user_saves)
    with pytest.raises(GitError, match=r"a\.txt was edited"):
        repository.apply(base, tip)
    assert project.files()["a.txt"] == "just saved\n"


def test_a_git_directory_on_another_disk(project, repository, base, change, monkeypatch, dies):
    tip, rename = change(base, {"src/b.txt": "agent\n", "link": Path("a.txt")}), Path.replace

    def rename_within_a_disk(path, target):
        if (".git" in path.parts) != (".git" in target.parts):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(path, target)

    expected = project.files() | {"src/b.txt": "agent\n", "link": Path("a.txt")}
    monkeypatch.setattr(Path, "replace", rename_within_a_disk)
    assert dies(lambda: repository.apply(base, tip), 3, [(Path, "replace")])
    assert ".retinue-draft" in project.files()
    repository.apply(base, tip)
    assert project.files() == expected


def test_an_apply_that_died_at_any_write_can_be_repeated(project, repository, base, worktree, dies):
    lines = project.files()["lines.txt"]
    shutil.rmtree(worktree.path / "src")
    write_files(worktree.path, {"a.txt": None, "lines.txt": None, ".gitignore": "agent\n"})
    write_files(worktree.path, {"a.txt/inner": "a folder now", "src": "a file now", "moved.txt": lines})
    tip = worktree.commit(base, "Step")
    users = project.files() | {"lines.txt": lines + "user\n", ".gitignore": "user\n"}
    outcomes = []
    for nth in count(1):
        for path in project.path.iterdir():
            if path.name != ".git":
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.rmtree(repository.private_dir / "applying", ignore_errors=True)
        project.write(users)
        died = dies(lambda: repository.apply(base, tip, markers=True), nth, [(Path, "replace"), (Path, "rmdir")])
        outcomes.append((repository.apply(base, tip, markers=True), project.files()))
        if not died:
            break
    assert nth > 5 and all(outcome == outcomes[-1] for outcome in outcomes)
    assert project.files()["moved.txt"] == lines + "user\n" and project.files()[".gitignore"].count("<<<<<<<") == 1


def test_a_file_that_git_does_not_hold_is_deleted_only_when_allowed(project, repository, change):
    project.write({"draft": "never committed"})
    start = repository.snapshot("Start", included=["draft"]).tracked
    tip, before = change(start, {"draft": None, "a.txt": None}), project.files()
    assert repository.apply(start, tip) == Applied(unheld=("draft",)) and project.files() == before
    assert repository.apply(start, tip, may_delete=True).files == ("a.txt", "draft")


def test_taking_an_apply_back_restores_the_very_bytes_and_keeps_later_edits(project, repository, worktree):
    project.git("config", "core.autocrlf", "input")
    base = project.commit({"mixed.txt": "one\r\ntwo\nthree\r\n"})
    before = project.files()
    worktree.check_out(base)
    write_files(
        worktree.path, {"mixed.txt": "1\n", "a.txt": None, "new": "n", "lines.txt": "0\n" + before["lines.txt"]}
    )
    receipt = repository.apply(base, worktree.commit(base, "Step")).receipt
    project.write({"lines.txt": project.files()["lines.txt"] + "mine\n"})
    project.git("gc", "--prune=now")
    assert not applying.take_back(repository, receipt, markers=False).conflicts
    assert project.files() == before | {"lines.txt": before["lines.txt"] + "mine\n"}
