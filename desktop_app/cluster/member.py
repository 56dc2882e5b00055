"""An engine's membership: it keeps its own lease, and takes the agents of those that have lost theirs."""

import logging
import time
from collections.abc import Callable

from desktop_app.cluster.lease import Heartbeat
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.store.db.database import transaction
from desktop_app.store.engines import engines
from desktop_app.store.engines.engines import Registration
from desktop_app.store.engines.node import folder, here

log = logging.getLogger(__name__)
_LOOK_SECONDS = 1.0


class Member:
    def __init__(self, life: str, on_lapse: Callable[[], None]) -> None:
        """`on_lapse` is called on another thread."""
        self._life = life
        self._on_lapse = on_lapse
        self._heartbeat: Heartbeat | None = None
        self._looked_at = 0.0

    @property
    def given_up(self) -> bool:
        return self._heartbeat is not None and self._heartbeat.given_up

    def join(self, engine: Registration, settings: Settings) -> None:
        self._engine = engine
        _register_with_limit(engine, settings)
        self._heartbeat = Heartbeat(self._life, self._on_lapse)

    def rejoin(self) -> None:
        """Join again, after the cluster has given this machine up."""
        self.stop_renewing()
        last = engines.of_machine(here())
        if last and last.life != self._life:
            raise RetinueError(
                f"Another machine has joined as {here()}, as a copy of a data folder would. "
                f"Delete {folder() / 'name'} on one of them."
            )
        log.warning("The cluster had given this machine up. It joins again.")
        engines.register(self._engine, engines.LEASE_SECONDS)
        self._heartbeat = Heartbeat(self._life, self._on_lapse)

    def take_over_lapsed(self) -> None:
        """Give up the machines whose leases have run out, so that their agents go on elsewhere."""
        if self._heartbeat and self._heartbeat.is_steady and time.monotonic() - self._looked_at > _LOOK_SECONDS:
            self._looked_at = time.monotonic()
            for node in engines.lapsed():
                if node != here() and engines.give_up(node):
                    log.warning("%s has stopped answering. Its agents go on elsewhere.", node)

    def leave(self) -> None:
        self.stop_renewing()
        engines.leave(self._life)

    def stop_renewing(self) -> None:
        if self._heartbeat is not None:
            self._heartbeat.stop()


@transaction
def _register_with_limit(engine: Registration, settings: Settings) -> None:
    """Register an engine. One that is alone brings its own limit, and a worker's flag changes it for all."""
    alone = not engines.alive().keys() - {here(), *engines.lapsed()}
    typed = engine.takes_all and "limit" in settings.flags
    if typed or (alone and settings.asked_for("limit")) or engines.cluster_limit() is None:
        engines.set_cluster_limit(settings.limit)
    engines.register(engine, engines.LEASE_SECONDS)
