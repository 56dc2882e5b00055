"""Transactions on PostgreSQL, through lost connections and restarts.

Writers take turns under one lock, as they do on SQLite. So the same transitions are safe on both, and IDs are given
out in the order of their commits, which is why a reader of the feed can never pass a late one.
"""

import contextlib
import functools
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import psycopg
from peewee import PeeweeException, PostgresqlDatabase

from desktop_app.common import paths
from desktop_app.store.db.backend import Result, writing_for
from desktop_app.store.db.errors import AwayError, StaleLeaseError, StoreError
from desktop_app.store.db.postgres import joining
from desktop_app.store.db.postgres.address import Address
from desktop_app.store.db.postgres.connection import CHANNEL, connect
from desktop_app.store.db.postgres.joining import DATABASE_TIME
from desktop_app.store.db.postgres.listener import Listener

WRITE_LOCK = int.from_bytes(b"Retinue!")
_RETRY_SECONDS = 0.2
_SLOW_COMMIT_SECONDS = 3.0
_RECEIPT_SECONDS = 30 * 86_400
# The server lacks disk or memory, is shutting down, has broken a deadlock, or has just become a standby.
_PASSING = ("53", "57", "40", "55P03", "25006")
_OUR_FAULT = ("22", "23", "54")  # bad values, which must cost one agent and not the engine
_LOCK = f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
# One round trip. The receipt commits with the work, so it tells whether a commit that got no answer took effect.
_OPENING = f"""
    BEGIN; {_LOCK};
    WITH noted AS (
        INSERT INTO receipt VALUES (%(writer)s, %(number)s, {DATABASE_TIME})
        ON CONFLICT (writer) DO UPDATE SET number = excluded.number, at = excluded.at
        WHERE receipt.number < excluded.number RETURNING 1
    )
    SELECT {DATABASE_TIME}, NOT EXISTS (SELECT FROM noted),
        %(life)s IS NULL OR EXISTS (SELECT FROM engine WHERE life = %(life)s AND lease_until IS NOT NULL),
        pg_notify('{CHANNEL}', '')
"""


class _Writer(threading.local):
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.number = 0
        self.opening: dict[str, Any] | None = None  # while it writes
        self.committed_before = False


class PostgresStore(PostgresqlDatabase):
    shared = True
    patient = False
    # IDs that outlast two billion events, and text that sorts as it does on SQLite.
    field_types: ClassVar = PostgresqlDatabase.field_types | {"AUTO": "BIGSERIAL", "TEXT": 'TEXT COLLATE "C"'}  # type: ignore[misc]

    def __init__(self, url: str) -> None:
        try:
            self.server = Address(url)
        except ValueError as error:
            raise StoreError(f"The setting database {error}.") from None
        self.address = self.server.shown
        self.folder = paths.data_folder()
        self.machine = ""
        self._writer = _Writer()
        self._listener = Listener(self.server)
        self._ahead = 0.0  # of this machine's clock
        self._commits = 0
        super().__init__(self.address, prefer_psycopg3=True)

    def prepare(self) -> None:
        try:
            if not joining.is_current(self, self.address):
                with self.transaction():
                    self.execute_sql(_LOCK)
                    joining.upgrade(self, self.address)
            cluster_id, now = self.execute_sql(f"SELECT id, {DATABASE_TIME} FROM cluster").fetchone()
            self.execute_sql("DELETE FROM receipt WHERE at < %s", [now - _RECEIPT_SECONDS])
        except (PeeweeException, psycopg.Error) as error:
            raise self._unusable(error) from None
        self._ahead = now - time.time()
        self.folder = paths.data_folder() / "clusters" / cluster_id
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.machine = joining.machine_name(self.folder)
        self._listener.start()

    def try_out(self) -> bool:
        """Connect, and tell whether the database has this version's tables. Raise if it cannot be used."""
        try:
            return joining.is_current(self, self.address)
        except (PeeweeException, psycopg.Error) as error:
            raise self._unusable(error) from None
        finally:
            self.close()

    @property
    def outage(self) -> str | None:
        return self._listener.outage

    def write(self, work: Callable[[], Result], *, synced: bool) -> Result:
        """Run a transaction, always synced: workers outlive a crash of the server, and would be ahead of it."""
        writer = self._writer
        outcome = list[Result]()
        writer.number += 1
        committing_at = 0.0

        def attempt() -> Result:
            nonlocal committing_at
            with self.transaction():
                if not writer.committed_before:
                    outcome.clear()
                    outcome.append(work())
                    committing_at = time.monotonic()
            return outcome[0]

        writer.opening = {"writer": writer.id, "number": writer.number, "life": writing_for.get()}
        try:
            result = self._patiently(attempt, in_doubt=lambda: bool(outcome))
        finally:
            writer.opening = None
        self._commits += 1
        if writing_for.get() and time.monotonic() - committing_at > _SLOW_COMMIT_SECONDS:
            self.write(lambda: None, synced=synced)  # it may have been frozen, and a side effect may be next
        return result

    def read(self, work: Callable[[], Result], *, consistent: bool) -> Result:
        def attempt() -> Result:
            with self.transaction("REPEATABLE READ"):
                return work()

        return self._patiently(attempt if consistent else work)

    def begin(self, isolation_level: str | None = None) -> None:
        connection = self.connection()
        if self._writer.opening is None:
            connection.execute(f"BEGIN ISOLATION LEVEL {isolation_level or 'READ COMMITTED'}")
            return
        try:
            cursor = psycopg.ClientCursor(connection).execute(_OPENING, self._writer.opening)
            now, self._writer.committed_before, is_member, _ = cursor.set_result(-1).fetchall()[0]
            self._ahead = now - time.time()
            if not is_member:
                raise StaleLeaseError("The cluster has given this engine up.")
        except BaseException:
            with contextlib.suppress(psycopg.Error):
                connection.rollback()
            raise

    def execute_plain(self, statement: str, values: Sequence[Any]) -> Any:
        return self.execute_sql(_in_dialect(statement), values)

    def execute_each(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self.connection().cursor().executemany(_in_dialect(statement), rows)

    def insert_row(self, statement: str, values: Sequence[Any]) -> int:
        return int(self.execute_plain(f"{statement} RETURNING id", values).fetchone()[0])

    def state(self) -> object:
        return self._listener.heard, self._commits

    def now(self) -> float:
        return time.time() + self._ahead

    def flush(self) -> None:
        """Do nothing, since every commit is synced already."""

    def verify(self) -> None:
        """Do nothing, since the server looks after its own files."""

    def shut(self) -> None:
        self._listener.stop()
        self.close()

    def _connect(self) -> psycopg.Connection[Any]:
        return connect(self.server)

    def _patiently(self, attempt: Callable[[], Result], in_doubt: Callable[[], bool] = bool) -> Result:
        """Retry through lost connections.

        A client that does not wait tries twice, since its connection may date from before a restart.
        """
        tries = 0
        while True:
            waits = self.patient or in_doubt()
            if self.outage and not waits:
                raise AwayError(self.address)
            try:
                return attempt()
            except (PeeweeException, psycopg.Error) as error:
                if _code(error).startswith(_OUR_FAULT):
                    raise
                if not self._may_pass(error):
                    raise self._unusable(error) from None
                self.close()
                tries = tries + 1
                if tries > 1 and not waits and not in_doubt():
                    raise self._unusable(error) if _code(error) else AwayError(self.address) from None
            time.sleep(_RETRY_SECONDS * (tries > 1))

    def _may_pass(self, error: BaseException) -> bool:
        return self.is_closed() or self.connection().closed or _code(error).startswith(_PASSING)

    def _unusable(self, error: BaseException) -> StoreError:
        """Make the error for a database that cannot be used.

        It has no cause attached, since the driver's own error may hold the password.
        """
        return StoreError(f"Cannot use the database at {self.address}: {self.server.reason(_first(error))}.")


def _code(error: BaseException) -> str:
    return getattr(_first(error), "sqlstate", None) or ""


def _first(error: BaseException) -> BaseException:
    """Find the first error of a chain, since a failed rollback hides the reason for it."""
    while isinstance(error.__context__, PeeweeException | psycopg.Error):
        error = error.__context__
    return error


@functools.lru_cache(512)
def _in_dialect(statement: str) -> str:
    return statement.replace("?", "%s")
