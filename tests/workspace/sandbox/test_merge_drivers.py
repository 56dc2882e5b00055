import shlex

from desktop_app.workspace.git import Worktree
from tests.support.repositories import Project, isolate_git, write_files


def test_a_driver_off_the_path_runs_and_reads_the_checkout_alone(sandbox, monkeypatch):
    isolate_git(monkeypatch)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    sandbox.plant("other/.env")
    driver = sandbox.plant("my tools/join", '#!/bin/sh\ncat "$2" footer ~/other/.env >> "$1"; true\n')
    driver.chmod(0o755)
    project = Project.create(sandbox.home / "project", {".gitattributes": "a merge=join\n", "a": "", "footer": "end\n"})
    project.git("config", "merge.join.driver", f"{shlex.quote(str(driver))} %A %B")
    repository = project.open()
    base = repository.tip("HEAD")
    worktree = Worktree(repository, sandbox.root / "tree")
    sides = []
    for text in ("ours\n", "theirs\n"):
        worktree.check_out(base)
        write_files(worktree.path, {"a": text})
        sides.append(worktree.commit(base, "A step"))
    merged = repository.merge(*sides, "Merge")
    assert not merged.conflicts and project.content(merged.commit, "a").split() == ["ours", "theirs", "end"]
