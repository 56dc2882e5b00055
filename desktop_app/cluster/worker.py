"""A worker's part in the queue: it issues tickets, starts the agents delivered to it, and frees their slots."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Protocol

from desktop_app.cluster.queue import Delivery, Queue, enqueue, share
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.agents import Lease
from desktop_app.store.db.database import backend, then_closing
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.tables import Agent
from desktop_app.store.engines import engines, tickets
from desktop_app.store.engines.node import here

log = logging.getLogger(__name__)
_TIDY_SECONDS = 5.0
# DBOS records a moment later that a slot was freed: most often within the first time, and at worst the second.
_RECORDED_SECONDS = 0.01
_EAGER_SECONDS = 0.2


class Runners(Protocol):
    def run(self, agent: Agent) -> None: ...

    def in_slots(self) -> set[Lease]: ...


class Worker:
    def __init__(self, runners: Runners, wake: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def wake_from_thread() -> None:
            loop.call_soon_threadsafe(wake)

        self._runners = runners
        self._wake = wake
        self._queue = Queue(here(), wake_from_thread)
        self._waiting: dict[str, Delivery] = {}  # for room, by ticket
        self._holding: dict[Lease, Delivery] = {}
        self._awaited = self._has_enough = self._may_have_room = False
        self._freed_at = 0.0
        self._share = 0
        self._cluster_changed = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    async def start(self) -> None:
        try:
            await in_daemon_thread(self._queue.open, *_size())
        except Exception as error:
            log.exception("The queue could not be opened")
            reason = str(error).partition("\n")[0].rstrip(". ")
            raise StoreError(f"Cannot open the cluster's queue at {backend().address}: {reason}.") from None
        self._keeper = asyncio.create_task(self._keep_queue())

    async def stop(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
        await in_daemon_thread(self._queue.close)

    def note_cluster_changed(self) -> None:
        self._cluster_changed.set()

    def note_agents_changed(self) -> None:
        while tickets.are_due():
            tickets.issue(enqueue)
        self._awaited = tickets.are_awaited()
        self._may_have_room = True
        self._has_enough = self._awaited and tickets.share_left() <= 0

    def tick(self) -> None:
        for lease in self._holding.keys() - self._runners.in_slots():
            self._free(self._holding.pop(lease))
        for delivery in self._queue.arrivals():
            if earlier := self._waiting.get(delivery.ticket):
                self._free(earlier)
            self._waiting[delivery.ticket] = delivery
            self._may_have_room = True
        if self._waiting and self._may_have_room:
            self._redeem()
        wanted = self._awaited or time.monotonic() - self._freed_at < _EAGER_SECONDS
        if wanted and not self._has_enough and len(self._holding) + len(self._waiting) < self._share:
            self._queue.look()

    def _redeem(self) -> None:
        outcomes = tickets.redeem({ticket: delivery.agent_id for ticket, delivery in self._waiting.items()})
        for ticket, agent in outcomes.items():
            if agent is None:
                self._free(self._waiting.pop(ticket))
            else:
                self._holding[agent.lease] = self._waiting.pop(ticket)
                self._runners.run(agent)
        self.note_agents_changed()  # the agent of a void ticket may be ready again
        self._may_have_room = False

    def _free(self, delivery: Delivery) -> None:
        delivery.done.set()
        self._freed_at = time.monotonic()
        asyncio.get_running_loop().call_later(_RECORDED_SECONDS, self._wake)

    async def _keep_queue(self) -> None:
        while True:
            self._cluster_changed.clear()
            size = _size()
            self._share = share(*size)
            try:
                await in_daemon_thread(self._queue.resize, *size)
                await in_daemon_thread(then_closing, self._queue.tidy, engines.workers)
            except Exception as error:  # the database may be away, and the next round does it all again
                log.warning("Could not tidy the queue: %s", str(error).partition("\n")[0])
            await asyncio.wait([waiting := asyncio.create_task(self._cluster_changed.wait())], timeout=_TIDY_SECONDS)
            waiting.cancel()


def _size() -> tuple[int, int]:
    return engines.cluster_limit() or 1, len(engines.workers())
