"""Tells a client when to look again, and at what."""

import time

from desktop_app.client.views import Changes
from desktop_app.store import feed
from desktop_app.store.db.database import backend
from desktop_app.store.db.errors import AwayError
from desktop_app.store.db.watch import Watch
from desktop_app.store.engines import engine_lock
from desktop_app.store.feed import Kind


class Feed:
    """Use one feed from one thread. A poll that finds nothing costs one tiny query and a look at a lock."""

    def __init__(self, *, lock_seconds: float = 0) -> None:
        """Start from now. The engine's lock is costly to look at, so that happens only every `lock_seconds`."""
        self._lock_seconds = lock_seconds
        self._lock_seen_at = time.monotonic()
        self._watch = Watch()
        self._watch.may_have_changed()
        self._cursor = feed.Cursor()
        self._engine = engine_lock.holder()
        self._was_away = False

    @property
    def has_engine(self) -> bool:
        """Tell whether there was an engine at the last look at the lock."""
        return self._engine is not None

    @property
    def away(self) -> tuple[str, str] | None:
        """Say that a cluster's database is away, if it is: a sentence, and the reason."""
        database = backend()
        return (str(AwayError(database.address)), reason) if (reason := database.outage) else None

    def poll(self) -> Changes | None:
        if self.away:
            self._was_away = True
            return None
        was_written = self._watch.may_have_changed()
        engine = self._engine
        changes = self._cursor.read() if was_written else []
        announced = any(change.kind == Kind.ENGINE for change in changes)
        announced = announced or self._was_away
        self._was_away = False
        if announced or time.monotonic() - self._lock_seen_at >= self._lock_seconds:
            engine = engine_lock.holder()
            self._lock_seen_at = time.monotonic()
        new_engine = engine != self._engine
        if not was_written and not new_engine and not announced:
            return None
        self._engine = engine
        return Changes(
            run_ids=frozenset(change.run_id for change in changes if change.run_id),
            agent_ids=frozenset(change.agent_id for change in changes if change.agent_id),
            plan_ids=frozenset(change.plan_id for change in changes if change.plan_id),
            engine=new_engine or announced,
            warnings=tuple(
                (change.run_id, change.detail["text"])
                for change in changes
                if change.kind == Kind.WARNING and change.run_id and change.detail
            ),
        )
