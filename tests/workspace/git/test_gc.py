import subprocess
from concurrent.futures import ThreadPoolExecutor

from desktop_app.workspace.git.plumbing import gc
from tests.support.processes import until


def test_gc_cannot_take_a_commit_that_no_ref_holds_yet(project, repository, base):
    with gc.paused(repository):
        with gc.paused(repository):
            loose = repository.snapshot("Loose", [base]).tracked
        project.git("gc", "--prune=now", check=False)
        assert repository.tip(loose) == loose
    project.git("gc", "--prune=now")
    assert repository.tip(loose) is None


def test_a_gc_that_is_running_is_waited_for(project, repository, tmp_path):
    project.git("config", "gc.packRefs", "true")
    hook = project.path / ".git/hooks/reference-transaction"  # which holds gc up while it packs the refs
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f'#!/bin/sh\ntouch "{tmp_path}/in"; until [ -e "{tmp_path}/go" ]; do sleep 0.02; done\n')
    hook.chmod(0o755)

    def enter():
        with gc.paused(repository):
            return (tmp_path / "go").exists()

    with subprocess.Popen(["git", "gc", "--quiet"], cwd=project.path), ThreadPoolExecutor() as pool:
        until((tmp_path / "in").exists)
        entered = pool.submit(enter)
        until((repository.git_dir / "retinue/gc.lock").exists)
        (tmp_path / "go").touch()
        assert entered.result()


def test_the_claim_of_a_dead_process_is_passed_over(repository):
    with subprocess.Popen(["true"]) as dead:
        pass
    (repository.git_dir / "gc.pid").write_text(f"{dead.pid} {gc.socket.gethostname()} retinue")
    with gc.paused(repository):
        pass
    assert not (repository.git_dir / "gc.pid").exists()
