"""A worktree that is made from a spare is the same as one that is checked out afresh."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from desktop_app.workspace import trash
from desktop_app.workspace.git import Worktree
from desktop_app.workspace.git.plumbing.program import Program
from desktop_app.workspace.git.worktrees import spares
from tests.support.processes import until
from tests.support.repositories import Project, read_files, write_files


@pytest.fixture(autouse=True)
def for_any_repository(monkeypatch, home):
    home.mkdir()
    monkeypatch.setattr(spares, "FEWEST_FILES", 0)
    monkeypatch.setattr(spares, "LEAST_ROOM", 0)


@pytest.fixture
def check_out(repository, tmp_path):
    def new(name="next"):
        worktree = Worktree(repository, tmp_path / "work trees" / name)
        worktree.check_out(repository.tip("HEAD"))
        return worktree

    return new


def shelved(home):
    return sorted(home.glob("spares/*/files"))


def let_the_clock_move(folder):
    """A disk dates files in steps of a few milliseconds."""
    (clock := folder / "clock").touch()
    before = clock.stat().st_mtime_ns
    until(lambda: clock.touch() or clock.stat().st_mtime_ns > before)


def test_a_removed_worktrees_files_serve_the_next_and_git_forgets_it(project, worktree, check_out, home):
    with (worktree.path / "lines.txt").open() as untouched:
        worktree.remove()
        assert len(project.git("worktree", "list").splitlines()) == 1 and not worktree.path.exists()
        project.commit({"a.txt": "newer\n", "src/b.txt": None, "c.txt": "three\n"})
        later = check_out()
        assert os.path.samestat(os.fstat(untouched.fileno()), (later.path / "lines.txt").stat())
    assert read_files(later.path) == project.files() and not shelved(home) and not later.has_edits()


def test_nothing_that_an_agent_did_reaches_the_next_run(project, worktree, base, check_out, home):
    before = (worktree.path / "a.txt").stat()
    let_the_clock_move(home)
    write_files(
        worktree.path, {".env": "key", "build/deep/out": "1", "new": "1", "src/.git/config": "", "a.txt": "eno\n"}
    )
    os.utime(worktree.path / "a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))  # so git may take it as unchanged
    (worktree.path / "lines.txt").chmod(0o400)
    (worktree.path / "src").chmod(0o500)
    worktree.remove()
    (spare,) = shelved(home)
    assert read_files(spare).keys() == project.files().keys()
    later = check_out()
    assert read_files(later.path) == project.files() and not (later.path / "src/.git").exists()
    assert all((later.path / name).stat().st_mode & 0o200 for name in ("lines.txt", "src"))
    assert not (home / "rescued").exists()


@pytest.mark.parametrize("where", [".gitattributes", ".git/info/attributes", "config"])
def test_new_rules_for_line_endings_apply_to_a_spares_files(project, worktree, check_out, where):
    worktree.remove()
    if where == "config":
        project.git("config", "core.autocrlf", "true")
    else:
        project.commit({where: "a.txt text eol=crlf\n"})
    assert (check_out().path / "a.txt").read_bytes() == b"one\r\n"


def test_a_spare_holds_no_decrypted_file_and_no_submodule(project, repository, check_out, home, tmp_path):
    subprocess.run(["git-crypt", "init"], cwd=project.path, check=True, capture_output=True)
    project.git("submodule", "add", Project.create(tmp_path / "library", {"lib.txt": "first\n"}).path, "lib")
    project.commit({".gitattributes": "secret filter=git-crypt\n", "secret": "hush\n"})
    check_out("first").remove()
    spares.make(repository)
    lacking = [read_files(spare).keys() ^ project.files().keys() for spare in shelved(home)]
    assert lacking == [{"secret", "lib/lib.txt"}] * 2
    assert read_files(check_out("second").path) == read_files(check_out("third").path) == project.files()
    assert not shelved(home)


def test_a_spare_of_a_commit_that_gc_has_taken_still_serves(project, repository, base, change, check_out, tmp_path):
    discarded = Worktree(repository, tmp_path / "discarded")
    discarded.check_out(change(base, {"a.txt": "discarded\n", "gone/file": "1"}))
    discarded.remove()
    Worktree(repository, tmp_path / "work trees" / "changes").remove(rescue=True)
    project.git("gc", "--prune=now")
    assert read_files(check_out().path) == project.files()


@pytest.mark.parametrize("fate", ["used", "deleted"])
def test_what_a_person_writes_in_a_spare_is_rescued(project, worktree, check_out, home, monkeypatch, fate):
    worktree.remove()
    (spare,) = shelved(home)
    let_the_clock_move(home)
    write_files(spare, {"a.txt": "mine\n", "src/notes": "mine\n"})
    if fate == "used":
        assert read_files(check_out().path) == project.files()
    else:
        monkeypatch.setattr(spares, "MOST", 0)
        spares.prune()
    (rescued,) = home.glob("rescued/spares/*")
    assert read_files(rescued) == {"a.txt": "mine\n", "src/notes": "mine\n"} and not shelved(home)


def test_a_folder_that_a_person_opened_is_no_spare(worktree, home):
    worktree.remove(rescue=True)
    assert not shelved(home)


def test_spares_are_bounded_in_number_age_and_room(repository, home, monkeypatch):
    monkeypatch.setattr(spares, "MOST", 2)
    for _ in range(3):
        spares.make(repository)
    spares.prune()
    old, new = shelved(home)
    long_ago = time.time() - spares.LONGEST_SECONDS - 1
    os.utime(old.with_name("conversion"), (long_ago, long_ago))
    spares.prune()
    assert shelved(home) == [new]
    monkeypatch.setattr(spares, "LEAST_ROOM", shutil.disk_usage(home).total)
    spares.prune()
    until(lambda: not [*home.glob("spares/*"), *home.glob("trash/*")])


def test_a_death_at_any_point_leaves_a_right_worktree_and_no_litter(project, repository, base, dies, tmp_path, home):
    steps = ((Path, "rename"), (shutil, "copyfile"), (Path, "write_text"), (subprocess, "run"), (Program, "attempt"))
    for nth in range(1, 100):
        worktree = Worktree(repository, tmp_path / "trees" / str(nth))
        if not shelved(home):
            spares.make(repository)
        died = dies(lambda worktree=worktree: worktree.check_out(base), nth, steps)
        worktree.check_out(base)
        assert read_files(worktree.path) == project.files()
        write_files(worktree.path, {".env": "key", "a.txt": "edited"})
        died |= dies(worktree.remove, nth, steps)
        worktree.remove()
        assert not list(worktree.path.parent.iterdir()) and len(project.git("worktree", "list").splitlines()) == 1
        if not died:
            break
    assert nth > 10 and not died
    trash.empty()
    until(lambda: not list(home.glob("trash/*")))
