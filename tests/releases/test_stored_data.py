"""What users stored with each release opens whole, and its interrupted run goes on. `make.py` adds a release."""

import contextlib
import json
import sqlite3
import subprocess

import psycopg
import pytest

from desktop_app.client.changes import applying, review
from desktop_app.client.plans import plan_views, plans
from desktop_app.client.queries import reading, search
from desktop_app.client.queries.timeline import Timeline
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from desktop_app.domain.asks import AskSubject
from desktop_app.store.agents import asks
from desktop_app.store.db import database, erasing
from desktop_app.store.db.tables import TABLES, db
from desktop_app.store.git import merge_requests
from tests.releases.make import FOLDER, HERE, NODE, TASKS, write
from tests.support.repositories import Project, isolate_git
from tests.support.rig import statuses


class Stored:
    def __init__(self, kept, folder):
        self._kept, self._folder = kept, folder
        self.shown = json.loads(self.text("shown.json"))
        self.project = Project.create(folder / "shed")
        history = (kept / "shed.git.txt").read_bytes()
        subprocess.run(["git", "fast-import", "--quiet"], input=history, cwd=self.project.path, check=True)
        self.project.git("checkout", "--force", "main")
        for ref in self.project.git("for-each-ref", "--format=%(refname)", "refs/dangling").split():
            self.project.git("update-ref", "-d", ref)

    def text(self, name):
        return (self._kept / name).read_text(encoding="utf-8").replace(FOLDER, str(self._folder))

    def put_in_folder(self, home):
        for name in ("retinue", "drive"):
            with contextlib.closing(sqlite3.connect(home / f"{name}.db")) as connection:
                connection.executescript(self.text(f"{name}.sql"))
                connection.execute(f"PRAGMA journal_mode = {'WAL' if name == 'retinue' else 'DELETE'}")

    def put_on_server(self, home, url):
        with psycopg.connect(url) as connection:
            connection.execute(self.text("cluster.sql"))
            ((cluster_id,),) = connection.execute("SELECT id FROM retinue.cluster")
        (own := home / "clusters" / cluster_id).mkdir(parents=True)
        (own / "name").write_text(NODE)


KEPT = sorted(file.parent.name for file in HERE.glob("*/shown.json"))
verified_and_forked = pytest.mark.parametrize("stored", [name for name in KEPT if "verified" in name], indirect=True)
in_mid_merge = pytest.mark.parametrize("stored", [name for name in KEPT if "merging" in name], indirect=True)


@pytest.fixture(params=[name for name in KEPT if "merging" not in name and "verified" not in name])
def stored(request, home, tmp_path, monkeypatch):
    isolate_git(monkeypatch)
    home.mkdir()
    kept = Stored(HERE / request.param, tmp_path)
    kept.url = request.getfixturevalue("postgres_url") if (HERE / request.param / "cluster.sql").exists() else None
    if kept.url:
        monkeypatch.setenv("RETINUE_DATABASE", kept.url)
        kept.put_on_server(home, kept.url)
    else:
        kept.put_in_folder(home)
    return kept


def within(earlier, now):
    """Later versions may add keys."""
    if isinstance(earlier, dict):
        return {key: within(value, now[key]) for key, value in earlier.items()}
    return [within(*pair) for pair in zip(earlier, now, strict=True)] if isinstance(earlier, list) else now


def test_it_is_read_whole(stored, retinue, rig):
    assert within(stored.shown, retinue("show", "--json").json()) == stored.shown
    session = rig.open().session
    assert all(len(list(table.select())) == table.select().count() for table in TABLES)  # every column decodes
    interrupted, finished = (reading.tree(session, run["id"]) for run in stored.shown)
    told = {agent.name: [entry.text for entry in reading.transcript(agent.id)] for agent in finished.everyone()}
    assert "The door is viridian." in told["reader"][2] and told[finished.name][-1] == "Chosen."
    colours, tasks = (run["plans"][0]["id"] for run in reversed(stored.shown))
    assert [plans.text(colours, version) for version in (1, 2)] == ["The door is grey.", "The door is viridian."]
    assert plans.text(tasks) == TASKS
    assert {plan.id for plan in rig.loop.run_until_complete(plans.browse_drive(session))} == {colours, tasks}
    assert [file.path for file in review.work(finished.id).files] == ["colours.txt"]
    assert search.catch_up() and [hit.target_id for hit in search.find("Chosen")] == [finished.id]
    timeline = Timeline(interrupted.id)
    assert timeline.advance() and timeline.is_open
    applying.apply(finished.id)
    assert stored.project.files()["colours.txt"] == "viridian\n"


def test_its_interrupted_run_goes_on_and_repeats_nothing(stored, rig, model):
    run_id = stored.shown[0]["id"]
    steering.resume(rig.open().session, run_id)
    tree = rig.finish(run_id)
    assert tree.status == "completed" and set(statuses(tree).values()) == {"completed"}
    assert {request.agent: request.turn for request in model.requests} == {"door": 1, "walls": 1, "look": 0}
    assert "outcome is unknown" in model.requests_of("door")[0].results[0]
    assert stored.project.content(tree.branch, "sanded.txt") == "smooth\n"


@in_mid_merge
def test_a_run_that_was_killed_in_the_merge_queue_lands_each_step_once(stored, rig, model, retinue):
    assert within(stored.shown, retinue("show", "--json").json()) == stored.shown
    run_id = stored.shown[0]["id"]
    model.script["blue"] = [None, None, write("colour", "purple\n")]
    steering.resume(rig.open().session, run_id)
    tree = rig.finish(run_id)
    subjects = stored.project.git("log", "--format=%s", f"main..{tree.branch}").splitlines()
    assert tree.status == "completed" and sorted(subjects) == [step.name for step in tree.children]
    assert stored.project.content(tree.branch, "colour") == "purple\n"
    assert [(request.agent, request.turn) for request in model.requests] == [("blue", 2), ("blue", 3)]
    assert all(step.check_passed for step in tree.children)
    assert len(merge_requests.sent_back(tree.children[1].id)) == 1


@in_mid_merge
def test_a_run_that_was_killed_during_a_repair_starts_no_second_one(stored, rig, model):
    run_id = stored.shown[1]["id"]
    model.script["repair"] = [write("repaired", "x")]
    steering.resume(rig.open().session, run_id)
    tree = rig.finish(run_id)
    assert tree.status == "completed" and [child.name for child in tree.children] == ["Repair the check"]


@verified_and_forked
def test_verdicts_and_a_fork_are_kept_and_a_waiting_merge_lands(stored, verified, rig, model, retinue):
    assert within(stored.shown, retinue("show", "--json").json()) == stored.shown
    fork_id, run_id = (run["id"] for run in stored.shown)
    session = rig.open().session
    assert all(len(list(table.select())) == table.select().count() for table in TABLES)
    fork = reading.tree(session, fork_id)
    told = [entry.text for entry in reading.transcript(fork.children[0].id)]
    assert "Primed." in told and told[-1] == "Primed in grey."
    assert stored.project.content(fork.branch, "primer") == "grey\n"

    steering.resume(session, run_id)
    tree = rig.finish(run_id)
    assert tree.status == "completed" and [step.verification.state for step in tree.children] == ["verified"] * 2
    assert [stored.project.content(tree.branch, name) for name in ("primer", "paint")] == ["white\n", "green\n"]
    assert [request.agent for request in model.requests] == ["verifier"]  # the audit


@pytest.mark.parametrize("stored", ["0002"], indirect=True)
@pytest.mark.parametrize(
    ("call_id", "subject", "key"),
    [
        ("call_1", AskSubject.CALL, "call_1"),
        ("retinue:setup and check abc:1", AskSubject.PROJECT_COMMANDS, "setup and check abc:1"),
        ("retinue:check:1", AskSubject.FAILED_CHECK, "1"),
        ("retinue:server:docs:abc:1", AskSubject.SERVER, "docs:abc:1"),
        ("retinue:outside:acp:codex:1", AskSubject.PROGRAM, "acp:codex:1"),
        ("retinue:permission:abc", AskSubject.PERMISSION, "retinue:permission:abc"),
    ],
)
def test_an_answer_is_found_again_by_its_subject(stored, home, call_id, subject, key):
    columns = "id, run_id, agent_id, call_id, kind, state, text, options, created_at"
    with contextlib.closing(sqlite3.connect(home / "retinue.db")) as old, old:
        old.execute(
            f"INSERT INTO ask ({columns}) VALUES ('a', 'r', 'r', ?, 'command', 'allowed', '', '[]', 0)", [call_id]
        )
    database.open_database()
    assert asks.about("r", subject, key).state == "allowed"


def schema():
    return {
        table: (
            {(column.name, column.data_type, column.null, column.primary_key) for column in db.get_columns(table)},
            {(index.name, tuple(index.columns), index.unique) for index in db.get_indexes(table)},
        )
        for table in db.get_tables()
        if not table.startswith("retinue_drive")  # which the Drive makes, when it is first used
    }


def test_its_migrated_schema_equals_a_fresh_one(stored, request, tmp_path, monkeypatch):
    database.open_database(stored.url)
    migrated = schema()
    monkeypatch.setenv("RETINUE_HOME", str(tmp_path / "fresh"))
    server = stored.url and request.getfixturevalue("postgres")
    database.open_database(server and server.url(server.create_database()))
    assert migrated == schema()


@pytest.mark.parametrize("stored", ["0001", "0004"], indirect=True)
def test_what_is_deleted_leaves_the_backup_that_has_the_earlier_schema(stored, rig):
    rig.open()
    (backup,) = erasing.backups()
    run_ids = [run.id for run in reading.conversations(rig.session)]
    for run_id in run_ids:
        steering.cancel(run_id)
    deleting.delete(deleting.stakes(run_ids, [plan.id for plan in plan_views.every_plan()]), discard=True)
    with contextlib.closing(sqlite3.connect(backup)) as copy:
        tables = [name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        filled = {name for name in tables if copy.execute(f'SELECT 1 FROM "{name}"').fetchone()}
    assert {"run", "plan"} <= set(tables)
    assert not filled & {"run", "agent", "launch", "ask", "turn", "entry", "history_entry", "plan", "plan_version"}
