"""Making or upgrading a cluster's tables, or refusing to use them."""

import logging
import secrets
import socket
from pathlib import Path

import psycopg
from filelock import FileLock
from peewee import PostgresqlDatabase

from desktop_app.common.installation import version
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.postgres import backup
from desktop_app.store.db.postgres.connection import SCHEMA
from desktop_app.store.db.schema import Schema

log = logging.getLogger(__name__)
OLDEST_SERVER = 14
DATABASE_TIME = "extract(epoch FROM clock_timestamp())::float8"


def is_current(database: PostgresqlDatabase, address: str) -> bool:
    """Tell whether the database needs no migration, and raise if this version can never use it.

    The migrations are also the cluster's protocol: a release that changes how engines work together adds one.
    """
    server, encoding = database.execute_sql(
        "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')"
    ).fetchone()
    if server < OLDEST_SERVER:
        raise StoreError(f"The server at {address} is PostgreSQL {server}, and Retinue needs {OLDEST_SERVER} or newer.")
    if encoding != "UTF8":
        raise StoreError(f"The database at {address} has the encoding {encoding}: create one with UTF8.")
    schema = Schema(database)
    if schema.is_newer:
        raise StoreError(
            f"The cluster at {address} uses a newer version of Retinue than this one, {version()}: "
            "update Retinue on this machine to join it."
        )
    if schema.is_foreign:
        raise StoreError(f"The schema {SCHEMA} at {address} belongs to another program, and was left as it is.")
    return not schema.pending


def upgrade(database: PostgresqlDatabase, address: str) -> None:
    """Make the tables, or back them up and migrate them. Call it inside a transaction that excludes other writers."""
    schema = Schema(database)
    if not schema.pending:
        return
    if schema.is_blank:
        if database.execute_sql("SELECT current_schema()").fetchone() == (None,):
            database.execute_sql(f"CREATE SCHEMA {SCHEMA}")
    elif older := list(database.execute_sql(f"SELECT node, version FROM engine WHERE lease_until > {DATABASE_TIME}")):
        named = ", ".join(f"{node} ({their_version})" for node, their_version in older)
        raise StoreError(
            f"The cluster at {address} runs an older version of Retinue than this one, {version()}: "
            f"stop it on {named}, then start this again."
        )
    else:
        _back_up(database, address, schema.pending[0])
    schema.migrate()


def machine_name(own_folder: Path) -> str:
    """Read or make this machine's name. It is kept in a file, since a laptop's host name changes with its network."""
    file = own_folder / "name"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists() or not file.read_text().strip():
            file.write_text(f"{socket.gethostname().partition('.')[0]}-{secrets.token_hex(3)}")
        return file.read_text().strip()


def _back_up(database: PostgresqlDatabase, address: str, migration: str) -> None:
    try:
        name = backup.copy_schema(database.connection(), migration)
    except psycopg.Error as error:
        if error.sqlstate is None:  # the connection is lost
            raise
        raise StoreError(
            f"The cluster at {address} was not upgraded, since its backup could not be made: "
            f"{error.diag.message_primary}. The backup needs room for a copy of the tables, "
            "and a user who owns them and has the right CREATE on the database."
        ) from None
    log.warning("Upgrading the cluster at %s. The schema %s keeps its tables as they were.", address, name)
