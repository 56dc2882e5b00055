"""Hears of every commit, and of the server's going and coming."""

import logging
import threading

import psycopg

from desktop_app.store.db.postgres.address import Address
from desktop_app.store.db.postgres.connection import CHANNEL, connect

log = logging.getLogger(__name__)
_RETRY_SECONDS = 0.5


class Listener:
    """A notice only says when to look. What changed is in the events, so none is missed while this reconnects."""

    def __init__(self, address: Address) -> None:
        self.heard = 0
        self.outage: str | None = None
        self._address = address
        self._stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="retinue-listener", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._listen()
            except psycopg.Error as error:
                if self.outage is None and not self._stopped.is_set():
                    self.outage = self._address.reason(error)
                    log.warning("Waiting for the database at %s: %s.", self._address.shown, self.outage)
                self._stopped.wait(_RETRY_SECONDS)

    def _listen(self) -> None:
        with connect(self._address) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            if self.outage is not None:
                log.warning("The database is back.")
            self.outage = None
            self.heard += 1
            while not self._stopped.is_set():
                for _ in connection.notifies(timeout=1):
                    self.heard += 1
