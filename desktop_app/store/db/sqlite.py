"""The store in a file of the data folder, written to through locks and a full disk."""

import contextlib
import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import filelock
from peewee import DatabaseError, SqliteDatabase

from desktop_app.common import paths
from desktop_app.store.db import disk
from desktop_app.store.db.backend import Result
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.schema import Schema
from desktop_app.store.engines import engine_lock

log = logging.getLogger(__name__)
QUIET_SECONDS = 5.0  # with no write, after which an engine brings the file up to date


class SqliteStore(SqliteDatabase):
    shared = False
    machine = ""
    patient = False
    outage: str | None = None

    def __init__(self) -> None:
        self._path = paths.database_file()
        self.folder = paths.data_folder()
        self.address = str(self._path)
        self._unflushed = False
        self._prepared = False
        self._written_at: float | None = None  # since the last checkpoint
        self._this_thread = threading.local()
        super().__init__(self.address, pragmas={"synchronous": "full"}, timeout=1)

    def prepare(self, *, verify: bool) -> None:
        # Two connections that turn on WAL in a new file at once can fail, whatever their timeout.
        with filelock.FileLock(self.folder / "open.lock"):
            if not self._path.exists():
                self._path.touch(mode=0o600)
            if verify:
                self.verify()
            self._patiently(self._migrate)
        self._prepared = True

    def verify(self) -> None:
        if self._patiently(lambda: self.execute_sql("PRAGMA quick_check(1)").fetchone()) != ("ok",):
            raise self._damaged()

    def write(self, work: Callable[[], Result], *, synced: bool) -> Result:
        def attempt() -> Result:
            self._set_syncing(synced)
            self._written_at = time.monotonic()
            with self.transaction("IMMEDIATE"):
                result = work()
            if not synced:  # only now, or a flush on another thread could come too early
                self._unflushed = True
            return result

        return self._patiently(attempt)

    def read(self, work: Callable[[], Result], *, consistent: bool) -> Result:
        def attempt() -> Result:
            with self.transaction():
                return work()

        return self._patiently(attempt if consistent else work)

    def execute_plain(self, statement: str, values: Sequence[Any]) -> Any:
        return self.connection().execute(statement, values)

    def execute_each(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        self.connection().executemany(statement, rows)

    def insert_row(self, statement: str, values: Sequence[Any]) -> int:
        return int(self.execute_plain(statement, values).lastrowid)

    def state(self) -> object:
        connection = self.connection()
        try:
            # The first moves for other connections' commits, and the second for this one's.
            return connection.execute("PRAGMA data_version").fetchall(), connection.total_changes, connection
        except sqlite3.Error:
            return object()  # the read that follows waits, or explains

    def now(self) -> float:
        return time.time()

    def flush(self) -> None:
        """Sync the journal, or checkpoint it when idle. SQLite locks nothing on that file, so closing it is safe."""
        if self._unflushed:
            self._unflushed = False
            # SQLite meets any error too, at its own next sync.
            with contextlib.suppress(OSError), Path(f"{self._path}-wal").open("r+b", buffering=0) as journal:
                os.fsync(journal.fileno())
        elif self._written_at is not None and time.monotonic() - self._written_at > QUIET_SECONDS:
            self._checkpoint("PASSIVE")

    def shut(self) -> None:
        """Leave everything in the one file. SQLite does so only once every thread has closed its connection."""
        self.close()
        if self._prepared:
            self._prepared = False
            self._checkpoint("TRUNCATE")

    def _checkpoint(self, mode: str) -> None:
        """Move the journal into the file. What a lock or a full disk keeps out stays safe in the journal."""
        self._written_at = None
        with (
            contextlib.suppress(sqlite3.Error),
            contextlib.closing(sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True, timeout=1)) as connection,
        ):
            connection.execute(f"PRAGMA wal_checkpoint({mode})")

    def _set_syncing(self, synced: bool) -> None:
        connection = self.connection()
        if getattr(self._this_thread, "syncing", None) != (connection, synced):
            connection.execute("PRAGMA synchronous=FULL" if synced else "PRAGMA synchronous=NORMAL")
            self._this_thread.syncing = connection, synced

    def _patiently(self, attempt: Callable[[], Result]) -> Result:
        told = False
        while True:
            try:
                return attempt()
            except (DatabaseError, sqlite3.DatabaseError) as error:
                code = _code(error)
                if self._is_disk_full(code):
                    disk.was_full = True
                    if disk.spend_reserve():
                        continue
                    if not self.patient:
                        raise StoreError(disk.full_reason(self.folder)) from error
                    obstacle = "its disk is full"
                elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                    obstacle = "another program has locked it"
                elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise self._damaged() from error
                elif code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
                    raise StoreError(f"Cannot use the database {self._path}: {error}.") from error
                else:
                    raise
                if not told:
                    log.warning("Waiting for %s: %s.", self._path, obstacle)
                    told = True
                time.sleep(0.1)

    def _is_disk_full(self, code: int | None) -> bool:
        if code == sqlite3.SQLITE_IOERR:
            return shutil.disk_usage(self.folder).free < disk.RESERVE_BYTES
        return code == sqlite3.SQLITE_FULL

    def _damaged(self) -> StoreError:
        return StoreError(
            f"The database {self._path} is damaged, and was left as it is: restore a copy, or move it away."
        )

    def _migrate(self) -> None:
        schema = Schema(self)
        path = self._path
        if schema.is_newer:
            raise StoreError(f"The database {path} is from a newer version of Retinue, and was left as it is.")
        if schema.is_foreign:
            raise StoreError(f"The database {path} belongs to another program, and was left as it is.")
        if not schema.pending:
            return
        lock = engine_lock.acquire()
        if lock is None:
            raise StoreError(f"An older version of Retinue is using {path}: let its runs finish, or close it.")
        try:
            if not schema.is_blank:
                backup = path.with_name(f"{path.stem}-before-{schema.pending[0]}.db")
                backup.touch(mode=0o600)
                with contextlib.closing(sqlite3.connect(backup)) as copy:
                    self.connection().backup(copy)
            self.execute_sql("PRAGMA journal_mode=WAL")
            schema.migrate()
        finally:
            lock.release()


def _code(error: BaseException | None) -> int | None:
    """Find SQLite's primary result code for the first error of the chain, since a failed rollback hides it."""
    code = None
    while error is not None:
        code = getattr(error, "sqlite_errorcode", code)
        error = error.__context__
    return None if code is None else code & 0xFF
