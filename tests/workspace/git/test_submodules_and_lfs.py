import shutil
import socket
import subprocess

import pytest

from desktop_app.workspace.git import Worktree
from desktop_app.workspace.git.merge import applying
from tests.support.repositories import Project, read_files, write_files


@pytest.fixture
def with_submodules(project, tmp_path):
    inner = Project.create(tmp_path / "origins/inner", {"deep.txt": "deep\n"})
    library = Project.create(tmp_path / "origins/library", {"lib.txt": "first\n", ".gitignore": "*.o\n"})
    library.git("submodule", "add", inner.path, "inner")
    library.commit()
    project.git("submodule", "add", library.path, "vendor/my lib")
    project.git("submodule", "update", "--init", "--recursive")
    shutil.rmtree(tmp_path / "origins")
    return project.commit()


def test_submodules_come_from_the_users_checkout(project, repository, worktree, with_submodules):
    library = Project(project.path / "vendor/my lib")
    worktree.check_out(with_submodules)
    assert read_files(worktree.path) == project.files()
    assert Project(worktree.path).git("status", "--short") == ""
    library.commit({"lib.txt": "second\n"})
    newer = repository.snapshot("Newer").tracked
    worktree.check_out(newer)
    assert read_files(worktree.path) == project.files()
    assert library.git("status", "--short") == ""
    write_files(worktree.path, {"a.txt": "edited\n"})
    assert repository.apply(newer, worktree.commit(newer, "Step")).files == ("a.txt",)
    assert worktree.left_out() == {}


def test_edits_in_a_submodule_are_kept_shown_and_applied(project, repository, worktree, with_submodules):
    worktree.check_out(with_submodules)
    edits = {f"vendor/my lib/{name}": "edited\n" for name in ("inner/deep.txt", "lib.txt", "new.txt")}
    write_files(worktree.path, edits | {"vendor/my lib/built.o": "ignored"})
    commit, before = worktree.commit(with_submodules, "Step"), project.files()
    worktree.check_out(with_submodules)
    assert read_files(worktree.path) == before | {"vendor/my lib/built.o": "ignored"}
    project.git("submodule", "foreach", "--recursive", "git gc --prune=now")
    assert [file.path for file in repository.changes(with_submodules, commit)] == list(edits)
    assert "-first\n+edited" in repository.diff(with_submodules, commit, "vendor/my lib/lib.txt")
    applied = repository.apply(with_submodules, commit)
    assert applied.files == tuple(edits) and project.files() == before | edits
    applying.take_back(repository, applied.receipt, markers=False)
    assert project.files() == before


def test_two_agents_edits_in_one_submodule_are_merged(repository, with_submodules, change):
    ours = change(with_submodules, {"vendor/my lib/ours": "1"})
    merged = repository.merge(ours, change(with_submodules, {"vendor/my lib/theirs": "2"}), "Merge")
    paths = [file.path for file in repository.changes(with_submodules, merged.commit)]
    assert paths == ["vendor/my lib/ours", "vendor/my lib/theirs"] and not merged.conflicts
    clash = repository.merge(ours, change(with_submodules, {"vendor/my lib/ours": "3"}), "Merge")
    assert repository.with_markers(clash.commit, clash.conflicts) == ["vendor/my lib/ours"]


def test_a_submodule_that_the_user_lacks_stays_empty(project, repository, worktree, with_submodules):
    project.git("submodule", "deinit", "--force", "--all")
    assert repository.snapshot("Start").tracked == with_submodules
    worktree.check_out(with_submodules)
    assert read_files(worktree.path) == project.files()
    write_files(worktree.path, {"vendor/my lib/new.txt": "x"})
    assert worktree.commit(with_submodules, "Step") == with_submodules
    assert list(worktree.left_out()) == ["vendor/my lib/new.txt"]


@pytest.fixture
def with_lfs(project):
    if not shutil.which("git-lfs"):
        pytest.skip("needs git-lfs")
    project.git("lfs", "install", "--local", "--skip-repo")
    return project.commit({".gitattributes": "*.bin filter=lfs -text\n", "model.bin": b"\0weights"})


def test_lfs_content_goes_through_the_local_store(project, repository, with_lfs, tmp_path):
    shutil.rmtree(project.path / ".git/hooks", ignore_errors=True)
    worktree = Worktree(repository, tmp_path / "worktree")
    worktree.check_out(with_lfs)
    assert read_files(worktree.path) == project.files()
    write_files(worktree.path, {"new.bin": b"\0new"})
    commit = worktree.commit(with_lfs, "Step")
    assert project.content(commit, "new.bin").startswith("version https://git-lfs")
    assert repository.apply(with_lfs, commit).files == ("new.bin",)
    assert project.files() == read_files(worktree.path)
    assert not (project.path / ".git/hooks").exists()


def test_missing_lfs_content_stays_a_pointer_and_is_not_fetched(project, repository, with_lfs, change, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/lfs"
        project.git("config", "lfs.activitytimeout", "1")
        project.git("remote", "add", "origin", address)
        start = project.commit({".lfsconfig": f"[lfs]\nurl = {address}\n"})
        pointer = project.content(start, "model.bin")
        shutil.rmtree(project.path / ".git/lfs/objects")
        worktree = Worktree(repository, tmp_path / "worktree")
        worktree.check_out(start)
        assert read_files(worktree.path)["model.bin"] == pointer
        assert worktree.commit(start, "Nothing") == start
        unknown = pointer.replace(pointer.split("sha256:")[1][:64], "a" * 64)
        repository.apply(start, change(start, {"other.bin": unknown}))
        assert project.files()["other.bin"] == unknown
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_git_reads_a_worktree_whose_git_directory_is_read_only(repository, with_lfs, tmp_path):
    sandbox = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--unshare-net"]
    if not shutil.which("bwrap") or subprocess.run([*sandbox, "true"], capture_output=True).returncode:
        pytest.skip("needs a working bubblewrap")
    worktree = Worktree(repository, tmp_path / "worktree")
    worktree.check_out(with_lfs)
    write_files(worktree.path, {"a.txt": "edited\n", "model.bin": b"\0trained"})
    # To compare a file LFS first stores it, so it needs a place that it may write to.
    (tmp_path / "scratch").mkdir()
    git = ["--tmpfs", tmp_path / "scratch", "git", "-C", worktree.path, "-c", f"lfs.storage={tmp_path}/scratch"]

    def output(*arguments):
        return subprocess.run([*sandbox, *git, *arguments], capture_output=True, text=True, check=True).stdout

    assert output("status", "--short") == " M a.txt\n M model.bin\n"
    assert "+edited" in output("diff") and output("log", "-1", "--format=%H").strip() == with_lfs
