import contextlib
import shutil
import sqlite3

import pytest
from peewee import SqliteDatabase

from desktop_app.common import paths
from desktop_app.store.db import schema as schema_module
from desktop_app.store.db.database import close_database, open_database
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.tables import TABLES, db
from desktop_app.store.engines import engine_lock
from desktop_app.store.runs import plans


def schema(connection):
    return {
        table: (
            {
                (column.name, column.data_type, column.null, column.primary_key)
                for column in connection.get_columns(table)
            },
            {(index.name, tuple(index.columns), index.unique) for index in connection.get_indexes(table)},
        )
        for table in set(connection.get_tables()) - {"schema_migration"}
    }


def execute(statement):
    with contextlib.closing(sqlite3.connect(paths.database_file())) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def stored_plan():
    open_database()
    plan_id = plans.create("Shed", "words " * 50_000, "someone")
    close_database()
    return plan_id


@pytest.fixture
def later_migration(stored_plan, tmp_path, monkeypatch):
    folder = shutil.copytree(schema_module.MIGRATIONS, tmp_path / "migrations [new]")
    (folder / "9000_later.py").write_text("def up(migrator, db):\n    db.execute_sql('CREATE TABLE later (x)')\n")
    monkeypatch.setattr(schema_module, "MIGRATIONS", folder)


def assert_refused_untouched(reason):
    before = paths.database_file().read_bytes()
    with pytest.raises(StoreError, match=reason) as refusal:
        open_database(verify=True)
    assert str(paths.database_file()) in str(refusal.value) and paths.database_file().read_bytes() == before


def test_the_migrations_make_the_schema_that_the_tables_declare():
    open_database()
    fresh = SqliteDatabase(":memory:")
    with fresh.bind_ctx(TABLES):
        fresh.create_tables(TABLES)
    assert schema(db) == schema(fresh)


def test_it_is_private_and_in_wal_mode(home):
    open_database()
    assert db.execute_sql("PRAGMA journal_mode").fetchone() == ("wal",)
    assert home.stat().st_mode & 0o077 == paths.database_file().stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_version_is_refused(stored_plan):
    execute("INSERT INTO schema_migration (name, applied) VALUES ('9000_future', '2030-01-01')")
    assert_refused_untouched("newer version")


@pytest.mark.parametrize("damage", ["header", "middle", "cut short"])
def test_a_damaged_database_is_refused(stored_plan, damage):
    data = paths.database_file().read_bytes()
    half = len(data) // 8192 * 4096
    damaged = {"header": b"not a database " * 9 + data, "middle": data[:half] + b"\xff" * 8192 + data[half + 8192 :]}
    paths.database_file().write_bytes(damaged.get(damage, data[:half]))
    assert_refused_untouched("damaged")


def test_another_programs_database_is_refused(home):
    home.mkdir()
    execute("CREATE TABLE recipes (name)")
    assert_refused_untouched("another program")


def test_a_migration_follows_a_backup(stored_plan, later_migration, home):
    open_database()
    assert "later" in db.get_tables() and plans.get(stored_plan).title == "Shed"
    backup = SqliteDatabase(str(home / "retinue-before-9000_later.db"))
    assert "later" not in backup.get_tables() and backup.execute_sql("SELECT title FROM plan").fetchall() == [("Shed",)]


def test_no_migration_runs_under_a_living_engine(later_migration):
    lock = engine_lock.acquire("older")
    assert_refused_untouched("older version")
    lock.release()


def test_a_data_folder_that_is_a_file_is_named(home):
    home.write_text("")
    with pytest.raises(StoreError, match=str(home)):
        open_database()


def test_commands_that_start_together_on_a_new_folder_all_succeed(retinue):
    assert [command.json() for command in [retinue("show", "--json") for _ in range(4)]] == [[]] * 4
