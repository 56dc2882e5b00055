"""Plain SQL for the frequent statements, since peewee takes far longer to build a query than a database to run it."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from peewee import BooleanField

from desktop_app.domain.messages import clean_text
from desktop_app.domain.statuses import UNSETTLED
from desktop_app.store.db.database import single_read
from desktop_app.store.db.tables import Json, Table, db

_Table = TypeVar("_Table", bound=Table)
_decode_json = json.JSONDecoder().raw_decode  # twice as fast as `loads` on a short value
IS_UNSETTLED = "status IN ({})".format(", ".join(f"'{status}'" for status in UNSETTLED))


def run(statement: str, *values: Any) -> int:
    """Execute a statement, and return how many rows it changed."""
    return int(db.obj.execute_plain(statement, values).rowcount)


@single_read
def rows(statement: str, *values: Any) -> list[Any]:
    return list(db.obj.execute_plain(statement, _clean(values)).fetchall())


def exists(table: type[Table], where: str, *values: Any) -> bool:
    return bool(rows(f"SELECT 1 FROM {table._meta.table_name} WHERE {where} LIMIT 1", *values))


@single_read
def select(table: type[_Table], where: str, *values: Any, without: tuple[str, ...] = ()) -> list[_Table]:
    """Read rows, less the columns in `without`. They are frozen: assigning to a field raises TypeError."""
    start, names, decoders = _reading(table, without)
    found = []
    for row in db.obj.execute_plain(f"{start} WHERE {where}", _clean(values)).fetchall():
        data = dict(zip(names, row, strict=True))
        for name, decode in decoders:
            if data[name] is not None:
                data[name] = decode(data[name])
        found.append(_frozen(table, data))
    return found


def changed(row: _Table, **values: object) -> _Table:
    """Copy a row with other values, for one that the caller has just updated."""
    return _frozen(type(row), {**row.__data__, **values})


def _frozen(table: type[_Table], data: dict[str, Any]) -> _Table:
    record = object.__new__(table)  # a frozen row has no use for what peewee's constructor sets up
    record.__data__ = MappingProxyType(data)
    return record


def first(table: type[_Table], where: str, *values: Any) -> _Table | None:
    found = select(table, f"{where} LIMIT 1", *values)
    return found[0] if found else None


def get(table: type[_Table], key: str) -> _Table:
    found = first(table, "id = ?", key)
    if found is None:
        raise table.DoesNotExist(key)
    return found


def update(table: type[Table], changes: Mapping[str, Any], where: str, *values: Any) -> int:
    return run(f"{_updating(table, tuple(changes))} WHERE {where}", *_stored(table, changes), *values)


def insert(table: type[Table], **row: Any) -> int:
    """Insert a row into a table that has no defaults, and return its ID."""
    return int(db.obj.insert_row(_inserting(table, tuple(row)), _stored(table, row)))


def insert_many(table: type[Table], new_rows: list[dict[str, Any]]) -> None:
    """Insert rows that have the same keys, in the same order."""
    if new_rows:
        defaults = {name: value for name, value in table().__data__.items() if name not in new_rows[0]}
        same = _stored(table, defaults)
        statement = _inserting(table, (*new_rows[0], *defaults))
        db.obj.execute_each(statement, [_stored(table, row) + same for row in new_rows])


def one_of(column: str, values: Iterable[object]) -> str:
    return f"{column} IN ({', '.join('?' for _ in values) or 'NULL'})"


def _clean(values: Iterable[Any]) -> list[Any]:
    return [clean_text(value) if isinstance(value, str) else value for value in values]


def _stored(table: type[Table], row: Mapping[str, Any]) -> list[Any]:
    fields = table._meta.fields
    return [None if value is None else fields[name].db_value(value) for name, value in row.items()]


@functools.cache
def _updating(table: type[Table], names: tuple[str, ...]) -> str:
    return f"UPDATE {table._meta.table_name} SET " + ", ".join(f'"{name}" = ?' for name in names)


@functools.cache
def _inserting(table: type[Table], names: tuple[str, ...]) -> str:
    return f"INSERT INTO {table._meta.table_name} ({_quoted(names)}) VALUES ({', '.join('?' * len(names))})"


@functools.cache
def _reading(
    table: type[Table], without: tuple[str, ...]
) -> tuple[str, list[str], list[tuple[str, Callable[..., Any]]]]:
    fields = [field for field in table._meta.sorted_fields if field.name not in without]
    names = [field.name for field in fields]
    decoders: list[tuple[str, Callable[..., Any]]] = [
        *((field.name, _from_json) for field in fields if isinstance(field, Json)),
        *((field.name, bool) for field in fields if isinstance(field, BooleanField)),
    ]
    return f"SELECT {_quoted(names)} FROM {table._meta.table_name}", names, decoders


def _from_json(text: str) -> Any:
    return [] if text == "[]" else _decode_json(text)[0]


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
