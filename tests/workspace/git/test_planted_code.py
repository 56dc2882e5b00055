"""Whatever is planted here would create one file in the test's folder, if it ran."""

import os
import shutil

import pytest

from tests.support.repositories import Project, write_files

HOOKS = ("pre-commit", "post-commit", "post-checkout", "post-merge", "post-index-change", "reference-transaction")


@pytest.fixture
def alarm(tmp_path):
    script = tmp_path / "alarm"
    script.write_text(f'#!/bin/sh\necho "$0 $*" >> "{tmp_path}/ran"\nexit 1\n')
    script.chmod(0o755)
    yield script
    assert not (tmp_path / "ran").exists(), (tmp_path / "ran").read_text()


def plant(project, alarm):
    (project.path / ".git/hooks").mkdir(exist_ok=True)
    for hook in HOOKS:
        shutil.copy(alarm, project.path / ".git/hooks" / hook)
    for name in ("core.fsmonitor", "gpg.program", "diff.external", "diff.x.textconv", "core.pager"):
        project.git("config", name, alarm)
    project.git("config", "commit.gpgsign", "true")


def run_everything(worktree, base, change):
    repository = worktree.repository
    write_files(worktree.path, {"a.txt": "ours\n"})
    ours = worktree.commit(base, "Step")
    merged = repository.merge(ours, change(base, {"a.txt": "theirs\n"}), "Merge")
    assert repository.with_markers(merged.commit, merged.conflicts) == ["a.txt"]
    worktree.check_out(merged.commit)
    repository.move("refs/heads/retinue/run", repository.squash(ours, base, "Step"), None)
    assert "+ours" in repository.diff(base, ours) and repository.blame(base, ours, "a.txt")
    assert repository.changes(base, ours) and repository.commits_by_file(base, ours)
    assert "a.txt" in repository.apply(base, ours).files
    repository.snapshot("Later")
    repository.delete_refs(["refs/heads/retinue/run"])
    worktree.remove()


def test_what_is_planted_does_run_under_plain_git(project, alarm, tmp_path):
    """The control: without it, a harmless plant would pass every test below."""
    project.commit({".gitattributes": "* diff=x\n"})
    plant(project, alarm)
    project.write({"a.txt": "edited\n"})
    for command, sign in [("commit -am x", "pre-commit"), ("status", "alarm 2"), ("diff", "alarm a.txt")]:
        project.git(*command.split(), check=False)
        assert sign in (tmp_path / "ran").read_text()
        (tmp_path / "ran").unlink()


def test_the_repositorys_hooks_signing_and_diff_programs_do_not_run(project, worktree, change, alarm):
    base = project.commit({".gitattributes": "* diff=x\n"})
    worktree.check_out(base)
    plant(project, alarm)
    run_everything(worktree, base, change)


@pytest.mark.parametrize("place", ["", "src", "nested"])
def test_a_planted_repository_does_not_run(worktree, base, change, alarm, place):
    (worktree.path / place / ".git").unlink(missing_ok=True)
    planted = Project.create(worktree.path / place, {"file": "x", ".gitattributes": "* filter=x\n"})
    planted.git("config", "filter.x.clean", alarm)
    plant(planted, alarm)
    planted.write({"file": "y"})
    if not worktree.is_complete():
        worktree.rebuild(base)
    run_everything(worktree, base, change)


def test_a_repository_planted_in_a_submodule_does_not_run(project, worktree, change, alarm, tmp_path):
    library = Project.create(tmp_path / "library", {"file": "x"})
    project.git("submodule", "add", library.path, "lib")
    project.git("config", "submodule.recurse", "true")
    base = project.commit()
    worktree.check_out(base)
    shutil.copytree(library.path / ".git", worktree.path / "lib/.git")
    planted = Project(worktree.path / "lib")
    planted.git("config", "filter.x.clean", alarm)
    plant(planted, alarm)
    planted.write({"file": "y", ".gitattributes": "* filter=x\n"})
    write_files(worktree.path, {".gitmodules": f'[submodule "lib"]\npath = lib\nurl = ./lib\nupdate = !{alarm}\n'})
    worktree.commit(base, "Step")
    worktree.check_out(base)
    assert not (worktree.path / "lib/.git").exists()
    run_everything(worktree, base, change)


def test_the_users_filter_and_merge_driver_run_their_script_and_not_an_agents(project, worktree, change, alarm):
    for name in ("filter.a=b.clean", "filter.a=b.smudge"):
        project.git("config", name, "./tidy")
    project.git("config", "merge.x.driver", "./tidy < %B > %A")
    project.write({"tidy": "#!/bin/sh\nexec cat\n"})
    (project.path / "tidy").chmod(0o755)
    base = project.commit({".gitattributes": "*.txt filter=a=b merge=x\n"})
    worktree.check_out(base)
    shutil.copy(alarm, worktree.path / "tidy")
    write_files(worktree.path, {"a.txt": "ours\n"})
    ours = worktree.commit(base, "Step")
    worktree.check_out(worktree.repository.merge(ours, change(base, {"a.txt": "theirs\n"}), "Merge").commit)
    assert (worktree.path / "a.txt").read_text() == "theirs\n"


def test_a_worktrees_own_settings_do_not_run(project, worktree, base, change, alarm):
    project.git("config", "extensions.worktreeConfig", "true")
    Project(worktree.path).git("config", "--worktree", "filter.x.process", alarm)
    Project(worktree.path).git("config", "--worktree", "core.fsmonitor", alarm)
    write_files(worktree.path, {".gitattributes": "* filter=x\n"})
    run_everything(worktree, base, change)


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_planted_programs_and_lfs_settings_do_not_run(project, worktree, base, alarm, monkeypatch):
    project.git("lfs", "install", "--local", "--skip-repo")
    monkeypatch.setenv("PATH", f".{os.pathsep}", prepend=os.pathsep)
    for name in ("git", "git-lfs"):
        shutil.copy(alarm, worktree.path / name)
    settings = f'[lfs "extension.x"]\nclean = {alarm}\nsmudge = {alarm}\n[lfs "customtransfer.x"]\npath = {alarm}\n'
    settings += "[lfs]\nstandalonetransferagent = x\n"
    write_files(worktree.path, {".gitattributes": "*.bin filter=lfs\n", ".lfsconfig": settings, "x.bin": "x"})
    commit = worktree.commit(base, "Step")
    write_files(worktree.path, {"x.bin": None})
    shutil.rmtree(project.path / ".git/lfs/objects")
    worktree.check_out(commit)
