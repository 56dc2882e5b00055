"""Renewing an engine's lease, on a connection that waits for no other writer."""

from typing import Any, Self

import psycopg

from desktop_app.store.db.postgres.connection import connect
from desktop_app.store.db.postgres.joining import DATABASE_TIME
from desktop_app.store.db.tables import db

_RENEW = f"UPDATE engine SET lease_until = {DATABASE_TIME} + %s WHERE life = %s AND lease_until IS NOT NULL"


class Renewal:
    def __init__(self, life: str, seconds: float) -> None:
        self._address = db.obj.server
        self._values = (seconds, life)
        self._connection: psycopg.Connection[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection is not None:
            self._connection.close()

    def renew(self) -> bool | None:
        """Extend the lease. Return False if it has been taken away, and None if the database did not answer."""
        try:
            if self._connection is None or self._connection.closed:
                self._connection = connect(self._address)
            return self._connection.execute(_RENEW, self._values).rowcount > 0
        except psycopg.Error:
            return None
