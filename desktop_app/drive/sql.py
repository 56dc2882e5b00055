"""A Drive in SQLite or PostgreSQL: one table that only ever gains saves."""

import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import peewee
import psycopg

from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.messages import clean_text
from desktop_app.domain.plans import Save
from desktop_app.drive.connections import Location, location_of
from desktop_app.drive.protocol import Drive, DriveError, DriveTimeoutError, Listing
from desktop_app.store.db import erasing

FORMAT = 1
MAX_CONNECTIONS = 12
_LONGEST_TIMEOUT = 86_400  # the drivers count milliseconds in 32 bits
_VALUES_PER_QUERY = 900  # old SQLite takes 999
# The format is in the table's name, so a later one is recognised whatever its columns are.
_TABLE_NAME = re.compile(r"retinue_drive_v(\d+)")

Result = TypeVar("Result")


class _Row(peewee.Model):
    """One save. The model is bound to no database: each query names its own connection."""

    id = peewee.TextField(primary_key=True)
    plan_id = peewee.TextField(index=True)
    title = peewee.TextField()
    author = peewee.TextField()
    saved_at = peewee.DoubleField()
    content = peewee.TextField()  # last, so that SQLite reads the others without it

    class Meta:
        table_name = f"retinue_drive_v{FORMAT}"
        legacy_table_names = False


_SAVE_COLUMNS = (_Row.id, _Row.plan_id, _Row.title, _Row.content, _Row.author, _Row.saved_at)


def open_drive(url: str, timeout: float) -> Drive:
    """Make the Drive for a URL, without connecting. Raise DriveError for an address that cannot be a Drive's."""
    return _SqlDrive(location_of(url), min(timeout, _LONGEST_TIMEOUT))


def erase(path: Path, plan_ids: Collection[str]) -> None:
    """Take plans out of a Drive that is a file of the data folder. No other Drive ever loses a save."""
    table = _Row._meta.table_name
    with erasing.rewriting(path) as drive:
        if drive.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            drive.executemany(f"DELETE FROM {table} WHERE plan_id = ?", [[plan_id] for plan_id in plan_ids])


class _SqlDrive:
    def __init__(self, location: Location, timeout: float) -> None:
        self._location = location
        self._timeout = timeout
        self._connections = threading.BoundedSemaphore(MAX_CONNECTIONS)

    @property
    def address(self) -> str:
        return self._location.address

    async def revision(self) -> int:
        return await self._query(lambda database: int(_Row.select().count(database)), if_empty=0)

    async def save_ids(self, plan_ids: Sequence[str]) -> dict[str, set[str]]:
        def query(database: peewee.Database) -> dict[str, set[str]]:
            found: dict[str, set[str]] = {}
            for plan_id, save_id in _rows_with(database, _Row.plan_id, plan_ids, (_Row.plan_id, _Row.id)):
                found.setdefault(plan_id, set()).add(save_id)
            return found

        return await self._query(query, if_empty={})

    async def read(self, save_ids: Sequence[str]) -> list[Save]:
        def query(database: peewee.Database) -> list[Save]:
            found = {row[0]: Save(*row) for row in _rows_with(database, _Row.id, save_ids, _SAVE_COLUMNS)}
            return [found[save_id] for save_id in dict.fromkeys(save_ids) if save_id in found]

        return await self._query(query, if_empty=[])

    async def browse(self) -> list[Listing]:
        return await self._query(_listings, if_empty=[])

    async def write(self, saves: Sequence[Save]) -> None:
        def insert(seconds: float) -> None:
            # In one order for all writers, so that two cannot deadlock.
            rows = sorted(
                (*map(clean_text, (save.id, save.plan_id, save.title, save.content, save.author)), save.saved_at)
                for save in saves
            )
            with self._location.transaction(seconds, writing=True) as database:
                if not self._has_table(database):
                    self._location.exclude_other_creators(database)
                    if not self._has_table(database):
                        peewee.SchemaManager(_Row, database).create_all()
                for batch in peewee.chunked(rows, _VALUES_PER_QUERY // len(_SAVE_COLUMNS)):
                    # Not on_conflict_ignore(), under which SQLite also drops an invalid row without a word.
                    query = _Row.insert_many(batch, _SAVE_COLUMNS).on_conflict("NOTHING", conflict_target=[_Row.id])
                    query.execute(database)

        if saves:
            await self._on_own_thread(insert)

    async def _query(self, query: Callable[[peewee.Database], Result], *, if_empty: Result) -> Result:
        def read(seconds: float) -> Result:
            if self._location.is_blank():
                return if_empty
            with self._location.transaction(seconds, writing=False) as database:
                return query(database) if self._has_table(database) else if_empty

        return await self._on_own_thread(read)

    def _has_table(self, database: peewee.Database) -> bool:
        formats = [int(match[1]) for name in database.get_tables() if (match := _TABLE_NAME.fullmatch(name))]
        if max(formats, default=0) > FORMAT:
            raise DriveError(f"The Drive at {self.address} was written by a newer Retinue. Update Retinue to use it.")
        return FORMAT in formats

    async def _on_own_thread(self, work: Callable[[float], Result]) -> Result:
        """Run `work` on a daemon thread once a connection is free, and pass it the seconds that are left."""
        abandoned = threading.Event()

        def run() -> Result:
            deadline = time.monotonic() + self._timeout
            if not self._connections.acquire(timeout=self._timeout):
                raise DriveTimeoutError(self.address, self._timeout)
            try:
                if abandoned.is_set():  # the caller was cancelled while this waited for a connection
                    raise TimeoutError
                return work(max(deadline - time.monotonic(), 0.1))
            except Exception as error:
                failure = self._as_drive_error(error)
            finally:
                self._connections.release()
            raise failure  # out here it has no context, which could quote the password

        try:
            return await in_daemon_thread(run)
        finally:
            abandoned.set()

    def _as_drive_error(self, error: Exception) -> DriveError:
        """Turn a driver's error into a DriveError. It has no cause attached, which could hold the password."""
        if isinstance(error, DriveError):
            return error
        if isinstance(error, TimeoutError) or isinstance(error.__context__, psycopg.errors.ConnectionTimeout):
            return DriveTimeoutError(self.address, self._timeout)
        # A failed rollback hides the reason for it.
        while isinstance(error.__context__, peewee.PeeweeException | psycopg.Error):
            error = error.__context__
        reason = self._location.without_secrets(str(error)).partition("\n")[0].rstrip(". ") or type(error).__name__
        return DriveError(f"The Drive at {self.address} could not be used: {reason}.")


def _rows_with(
    database: peewee.Database, key: peewee.Field, values: Sequence[str], columns: Sequence[peewee.Field]
) -> Iterator[Any]:
    for batch in peewee.chunked(map(clean_text, values), _VALUES_PER_QUERY):
        yield from _Row.select(*columns).where(key.in_(batch)).tuples().execute(database)


def _listings(database: peewee.Database) -> list[Listing]:
    query = _Row.select(_Row.saved_at, _Row.id, _Row.plan_id, _Row.title, _Row.author)
    # Sorted here, since a database's collation could break a tie otherwise than `Save.rank` does.
    rows: list[Any] = sorted(query.tuples().execute(database), reverse=True)
    versions = Counter(plan_id for _, _, plan_id, _, _ in rows)
    latest: dict[str, Listing] = {}
    for saved_at, _, plan_id, title, author in rows:
        if plan_id not in latest:
            latest[plan_id] = Listing(plan_id, title, versions[plan_id], author, saved_at)
    return list(latest.values())
