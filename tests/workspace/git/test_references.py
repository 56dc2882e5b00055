import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from desktop_app.workspace.git import GitError, RefMovedError
from desktop_app.workspace.git.plumbing import references
from tests.support.repositories import Project, write_files
from tests.support.vanishing import remove_when_listed

REF = "refs/heads/retinue/run"


def test_a_move_compares_first_and_can_be_repeated(repository, base, change):
    new, other = change(base, {"n": "n"}), change(base, {"o": "o"})
    with pytest.raises(RefMovedError, match="gone"):
        repository.move(REF, new, base)
    for target, old in [(base, None), (base, None), (new, base), (new, base)]:
        repository.move(REF, target, old)
    for old in (base, None):
        with pytest.raises(RefMovedError):
            repository.move(REF, other, old)
    assert repository.tip(REF) == new


def test_one_of_many_racing_moves_wins(repository, base):
    repository.move(REF, base, None)
    commits = [repository.snapshot(f"Racer {number}", [base]).tracked for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        errors = [move.exception() for move in [pool.submit(repository.move, REF, new, base) for new in commits]]
    assert repository.tip(REF) == commits[errors.index(None)]
    assert sum(isinstance(error, RefMovedError) for error in errors) == 5


def test_a_held_lock_is_waited_for(repository, base):
    write_files(repository.git_dir, {f"{REF}.lock": ""})
    threading.Timer(0.4, (repository.git_dir / f"{REF}.lock").unlink).start()
    repository.move(REF, base, None)
    assert repository.tip(REF) == base


def test_only_a_stale_lock_of_ours_is_broken(repository, base, monkeypatch):
    monkeypatch.setattr(references, "LOCK_PATIENCE", 0.2)
    for name in (REF, "packed-refs"):
        write_files(repository.git_dir, {f"{name}.lock": ""})
        os.utime(repository.git_dir / f"{name}.lock", (0, 0))
    repository.move(REF, base, None)
    with pytest.raises(GitError, match=r"stayed locked.*packed-refs\.lock"):
        repository.delete_refs([REF])
    assert (repository.git_dir / "packed-refs.lock").exists()


@pytest.mark.parametrize("name", ["HEAD", "main", "refs/heads/a b", "refs/../x", "--help"])
def test_a_bad_name_is_refused(repository, base, name):
    with pytest.raises(GitError):
        repository.move(name, base, None)


def test_listing_and_deleting(project, repository, base):
    names = [REF, f"{REF}--kid", "refs/retinue/1/start", "refs/retinue/10/start"]
    for name in names:
        repository.move(name, base, None)
    project.git("pack-refs", "--all")
    assert repository.refs(REF) == dict.fromkeys(names[:2], base)
    assert list(repository.refs("refs/retinue/1/")) == [names[2]]
    for _ in range(2):
        repository.delete_refs(names)
    assert list(repository.refs("refs/")) == ["refs/heads/main"]
    assert repository.tip(REF) is None and repository.tip("--all") is None


def test_only_the_users_checkouts_count(project, repository, base, worktree, tmp_path):
    repository.move(REF, base, None)
    Project(worktree.path).git("switch", "retinue/run")
    assert repository.is_checked_out("refs/heads/main") and not repository.is_checked_out(REF)
    worktree.check_out(base)
    project.git("worktree", "add", tmp_path / "theirs", "retinue/run")
    assert repository.is_checked_out(REF)
    Project(tmp_path / "theirs").git("rebase", "--root", "--exec", "false", check=False)
    assert repository.is_checked_out(REF)


def test_a_worktree_that_goes_during_the_search_for_checkouts_is_passed_over(repository, monkeypatch):
    (entry := repository.git_dir / "worktrees" / "ending").mkdir(parents=True)
    remove_when_listed(monkeypatch, entry)
    assert not repository.is_checked_out(REF) and not entry.exists()


def test_any_title_gives_a_valid_name(project, repository):
    slugs = {
        "Add log-in!": "add-log-in",
        "Größe ändern": "grosse-andern",
        "计划": "run",
        "": "run",
        "-..@{x.lock": "x-lock",
    }
    for title, slug in (slugs | {"a" * 500: "a" * 48}).items():
        assert repository.free_branch_name(title) == f"retinue/{slug}"
        project.git("check-ref-format", "--branch", f"retinue/{slug}")


def test_a_used_name_is_passed_over(project, repository):
    project.git("branch", "retinue/Plan")
    project.git("branch", "retinue/plan-2/inner")
    assert repository.free_branch_name("plan", taken=["retinue/plan-3"]) == "retinue/plan-4"


def test_a_branch_in_the_way_is_named(project, repository):
    project.git("branch", "retinue")
    with pytest.raises(GitError, match="named retinue is in the way"):
        repository.free_branch_name("plan")


def test_a_branch_that_is_checked_out_under_an_alias_counts(project, repository, base):
    repository.move("refs/heads/retinue/run", base, None)
    assert not repository.is_checked_out("refs/heads/retinue/run")
    project.git("symbolic-ref", "refs/heads/alias", "refs/heads/retinue/run")
    project.git("symbolic-ref", "HEAD", "refs/heads/alias")
    assert repository.is_checked_out("refs/heads/retinue/run")
