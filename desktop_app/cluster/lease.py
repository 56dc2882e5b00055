"""An engine's lease on its place in the cluster."""

import logging
import threading
import time
from collections.abc import Callable

from desktop_app.store.db.postgres.renewal import Renewal
from desktop_app.store.engines import engines

log = logging.getLogger(__name__)
RENEW_SECONDS = 1.0
LAPSE_SECONDS = engines.LEASE_SECONDS - 3  # so that its commands have ended before another machine takes over
STEADY_SECONDS = 4.0  # in touch with a database that was away, before judging those that are still coming back


class Heartbeat:
    """Renews the lease on threads of its own, since the engine's loop stands still while it waits for the database."""

    def __init__(self, life: str, on_lapse: Callable[[], None]) -> None:
        self.given_up = False  # by the others, who have taken its agents
        self._life = life
        self._on_lapse = on_lapse
        self._renewed_at = self._steady_since = time.monotonic()
        self._stopped = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="retinue-lease-watch", daemon=True)
        self._watcher.start()
        threading.Thread(target=self._renew, name="retinue-lease", daemon=True).start()

    @property
    def is_steady(self) -> bool:
        now = time.monotonic()
        return now - self._steady_since > STEADY_SECONDS and now - self._renewed_at < 2 * RENEW_SECONDS

    def stop(self) -> None:
        self._stopped.set()
        self._watcher.join()  # or it could end the commands that start after this

    def _renew(self) -> None:
        with Renewal(self._life, engines.LEASE_SECONDS) as renewal:
            while not self._stopped.wait(RENEW_SECONDS):
                asked_at = time.monotonic()
                held = renewal.renew()
                if held is False:
                    self.given_up = True
                    return
                if held:
                    if asked_at - self._renewed_at > 2 * RENEW_SECONDS:
                        self._steady_since = time.monotonic()
                    self._renewed_at = asked_at

    def _watch(self) -> None:
        lapsed = False
        while not self._stopped.wait(0.1):
            before = lapsed
            lapsed = self.given_up or time.monotonic() - self._renewed_at > LAPSE_SECONDS
            if lapsed and not before:
                log.warning("This machine could not renew its lease, so its commands are stopped.")
                self._on_lapse()
