"""Opening the database, and writing to it through locks and a full disk."""

import contextlib
import functools
import glob
import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ParamSpec, TypeVar

import filelock
from peewee import DatabaseError, SqliteDatabase
from playhouse.migrations import Runner

from desktop_app import paths
from desktop_app.errors import RetinueError
from desktop_app.store import engine_lock
from desktop_app.store.tables import db

log = logging.getLogger(__name__)
MIGRATIONS = Path(__file__).parent / "migrations"
RESERVE_BYTES = 4 * 2**20
_PRAGMAS = {"synchronous": "full"}
_this_thread = threading.local()
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class StoreError(RetinueError):
    pass


class DiskState:
    """What this process knows of the disk."""

    was_full = False
    unflushed = False
    waits_for_room = False  # an engine holds paid work in memory, so it waits where a client gives up


def open_database(*, verify: bool = False) -> None:
    """Bind the tables to this data folder's database, creating or migrating it if need be.

    `verify` reads all of it first, so that nothing is written to a damaged one.
    """
    path = paths.database_file()
    close_database()
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Two connections that turn on WAL in a new file at once can fail, whatever their timeout.
        with filelock.FileLock(path.with_name("open.lock")), explained_errors():
            if not path.exists():
                path.touch(mode=0o600)
            database = SqliteDatabase(str(path), pragmas=_PRAGMAS, timeout=1)
            db.initialize(database)
            if verify:
                check_integrity()
            _patiently(lambda: _migrate(database, path))
    except OSError as error:
        raise StoreError(f"Cannot use the data folder {path.parent}: {error.strerror}.") from error
    except StoreError:
        close_database()
        raise


def close_database() -> None:
    if db.obj is not None:
        db.close()


def then_closing(work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
    """For a thread that ends with its work. Its connection's cached pages would wait for the garbage collector."""
    try:
        return work(*args, **kwargs)
    finally:
        close_database()


def check_integrity() -> None:
    (verdict,) = _patiently(lambda: db.execute_sql("PRAGMA quick_check(1)").fetchone())
    if verdict != "ok":
        raise _damaged()


@contextlib.contextmanager
def explained_errors() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged() from error
        if _code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
            raise StoreError(f"Cannot use the database {paths.database_file()}: {error}.") from error
        raise


def transaction(write: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function as one transaction, or as part of its caller's. It may be tried more than once."""
    return _committing(write, synced=True)


def grouped_transaction(write: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """A transaction of the engine's that no side effect rests on.

    It outlives a kill at once, and a power cut once any other transaction or `flush` has followed it.
    """
    return _committing(write, synced=False)


def _committing(write: Callable[_Arguments, _Result], *, synced: bool) -> Callable[_Arguments, _Result]:
    @functools.wraps(write)
    def committed(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        database = db.obj
        if database.in_transaction():
            return write(*args, **kwargs)

        def attempt() -> _Result:
            _set_syncing(database.connection(), synced)
            DiskState.unflushed |= not synced
            with database.transaction("IMMEDIATE"):
                return write(*args, **kwargs)

        return _patiently(attempt)

    return committed


def _set_syncing(connection: sqlite3.Connection, synced: bool) -> None:
    if getattr(_this_thread, "syncing", None) != (connection, synced):
        connection.execute("PRAGMA synchronous=FULL" if synced else "PRAGMA synchronous=NORMAL")
        _this_thread.syncing = connection, synced


def flush() -> None:
    """Bring the grouped transactions so far to the disk. SQLite locks nothing on this file, so closing it is safe."""
    if DiskState.unflushed:
        DiskState.unflushed = False
        # SQLite meets any error too, at its own next sync.
        with contextlib.suppress(OSError), Path(f"{paths.database_file()}-wal").open("r+b", buffering=0) as journal:
            os.fsync(journal.fileno())


def snapshot(read: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function's queries against one state of the database. Writers never hold it up."""

    @functools.wraps(read)
    def consistent(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        database = db.obj
        if database.in_transaction():
            return read(*args, **kwargs)

        def attempt() -> _Result:
            with database.transaction():
                return read(*args, **kwargs)

        return _patiently(attempt)

    return consistent


def single_read(read: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """One query is a snapshot already, and needs no transaction around it."""

    @functools.wraps(read)
    def patient(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return read(*args, **kwargs) if db.obj.in_transaction() else _patiently(lambda: read(*args, **kwargs))

    return patient


def keep_reserve() -> bool:
    """Set space aside, so that on a full disk there is room to store work in flight and the pause."""
    reserve = _reserve_file()
    try:
        if not reserve.exists() or reserve.stat().st_size < RESERVE_BYTES:
            reserve.write_bytes(bytes(RESERVE_BYTES))
    except OSError:
        reserve.unlink(missing_ok=True)
        return False
    return True


def disk_full_reason(folder: Path) -> str:
    return f"The disk that holds {folder} is full. Free some space, then resume."


def _patiently(attempt: Callable[[], _Result]) -> _Result:
    told = False
    while True:
        try:
            return attempt()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if _is_disk_full(error):
                DiskState.was_full = True
                if _reserve_file().exists():
                    _reserve_file().unlink(missing_ok=True)
                    continue
                if not DiskState.waits_for_room:
                    raise StoreError(disk_full_reason(paths.data_folder())) from error
                obstacle = "its disk is full"
            elif _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                obstacle = "another program has locked it"
            else:
                with explained_errors():
                    raise
            if not told:
                log.warning("Waiting for %s: %s.", paths.database_file(), obstacle)
                told = True
            time.sleep(0.1)


def _code(error: BaseException | None) -> int | None:
    """SQLite's primary result code for the first error of the chain, since a failed rollback hides it."""
    code = None
    while error is not None:
        code = getattr(error, "sqlite_errorcode", code)
        error = error.__context__
    return None if code is None else code & 0xFF


def _is_disk_full(error: BaseException) -> bool:
    if _code(error) == sqlite3.SQLITE_IOERR:
        return shutil.disk_usage(paths.data_folder()).free < RESERVE_BYTES
    return _code(error) == sqlite3.SQLITE_FULL


def _reserve_file() -> Path:
    return paths.data_folder() / "reserve"


def _damaged() -> StoreError:
    path = paths.database_file()
    return StoreError(f"The database {path} is damaged, and was left as it is: restore a copy, or move it away.")


def _migrate(database: SqliteDatabase, path: Path) -> None:
    runner = Runner(database, glob.escape(str(MIGRATIONS)))
    known = runner.status()
    if any(migration.path is None for migration in known):
        raise StoreError(f"The database {path} is from a newer version of Retinue, and was left as it is.")
    pending = [migration for migration in known if not migration.applied]
    if not pending:
        return
    if len(pending) == len(known) and set(database.get_tables()) - {runner.table_name}:
        raise StoreError(f"The database {path} belongs to another program, and was left as it is.")
    lock = engine_lock.acquire()
    if lock is None:
        raise StoreError(f"An older version of Retinue is using {path}: let its runs finish, or close it.")
    try:
        if len(pending) < len(known):
            backup = path.with_name(f"{path.stem}-before-{pending[0].name}.db")
            backup.touch(mode=0o600)
            with contextlib.closing(sqlite3.connect(backup)) as copy:
                db.connection().backup(copy)
        db.execute_sql("PRAGMA journal_mode=WAL")
        runner.up()
    finally:
        lock.release()
