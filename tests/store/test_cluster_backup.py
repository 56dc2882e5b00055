"""A cluster is migrated only after a backup, which the manual's statements restore."""

import re
import secrets
import shutil
from pathlib import Path

import psycopg
import pytest

from desktop_app.client.queries import reading
from desktop_app.store.db import schema, sql
from desktop_app.store.db.database import close_database, open_database
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.tables import db
from desktop_app.store.runs import plans

MANUAL = Path(__file__).parents[2] / "docs" / "cluster.md"
DESTRUCTIVE = "def up(migrator, db):\n    db.execute_sql('DELETE FROM agent; ALTER TABLE plan DROP COLUMN title')\n"
_OURS = "relnamespace = 'retinue'::regnamespace"
_CATALOGUE = (
    "SELECT nspowner, a.* FROM pg_namespace, aclexplode(coalesce(nspacl, acldefault('n', nspowner))) a"
    " WHERE nspname = 'retinue'",
    f"SELECT relname, relkind, relowner, relacl::text FROM pg_class WHERE {_OURS}",
    "SELECT table_name, column_name, data_type, collation_name, is_nullable, column_default,"
    " pg_get_serial_sequence(format('retinue.%I', table_name), column_name)"
    " FROM information_schema.columns WHERE table_schema = 'retinue'",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'retinue'",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'retinue'::regnamespace",
    "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'retinue'",
)


def execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return sorted(cursor.fetchall(), key=repr) if cursor.description else None


def everything(url):
    with psycopg.connect(url) as connection:
        tables = connection.execute(f"SELECT relname FROM pg_class WHERE {_OURS} AND relkind = 'r'").fetchall()
        queries = [*_CATALOGUE, *(f'TABLE retinue."{name}"' for (name,) in tables)]
        return {query: sorted(connection.execute(query), key=repr) for query in queries}


def backups(url):
    return [name for (name,) in execute(url, "SELECT nspname FROM pg_namespace WHERE nspname ~ 'before'")]


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (folder / "9000_later.py").write_text(DESTRUCTIVE)

    def to_a_later_version(url):
        with monkeypatch.context() as later:
            later.setattr(schema, "MIGRATIONS", folder)
            later.setenv("PATH", str(tmp_path))  # with no pg_dump
            open_database(url)
        close_database()

    return to_a_later_version


@pytest.fixture
def colleague(postgres, cluster_url):
    """Another machine's user, who may use the tables and nothing more. Returns its URL."""
    name = f"user_{secrets.token_hex(4)}"
    execute(
        cluster_url,
        f"CREATE USER {name} PASSWORD '{postgres.password}'; GRANT USAGE ON SCHEMA retinue TO {name};"
        f"GRANT ALL ON ALL TABLES IN SCHEMA retinue TO {name}; GRANT ALL ON ALL SEQUENCES IN SCHEMA retinue TO {name}",
    )
    return cluster_url.replace("//retinue:", f"//{name}:")


def restore(url):
    (statements,) = re.findall(r"```sql\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    execute(url, re.sub(r"before_\d+", "before_9000", statements))


def test_the_manuals_statements_bring_back_all_that_a_migration_changed(cluster_url, colleague, upgrade, rig, caplog):
    run_id = rig.open(database=cluster_url).run().id
    rig.stop_engine()
    plan_id = plans.create("Shed", "Größe\t'\\N\n", "me")
    before = everything(cluster_url)

    upgrade(cluster_url)
    assert not execute(cluster_url, "TABLE retinue.agent") and "retinue_before_9000 keeps" in caplog.text
    restore(cluster_url)
    execute(cluster_url, "DROP SCHEMA retinue_undone CASCADE")
    assert everything(cluster_url) == before

    rig.open(database=colleague)
    assert plans.get(plan_id).title == "Shed" and reading.tree(rig.session, run_id).result == "root done"
    assert rig.run().status == "completed"


def test_an_agent_that_waited_in_the_queue_is_queued_afresh_after_a_restore(cluster_url, upgrade, rig):
    rig.start(database=cluster_url)
    sql.run("UPDATE agent SET ticket = 'spent after the backup'")
    upgrade(cluster_url)
    restore(cluster_url)
    assert execute(cluster_url, "SELECT ticket FROM retinue.agent") == [(None,)]


def test_an_earlier_backup_is_kept(cluster_url, upgrade):
    execute(cluster_url, "CREATE SCHEMA retinue_before_9000")
    upgrade(cluster_url)
    assert backups(cluster_url) == ["retinue_before_9000", "retinue_before_9000_2"]


def test_with_no_backup_there_is_no_migration(cluster_url, colleague, upgrade):
    user = colleague.split("//")[1].partition(":")[0]
    execute(cluster_url, f"ALTER TABLE retinue.plan OWNER TO {user}")  # enough for the migration itself
    before = everything(cluster_url)
    with pytest.raises(StoreError, match=r"not upgraded, since its backup could not be made: permission denied"):
        upgrade(colleague)
    assert everything(cluster_url) == before and not backups(cluster_url)


def test_a_new_database_needs_none(postgres_url):
    open_database(postgres_url)
    assert db.get_tables() and not backups(postgres_url)
