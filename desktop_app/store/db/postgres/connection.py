"""Connections that notice a silent network, and that the server ends if they fall silent while holding locks."""

from typing import Any

import psycopg

from desktop_app.store.db.postgres.address import Address
from desktop_app.store.db.postgres.logins import logging_in

SCHEMA = "retinue"
CHANNEL = "retinue"
SILENCE_SECONDS = 8  # inside a transaction, as when a machine freezes
_DEFAULTS: dict[str, Any] = {
    "application_name": "retinue",
    "connect_timeout": 5,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 6000,
}
_SESSION = f"""
    SET search_path = {SCHEMA}; SET jit = off; SET extra_float_digits = 1;
    SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'; SET tcp_user_timeout = '{SILENCE_SECONDS}s'
"""


def connect(address: Address, *, autocommit: bool = True) -> psycopg.Connection[Any]:
    options = {name: value for name, value in _DEFAULTS.items() if name not in address.options}
    with logging_in():
        connection = psycopg.connect(address.url, autocommit=True, client_encoding="utf8", **options)
    try:
        connection.execute(_SESSION)
    except psycopg.Error:
        connection.close()
        raise
    connection.autocommit = autocommit
    return connection
