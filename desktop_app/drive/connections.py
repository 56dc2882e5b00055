"""Connects to a SQL Drive, in a SQLite file or on a PostgreSQL server, within a time limit."""

import math
import socket
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Protocol

import peewee

from desktop_app.drive.protocol import DriveError
from desktop_app.store.db.database import is_open
from desktop_app.store.db.postgres.address import Address
from desktop_app.store.db.postgres.logins import logging_in

CLUSTER_DRIVE = "the cluster's database"
_FORMS = "sqlite:////path/to/file or postgresql://user@host/database"
_CREATION_LOCK = int.from_bytes(b"Retinue")


class Location(Protocol):
    @property
    def address(self) -> str: ...

    def is_blank(self) -> bool:
        """Tell whether there is nothing to connect to until the first write."""

    def transaction(self, seconds: float, *, writing: bool) -> AbstractContextManager[peewee.Database]:
        """Open a transaction on a connection of its own."""

    def exclude_other_creators(self, database: peewee.Database) -> None: ...

    def without_secrets(self, text: str) -> str: ...


def location_of(url: str) -> Location:
    if url.startswith("sqlite:///"):
        return SqliteFile(url.removeprefix("sqlite:///"))
    if url.startswith(("postgresql://", "postgres://")):
        return PostgresServer(url)
    raise DriveError(f"The Drive's address must look like {_FORMS}.")


class SqliteFile:
    """A Drive in a SQLite file. It keeps the rollback journal, since WAL does not work in a shared folder."""

    def __init__(self, name: str) -> None:
        if name in ("", ":memory:") or "\0" in name:
            raise DriveError(f"The Drive's address names no file. It must look like {_FORMS}.")
        try:
            self._path = Path(name).expanduser().absolute()
        except RuntimeError:
            raise DriveError(f"The Drive's path {name} starts in a home folder that does not exist.") from None
        self.address = f"sqlite:///{self._path}"

    def is_blank(self) -> bool:
        self._require_folder()
        return not self._path.exists()

    @contextmanager
    def transaction(self, seconds: float, *, writing: bool) -> Iterator[peewee.Database]:
        self._require_folder()
        # A reader opens for writing too, so that it can undo what a killed writer left half done.
        uri = f"{self._path.as_uri()}?mode={'rwc' if writing else 'rw'}"
        database = peewee.SqliteDatabase(uri, uri=True, timeout=seconds)
        with closing(database), database.atomic("IMMEDIATE" if writing else "DEFERRED"):
            yield database

    def exclude_other_creators(self, database: peewee.Database) -> None:
        """Do nothing, since a writer already holds the whole file."""

    def without_secrets(self, text: str) -> str:
        return text

    def _require_folder(self) -> None:
        if not self._path.parent.is_dir():
            raise DriveError(f"The Drive's folder {self._path.parent} does not exist.")


class PostgresServer:
    def __init__(self, url: str) -> None:
        try:
            self._server = Address(url)
        except ValueError as error:
            raise DriveError(f"The Drive's address {error}.") from None
        # The machines of a cluster may each have their own user, and their own name for its server.
        self.address = CLUSTER_DRIVE if is_open(self._server.shown) else self._server.shown

    def is_blank(self) -> bool:
        return False

    @contextmanager
    def transaction(self, seconds: float, *, writing: bool) -> Iterator[peewee.Database]:
        database = peewee.PostgresqlDatabase(
            self._server.url, prefer_psycopg3=True, encoding="utf8", connect_timeout=math.ceil(seconds)
        )
        with ExitStack() as stack:
            with logging_in():  # the timer too: before Python 3.11.6, a thread that starts during the exit crashes it
                database.connect()
                stack.enter_context(closing(database))
                stack.enter_context(_disconnecting_after(seconds + 1, database))
            stack.enter_context(database.atomic())
            # The second frees this transaction's locks if this machine vanishes in the middle of it.
            for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
                _call(database, peewee.fn.set_config(limit, str(math.ceil(seconds * 1000)), True))
            yield database

    def exclude_other_creators(self, database: peewee.Database) -> None:
        # Two of CREATE TABLE IF NOT EXISTS at once can still collide.
        _call(database, peewee.fn.pg_advisory_xact_lock(_CREATION_LOCK))

    def without_secrets(self, text: str) -> str:
        return self._server.without_secrets(text)


def _call(database: peewee.Database, function: peewee.Node) -> None:
    peewee.Select(columns=[function]).execute(database)


@contextmanager
def _disconnecting_after(seconds: float, database: peewee.Database) -> Iterator[None]:
    """Shut the connection down after a time. The driver has no timeout for a server that falls silent."""
    connection = database.connection()
    with socket.socket(fileno=socket.dup(connection.fileno())) as line:
        hung_up = threading.Event()

        def hang_up() -> None:
            hung_up.set()
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(seconds, hang_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        except Exception:
            if hung_up.is_set():
                raise TimeoutError from None
            raise
        finally:
            timer.cancel()
            timer.join()
