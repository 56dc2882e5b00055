import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from desktop_app.workspace.git import GitError, Repository, Worktree
from tests.support.repositories import Project, read_files, write_files

ODD_NAMES = [
    "with space ",
    "line\nbreak",
    "-rf",
    "[a]*?",
    "größe/日本語",
    ":(top)x",
    "back\\slash",
    '"q"',
    "#!",
    "\udce9",
]


def entry_of(worktree):
    return Path((worktree.path / ".git").read_text().removeprefix("gitdir: ").strip())


def test_git_makes_sense_inside_and_writes_nothing_to_do_so(project, worktree, base):
    inside = Project(worktree.path)
    assert inside.git("status", "--short", "--branch") == "## HEAD (no branch)"
    write_files(worktree.path, {"a.txt": "edited\n"})
    assert "+edited" in inside.git("diff")
    commit = worktree.commit(base, "Edit")
    (entry_of(worktree) / "index.lock").touch()  # as on a read-only disk, the index cannot be refreshed
    assert inside.git("status", "--short") == "" and inside.git("log", "--format=%H").split() == [commit, base]
    assert project.git("for-each-ref", "--format=%(refname) %(objectname)") == f"refs/heads/main {base}"


def test_a_commit_holds_the_files(project, worktree, base):
    write_files(worktree.path, {"build/out": "ignored", "a.txt": "one\n"})
    assert worktree.commit(base, "Nothing") == base
    write_files(worktree.path, {"a.txt": "uno\n", "lines.txt": None, "link": Path("/etc"), "run": "x"})
    write_files(worktree.path, dict.fromkeys(ODD_NAMES, "odd"))
    (worktree.path / "run").chmod(0o755)
    os.mkfifo(worktree.path / "pipe")
    commit = worktree.commit(base, "Much")
    assert project.names_in(commit) == {".gitignore", "a.txt", "src/b.txt", "link", "run", *ODD_NAMES}
    assert project.git("ls-tree", "--format=%(objectmode)", commit, "link", "run").split() == ["120000", "100755"]
    assert project.content(commit, "a.txt") == "uno\n" and project.parents(commit) == [base]
    assert worktree.commit(commit, "Again") == commit and worktree.left_out() == {}


def test_reuse_touches_only_what_differs(project, worktree, base, change):
    later = change(base, {"a.txt": "later\n"})
    kept = {".env": "e", "build/out": "o", ".venv/.gitignore": "*", ".venv/python": "p"} | dict.fromkeys(ODD_NAMES, "k")
    write_files(worktree.path, kept | {"stray/file": "s", "größe/stray": "s", "abc": "s", "src/b.txt": "edited"})
    os.utime(worktree.path / "lines.txt", (1, 1))
    Project.create(worktree.path / "nested", {"x": "x"})
    worktree.check_out(later, ODD_NAMES)
    assert read_files(worktree.path) == project.files() | kept | {"a.txt": "later\n"}
    assert (worktree.path / "lines.txt").stat().st_mtime == 1


def test_what_only_the_last_agent_ignored_does_not_reach_the_next(project, worktree, base):
    write_files(worktree.path, {".gitignore": "junk\n", "junk": "j", "src/.gitignore": "more\n", "src/more": "m"})
    worktree.check_out(base)
    assert read_files(worktree.path) == project.files()


def test_copied_paths_are_never_committed(project, tmp_path, base):
    worktree = Worktree(Repository.open(project.path / "src"), tmp_path / "worktree")
    worktree.check_out(base)
    write_files(worktree.path, {".gitignore": "", "src/.env": "secret", "src/build/x": "x", "src/builder": "mine"})
    Project(worktree.path).commit()
    write_files(worktree.folder, {"b.txt": "an edit of a tracked file"})
    commit = worktree.commit(base, "Step", [".env", "./build/", "b.txt"])
    changed = [file.path for file in worktree.repository.changes(base, commit)]
    assert changed == [".gitignore", "src/b.txt", "src/builder"]
    worktree.check_out(commit, [".env"])
    assert (worktree.folder / ".env").exists() and not (worktree.folder / "build").exists()


DAMAGE = {
    "own commit": "git switch -qc mine && git add -A && git -c user.name=a -c user.email=a@b.invalid commit -qm x",
    "hidden edits": "git update-index --assume-unchanged a.txt && git update-index --skip-worktree lines.txt",
    "emptied index": "git rm -rqf --cached .",
    "garbage": 'echo junk > "$ENTRY/index"; echo junk > "$ENTRY/HEAD"; rm "$ENTRY/commondir"',
    "stale locks": 'touch "$ENTRY/index.lock" "$ENTRY/HEAD.lock"',
    "unfinished merge": 'git rev-parse HEAD > "$ENTRY/MERGE_HEAD"',
    "pruned": 'rm .git && git -C "$ENTRY/../.." worktree prune',
    "new repository": "rm .git && git init -q",
    "redirected": "echo 'gitdir: /nowhere' > .git",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_loses_no_work_and_is_repaired(project, worktree, base, damage):
    write_files(worktree.path, {"a.txt": "edited\n", "lines.txt": "edited\n", "new": "n"})
    subprocess.run(
        damage, shell=True, check=True, cwd=worktree.path, env=os.environ | {"ENTRY": str(entry_of(worktree))}
    )
    if not worktree.is_complete():
        worktree.rebuild(base)
    commit = worktree.commit(base, "Step")
    assert [file.path for file in worktree.repository.changes(base, commit)] == ["a.txt", "lines.txt", "new"]
    worktree.check_out(base)
    assert read_files(worktree.path) == project.files()
    assert Project(worktree.path).git("status") == "Not currently on any branch.\nnothing to commit, working tree clean"


def test_a_folder_that_was_deleted_and_made_again_is_no_deletion_of_every_file(project, worktree, base):
    shutil.rmtree(worktree.path)
    write_files(worktree.path, {"src/new": "written since"})
    with pytest.raises(GitError, match="gone"):
        worktree.commit(base, "Step")
    worktree.rebuild(base)
    assert [file.path for file in worktree.repository.changes(base, worktree.commit(base, "Step"))] == ["src/new"]


def test_links_in_place_of_folders_are_not_followed(project, worktree, base, change, tmp_path):
    outside = tmp_path / "outside"
    write_files(outside, {"b.txt": "precious"})
    for target in (base, change(base, {"src/b.txt": None})):
        worktree.check_out(base)
        shutil.rmtree(worktree.path / "src")
        (worktree.path / "src").symlink_to(outside)
        worktree.check_out(target)
    for operation in (lambda: worktree.check_out(base), worktree.remove):
        shutil.rmtree(worktree.path)
        worktree.path.symlink_to(outside)
        operation()
    assert not (outside / ".git").exists() and read_files(outside) == {"b.txt": "precious"}


def test_a_workspace_that_became_a_link_is_refused(project, base, tmp_path):
    worktree = Worktree(Repository.open(project.path / "src"), tmp_path / "worktree")
    worktree.check_out(base)
    shutil.rmtree(worktree.folder)
    worktree.folder.symlink_to(tmp_path)
    with pytest.raises(GitError, match="src is no longer a folder"):
        worktree.check_out(worktree.commit(base, "Step"))


def test_the_files_of_a_nested_repository_are_committed(project, worktree, base):
    Project.create(worktree.path / "app", {"main.js": "m", ".gitignore": "dist\n", "dist": "d"})
    Project.create(worktree.path / "app/inner").write({"deep": "d"})
    Project.create(worktree.path / "empty")
    Project.create(worktree.path / "src")
    write_files(worktree.path, {"git~1/x": "a name that means .git on Windows"})
    commit = worktree.commit(base, "Step")
    assert project.names_in(commit) - project.names_in(base) == {"app/main.js", "app/.gitignore", "app/inner/deep"}
    assert sorted(worktree.left_out()) == ["app/.git", "app/inner/.git", "empty/.git", "git~1/x", "src/.git"]
    worktree.check_out(commit)
    assert list(worktree.path.rglob(".git")) == [worktree.path / ".git"] and worktree.left_out() == {}


def test_a_checkout_that_died_anywhere_can_be_repeated(project, repository, base, change, tmp_path, dies):
    later = change(base, {"a.txt": "later\n", "new/file": "n"})
    for nth in count(2):
        worktree = Worktree(repository, tmp_path / str(nth))
        if not dies(lambda worktree=worktree: worktree.check_out(later), nth):
            break
        with pytest.raises(GitError, match="half made"):
            worktree.commit(later, "Would delete everything")
        write_files(worktree.path, {"a.txt": "lat", "new/file": ""})
        for private in (repository.private_dir / "worktrees").iterdir():
            write_files(private, {"index.lock": "", "index": "cut short"})
        worktree.check_out(base)
        assert read_files(worktree.path) == project.files()
    assert nth > 3


def test_a_commit_that_died_anywhere_can_be_repeated(project, worktree, base, dies):
    write_files(worktree.path, {"a.txt": "edited\n", "lines.txt": None})
    Project.create(worktree.path / "app").write({"main.js": "m"})
    for nth in count(3, 3):
        died = dies(lambda: worktree.commit(base, "Step"), nth)
        assert project.names_in(worktree.commit(base, "Step")) == read_files(worktree.path).keys()
        if not died:
            break


def test_a_git_that_outlives_a_killed_engine_is_waited_for(project, repository, worktree, base, tmp_path):
    slow = f'case "$*" in *read-tree*) touch "{tmp_path}/started"; sleep 1; touch "{tmp_path}/ended";; esac'
    write_files(tmp_path, {"bin/git": f'#!/bin/sh\n{slow}\nexec {shutil.which("git")} "$@"\n'})
    (tmp_path / "bin/git").chmod(0o755)
    script = (
        "from pathlib import Path; from desktop_app.workspace.git import Repository, Worktree;"
        f"Worktree(Repository.from_record({repository.to_record()}), Path({str(worktree.path)!r})).check_out('HEAD')"
    )
    environment = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as engine:
        while not (tmp_path / "started").exists() and engine.poll() is None:
            time.sleep(0.01)
        engine.kill()
    worktree.check_out(base)
    assert (tmp_path / "ended").exists() and read_files(worktree.path) == project.files()


def test_many_at_once(project, repository, base, tmp_path):
    def step(number):
        worktree = Worktree(repository, tmp_path / str(number) / "same name")
        worktree.check_out(base)
        write_files(worktree.path, {"a.txt": str(number)})
        commit = worktree.commit(base, "Step")
        assert not repository.is_checked_out("refs/heads/other")
        worktree.remove()
        return project.content(commit, "a.txt")

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(step, range(8))) == list("01234567")


def test_removal_leaves_the_users_worktrees_even_missing_ones(project, worktree, tmp_path):
    project.git("worktree", "add", tmp_path / "unplugged")
    shutil.rmtree(tmp_path / "unplugged")
    write_files(worktree.path, {"build/cache/x": "x"})
    (worktree.path / "build/cache").chmod(0o500)
    for _ in range(2):
        worktree.remove()
    listing = project.git("worktree", "list")
    assert not worktree.path.exists() and "work trees" not in listing and "unplugged" in listing


def test_a_folder_that_is_not_ours_is_left_alone(project, repository, base, tmp_path):
    project.git("worktree", "add", tmp_path / "theirs")
    before = read_files(tmp_path)
    for path in (project.path, project.path / "src", tmp_path, tmp_path / "theirs", project.path / "a.txt"):
        with pytest.raises(GitError, match="left alone"):
            Worktree(repository, path).check_out(base)
        with pytest.raises(GitError, match="left alone"):
            Worktree(repository, path).remove()
    assert read_files(tmp_path) == before
