"""Opening the database, and the transactions in which everything is read and written."""

import atexit
import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from desktop_app.common import paths
from desktop_app.store.db.backend import Backend
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.sqlite import SqliteStore
from desktop_app.store.db.tables import db

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def open_database(url: str | None = None, *, verify: bool = False) -> None:
    """Bind the tables to a cluster's database or else to this data folder's, creating or migrating it if need be.

    `verify` reads all of a file first, so that nothing is written to a damaged one.
    """
    close_database()
    try:
        paths.data_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        if url is None:
            db.initialize(local := SqliteStore())
            local.prepare(verify=verify)
        else:
            from desktop_app.store.db.postgres.store import PostgresStore

            db.initialize(shared := PostgresStore(url))
            shared.prepare()
    except OSError as error:
        raise StoreError(f"Cannot use the data folder {paths.data_folder()}: {error.strerror}.") from error
    except StoreError:
        close_database()
        raise


def backend() -> Backend:
    opened: Backend = db.obj
    return opened


def is_open(address: str) -> bool:
    """Tell whether the database in use is the one at this address."""
    return db.obj is not None and backend().address == address


def now() -> float:
    """Read the database's clock, which is one for all the machines of a cluster."""
    return backend().now()


@atexit.register
def close_database() -> None:
    """Close it, which every process also does as it exits."""
    if db.obj is not None:
        backend().shut()


def then_closing(work: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
    """Call a function, then close this thread's connection.

    It is for a thread that ends with its work, whose connection would otherwise wait for the garbage collector.
    """
    try:
        return work(*args, **kwargs)
    finally:
        if db.obj is not None:
            backend().close()


def transaction(write: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function as one transaction, or as part of its caller's. It may be tried more than once."""
    return _committing(write, synced=True)


def grouped_transaction(write: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function as a transaction that is synced later, for writes that no side effect rests on.

    It outlives a kill at once, and a power cut once any other transaction or a flush has followed it.
    """
    return _committing(write, synced=False)


def snapshot(read: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function's queries against one state of the database. Writers never hold it up."""
    return _reading(read, consistent=True)


def single_read(read: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function that makes one query, which needs no transaction around it."""
    return _reading(read, consistent=False)


def _committing(write: Callable[_Arguments, _Result], *, synced: bool) -> Callable[_Arguments, _Result]:
    @functools.wraps(write)
    def committed(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        database: Backend = db.obj
        if database.in_transaction():
            return write(*args, **kwargs)
        return database.write(lambda: write(*args, **kwargs), synced=synced)

    return committed


def _reading(read: Callable[_Arguments, _Result], *, consistent: bool) -> Callable[_Arguments, _Result]:
    @functools.wraps(read)
    def patient(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        database: Backend = db.obj
        if database.in_transaction():
            return read(*args, **kwargs)
        return database.read(lambda: read(*args, **kwargs), consistent=consistent)

    return patient
