"""What is particular to the store on PostgreSQL."""

import contextlib
import itertools
import secrets
import selectors
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from desktop_app.domain.messages import Entry
from desktop_app.store import feed
from desktop_app.store.agents import entries
from desktop_app.store.db import database, schema, sql
from desktop_app.store.db.backend import writing_for
from desktop_app.store.db.database import open_database, then_closing, transaction
from desktop_app.store.db.errors import AwayError, StaleLeaseError, StoreError
from desktop_app.store.db.postgres import joining
from desktop_app.store.db.postgres.store import PostgresStore
from desktop_app.store.db.tables import TABLES, db
from desktop_app.store.db.watch import Watch
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here
from desktop_app.store.feed import Kind
from desktop_app.store.runs import plans, runs
from tests.support.model import launch
from tests.support.processes import until


class Line:
    """Relays connections to the server, and can cut one just before or after it carries a COMMIT."""

    def __init__(self, port):
        self.cut, self._port, self._listener = None, port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with contextlib.suppress(OSError):  # ends the accept, which could otherwise go on with a later test's socket
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, client):
        server = socket.create_connection(("127.0.0.1", self._port))
        with client, server, selectors.DefaultSelector() as selector, contextlib.suppress(OSError):
            selector.register(client, selectors.EVENT_READ, server)
            selector.register(server, selectors.EVENT_READ, client)
            while data := (key := selector.select()[0][0]).fileobj.recv(65536):
                if b"COMMIT\0" in data and self.cut == ("before" if key.fileobj is client else "after"):
                    self.cut = None
                    return
                key.data.sendall(data)


def join(life="life"):
    engines.register(engines.Registration(life, True, 1, 1, ""), engines.LEASE_SECONDS)


def warn(text):
    transaction(feed.emit)(Kind.WARNING, text=text)


def texts(cursor):
    return [change.detail["text"] for change in cursor.read()]


def test_the_migrations_make_every_column_and_leave_the_rest_of_the_database_alone(postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE TABLE run (theirs text)")
    open_database(postgres_url)
    for table in TABLES:
        stored = {(column.name, column.null) for column in db.get_columns(table._meta.table_name)}
        assert stored == {(field.name, field.null) for field in table._meta.sorted_fields}
    assert sql.rows("SELECT count(theirs) FROM public.run") == [(0,)]


def test_the_feed_misses_no_commit_that_comes_late(postgres_url):
    open_database(postgres_url)
    cursor, watch, begun, may_commit = feed.Cursor(), Watch(), threading.Event(), threading.Event()

    @transaction
    def slowly():
        feed.emit(Kind.WARNING, text="begun first")
        begun.set()
        may_commit.wait()

    with ThreadPoolExecutor() as pool:
        pool.submit(then_closing, slowly)
        begun.wait()
        quick = pool.submit(then_closing, warn, "begun second")
        until(lambda: quick.done() or sql.rows("SELECT 1 FROM pg_locks WHERE NOT granted"))
        seen = texts(cursor)
        may_commit.set()
    assert watch.may_have_changed() and seen + texts(cursor) == ["begun first", "begun second"]


def test_a_watch_hears_of_another_process_and_is_otherwise_still(postgres_url, retinue, workspace):
    open_database(postgres_url)
    watch = Watch()
    until(lambda: database.backend().state()[0])
    assert watch.may_have_changed() and not watch.may_have_changed()
    (workspace / "plan.md").write_text("- [x] Done\n")
    retinue("run", "plan.md", RETINUE_DATABASE=postgres_url).finish()
    until(watch.may_have_changed)


@pytest.mark.parametrize("cut", ["before", "after"])
def test_a_commit_whose_answer_is_lost_takes_effect_once(postgres, postgres_url, cut):
    with contextlib.closing(Line(postgres.port)) as line:
        open_database(postgres_url.replace(str(postgres.port), str(line.port)))
        line.cut = cut
        plan_id = plans.create("Shed", "text", "me")
        assert line.cut is None and [plan.id for plan in plans.every_plan()] == [plan_id]


def test_a_client_is_refused_while_the_server_is_away_and_then_misses_nothing(own_postgres):
    open_database(own_postgres.url("postgres"))
    cursor = feed.Cursor()
    warn("before")
    own_postgres.crash()
    with pytest.raises(AwayError, match="is away"):
        warn("refused")
    until(lambda: database.backend().outage)
    own_postgres.start()
    until(lambda: not database.backend().outage)
    warn("after")
    assert texts(cursor) == ["before", "after"]


def test_a_writer_that_freezes_loses_its_turn_and_then_writes_once(postgres_url):
    open_database(postgres_url)
    cursor, frozen, thawed = feed.Cursor(), threading.Event(), threading.Event()

    @transaction
    def freezing():
        feed.emit(Kind.WARNING, text="frozen")
        db.execute_sql("SET LOCAL idle_in_transaction_session_timeout = '100ms'" if not thawed.is_set() else "SELECT")
        frozen.set()
        thawed.wait()

    assert sql.rows("SHOW idle_in_transaction_session_timeout") == [("8s",)]
    with ThreadPoolExecutor() as pool:
        pool.submit(then_closing, freezing)
        frozen.wait()
        warn("other")
        thawed.set()
    assert texts(cursor) == ["other", "frozen"]


def test_the_tasks_of_an_engine_that_was_given_up_write_nothing(postgres_url):
    open_database(postgres_url)
    join()
    assert not engines.lapsed() and not engines.give_up(here())
    engines.configure(lease_until=database.now() - 1)
    assert engines.lapsed() == [here()] and engines.give_up(here())
    token = writing_for.set("life")
    try:
        with pytest.raises(StaleLeaseError):
            plans.create("Late", "text", "me")
    finally:
        writing_for.reset(token)
    assert not plans.every_plan()


def test_times_come_from_the_databases_clock(postgres_url, monkeypatch):
    open_database(postgres_url)
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + 86_400)
    join()
    plan_id = plans.create("Shed", "text", "me")
    stamps = [plans.get(plan_id).created_at, engines.of_machine(here()).lease_until, database.now()]
    assert all(abs(stamp - true_time()) < 3600 for stamp in stamps) and not engines.lapsed()


def test_text_that_postgresql_would_refuse_is_stored_as_on_sqlite(either_database):
    open_database(either_database)
    fixed = {"workspace": "", "settings": {}, "search_path": "", "project_instructions": "", "grants_all": False}
    root = runs.create(name="50% ? \0 \ud800", role="worker", tools=(), prompt="", asks_to_launch=False, **fixed)
    call_id = secrets.token_urlsafe(9000)
    transaction(entries.insert)(root.id, Entry.result("%s \0", call_id=call_id, detail={"raw": "\0"}))
    assert sql.rows("SELECT name FROM agent") == [("50% ? \ufffd \ufffd",)]
    stored = entries.result_of(root.id, call_id)
    assert (stored.text, stored.detail) == ("%s \ufffd", {"raw": "\0"})


def test_an_older_worker_refuses_to_join(postgres_url, retinue):
    open_database(postgres_url)
    sql.run("INSERT INTO schema_migration (name, applied) VALUES ('9000_future', '2030-01-01')")
    told = retinue("worker", RETINUE_DATABASE=postgres_url).finish(2).err
    assert "uses a newer version of Retinue" in told and "update Retinue on this machine" in told
    assert not sql.rows("SELECT 1 FROM engine")


def test_a_newer_worker_upgrades_the_cluster_only_once_the_older_ones_have_left(postgres_url, tmp_path, monkeypatch):
    open_database(postgres_url)
    join()
    older, earlier = here(), schema.MIGRATIONS
    folder = shutil.copytree(earlier, tmp_path / "migrations")
    (folder / "9000_later.py").write_text("def up(migrator, db):\n    db.execute_sql('CREATE TABLE later (x int)')\n")
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    with pytest.raises(StoreError, match=f"runs an older version .* stop it on {older} "):
        open_database(postgres_url)
    with psycopg.connect(postgres_url) as connection:
        connection.execute("UPDATE retinue.engine SET lease_until = NULL")
    open_database(postgres_url)
    assert "later" in db.get_tables()


@pytest.mark.parametrize("statements_before", [1, 2])
def test_tables_that_another_worker_makes_meanwhile_are_not_foreign(postgres_url, monkeypatch, statements_before):
    with (
        contextlib.closing(PostgresStore(postgres_url)) as own,
        contextlib.closing(PostgresStore(postgres_url)) as other,
    ):
        execute, counter = own.execute_sql, itertools.count()

        def interrupted(*arguments):
            if next(counter) == statements_before:
                joining.upgrade(other, "there")
            return execute(*arguments)

        monkeypatch.setattr(own, "execute_sql", interrupted)
        joining.is_current(own, "here")
        assert joining.is_current(own, "here")


def test_commands_that_start_together_on_a_new_database_all_succeed(postgres_url, retinue):
    started = [retinue("show", "--json", "--database", postgres_url) for _ in range(4)]
    assert [command.json() for command in started] == [[]] * 4


def test_a_wrong_address_gets_one_sentence_with_no_password(postgres, postgres_url, retinue):
    with socket.socket() as unanswering, psycopg.connect(postgres_url, autocommit=True) as connection:
        unanswering.bind(("127.0.0.1", 0))
        connection.execute(
            f"CREATE DATABASE {(latin := f'latin_{secrets.token_hex(4)}')} ENCODING LATIN1 TEMPLATE template0"
        )
        for url, reason in {
            postgres_url.replace(postgres.password, "wrong-guess"): "password authentication failed",
            postgres.url("absent"): 'database "absent" does not exist',
            postgres.url(latin): "has the encoding LATIN1",
            postgres_url.replace(str(postgres.port), str(unanswering.getsockname()[1])): "Connection refused",
            postgres_url.replace(postgres.password, "wrong-guess@x"): "percent-encoded",
            f"{postgres_url}?sslmode=wrong": "invalid sslmode",
            postgres_url.replace("postgresql", "mysql"): "should start with postgresql://",
        }.items():
            told = retinue("cancel", "id", RETINUE_DATABASE=url).finish(2).err
            assert reason in told and told.count("\n") == 1
            assert postgres.password not in told and "wrong-guess" not in told


def test_one_machine_on_sqlite_imports_none_of_the_cluster(retinue, model):
    model.script["root"] = [launch("kid")]
    imported = retinue("run", "--prompt", "@root go", PYTHONPROFILEIMPORTTIME=1).finish().err
    assert "desktop_app.engine.service" in imported
    assert not any(
        name in imported for name in ("dbos", "sqlalchemy", "desktop_app.cluster", "store.db.postgres.store")
    )
