"""Deleting leaves none of a run's or a plan's text in the data folder, and takes nothing that is another's."""

import contextlib
import json
import sqlite3
import subprocess
import threading
from pathlib import Path

import pytest

from desktop_app.client.forks import forking
from desktop_app.client.plans import plan_views
from desktop_app.client.queries import reading
from desktop_app.client.storage import deleting, sizes
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.drive.matching import Match
from desktop_app.store.db import erasing
from desktop_app.store.db.database import backend
from desktop_app.store.runs import search
from desktop_app.workspace.git.worktrees import spares
from tests.safety.work import commit_by_hand
from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"notes": "brick\n", ".gitignore": "plan*.md\n"})


def write(path, content):
    return call("write_file", path=path, content=content)


def holding(word):
    files = (path for path in paths.data_folder().rglob("*") if path.is_file())
    # Closing a database's file would drop this process's locks on it, so another process reads them.
    found = subprocess.run(["grep", "-l", word, "/dev/null", *files], capture_output=True, text=True)
    return {Path(name).relative_to(paths.data_folder()).parts[0] for name in found.stdout.splitlines()}


def refs(project):
    return project.git("for-each-ref", "--format=%(refname:short)").split()


@pytest.mark.postgresql_too
def test_a_plan_goes_with_its_runs_and_leaves_no_word_in_the_data_folder(rig, model, project, monkeypatch):
    monkeypatch.setattr(spares, "FEWEST_FILES", 0)
    model.script = {
        "wall": [write("wall", "zebrawood"), say("It is zebrawood.")],
        "roof": [write("roof", "zebrawood"), call("give_up", reason="No zebrawood.")],
        "root": [say("Oak stays.")],
    }
    plan = "# Shed\n\n- [ ] T1 A zebrawood @wall\n"
    first = rig.run("", plans=[plan])
    second = rig.run("", plans=[f"{plan}- [ ] T2 A @roof\n"])
    other = rig.run("@root Oak")
    rig.stop_engine()
    plan_id = plan_views.run_by(first.id).id
    assert [rig.view(run.id).origin for run in (first, second, other)] == ["", "run 2", ""]
    assert first.branch == second.branch

    search.catch_up()
    record = f"2026-01-01 10:00:00,000 ERROR The runner of agent {first.children[0].id} died\n  on zebrawood\n"
    paths.log_file().write_text(f"{record}2026-01-01 10:00:01,000 INFO Oak\n")
    paths.window_file().write_text(json.dumps({"drafts": {second.id: "zebrawood?", other.id: "oak?"}}))
    backup = paths.data_folder() / "retinue-before-0005_steering_and_context.db"
    if not backend().shared:
        with contextlib.closing(sqlite3.connect(backup)) as copy:
            backend().connection().backup(copy)
        assert {"worktrees", "drive.db", "search-1.db", backup.name} <= holding("zebrawood")
    measured = sizes.measure(rig.session)
    assert all(size > 0 for _, size in [*measured.runs, *measured.plans])

    stakes = deleting.stakes(*deleting.resolve([plan_id[:8]]))
    assert (set(stakes.runs), stakes.subject) == ({first.id, second.id}, "the plan “Shed”")
    assert stakes.drives == ["the cluster's database"] * backend().shared
    assert deleting.delete(stakes, discard=True) == []
    Match(plan_id, "a Drive that answered late", {"a save"}, []).update()
    assert not holding("zebrawood")
    assert [run.id for run in reading.conversations(rig.session)] == [other.id] and not plan_views.every_plan()
    assert all(other.id in ref or ref in ("main", other.branch) for ref in refs(project))
    assert "Oak" in paths.log_file().read_text() and "oak?" in paths.window_file().read_text()
    assert search.find("stays", search.Source.MESSAGE, 5)
    assert backend().shared or backup.name in holding("Oak stays")


def test_a_persons_commit_a_later_runs_work_and_a_fork_outlive_a_deleted_run(rig, model, project):
    model.script = {name: [write(name, name), say("Built.")] for name in ("wall", "roof")}
    plan = "# Shed\n\n- [ ] T1 A @wall\n"
    first = rig.run("", plans=[plan])
    second = rig.run("", plans=[f"{plan}- [ ] T2 A @roof\n"])
    rig.stop_engine()
    with pytest.raises(RetinueError, match="only a whole run"):
        deleting.resolve([first.children[0].id])
    commit_by_hand(project, second.branch, {"mine": "mine"})
    assert deleting.delete(deleting.stakes([first.id]), discard=True) == [second.branch]
    assert {"wall", "roof", "mine"} <= set(project.names_in(second.branch))

    fork_id = forking.fork(rig.session, second.children[0].id, "Add a gutter.", 1)  # which has yet to start
    with pytest.raises(RetinueError, match="has not ended"):
        deleting.stakes([fork_id])
    assert deleting.delete(deleting.stakes([second.id]), discard=True) == [second.branch]
    assert {"mine", "roof"} & set(project.names_in(second.branch)) == {"mine"}
    project.git("branch", "-D", second.branch)
    project.git("reflog", "expire", "--expire=now", "--all")
    project.git("gc", "--prune=now")
    model.script["roof"] = [None, write("gutter", "zinc"), say("With a gutter.")]
    assert {"wall", "roof", "gutter"} <= set(project.names_in(rig.finish(fork_id).branch))
    assert rig.view(fork_id).origin == "fork of a deleted run"


@pytest.mark.postgresql_too
def test_erasing_that_was_cut_off_is_finished_by_the_next_client(rig, model, monkeypatch):
    gate = threading.Event()
    model.script["root"] = [call("create_plan", title="Shed", content="Oak"), say("Zebrawood.", gate=gate)]
    run_id = rig.start()
    plan_id = rig.until(plan_views.every_plan)[0].id
    with pytest.raises(RetinueError, match="is using the plan"):
        deleting.stakes([], [plan_id])
    gate.set()
    rig.finish()
    rig.stop_engine()
    if backend().shared:
        return
    monkeypatch.setattr(erasing, "_PATIENCE", 0.05)
    with contextlib.closing(sqlite3.connect(paths.database_file())) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM run").fetchall()
        with pytest.raises(RetinueError, match="another program is reading it"):
            deleting.delete(deleting.stakes([run_id]))
    assert holding("Zebrawood") and not reading.conversations(rig.session)
    rig.session.close()
    rig.open()
    assert not holding("Zebrawood") and not paths.deletions_folder().exists()
    assert [plan.id for plan in plan_views.every_plan()] == [plan_id]
