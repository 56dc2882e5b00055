"""The cheapest way to learn that the database has not changed, for those that ask many times a second."""

import sqlite3

from desktop_app.store.tables import db


class Watch:
    """Use one watch from one thread."""

    def __init__(self) -> None:
        self._seen: object = None

    def stirred(self) -> bool:
        """Whether anyone may have committed since the last call."""
        connection = db.connection()
        try:
            # The first moves for other connections' commits, and the second for this one's.
            state = connection.execute("PRAGMA data_version").fetchall(), connection.total_changes, connection
        except sqlite3.Error:
            return True  # the read that follows waits, or explains
        stirred, self._seen = state != self._seen, state
        return stirred
