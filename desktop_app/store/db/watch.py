"""The cheapest way to learn that the database has not changed, for those that ask many times a second."""

from desktop_app.store.db.database import backend


class Watch:
    """Use one watch from one thread."""

    def __init__(self) -> None:
        self._seen: object = None

    def may_have_changed(self) -> bool:
        """Tell whether anyone may have committed since the last call."""
        state = backend().state()
        was_written = state != self._seen
        self._seen = state
        return was_written
