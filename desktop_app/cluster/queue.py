"""The cluster's queue of subagents. DBOS orders it, and delivers each entry to one worker.

An entry is a ticket for one agent, and its workflow lasts as long as that agent holds a slot. What the agent has done
is in the store alone, so a ticket that is delivered again is simply void.

DBOS delivers no more than the limit. But the store has the last word on a slot, since agents that go on at their
homes never pass through here.
"""

import contextlib
import functools
import logging
import math
import queue
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

import sqlalchemy
from dbos import DBOS, WorkflowSerializationFormat

from desktop_app.store.db.database import backend
from desktop_app.store.db.postgres.connection import connect
from desktop_app.store.db.tables import Agent, db

log = logging.getLogger(__name__)
_APPLICATION = "retinue"
_SCHEMA = "retinue_dbos"
_QUEUE = "subagents"
_WORKFLOW = "subagent"
_VERSION = "1"  # of the workflow: the store's migrations keep out a worker that differs
_POLL_SECONDS = 1.0  # with nothing to deliver; a worker that has reason to look sooner says so
_MOST = 2**31 - 1
_ENQUEUE = (
    f"SELECT {_SCHEMA}.enqueue_workflow('{_WORKFLOW}', '{_QUEUE}', ARRAY[to_json(?::text)], workflow_id => ?,"
    f" app_version => '{_VERSION}', priority => ?, queue_partition_key => ?, application_name => '{_APPLICATION}')"
)


@dataclass(frozen=True, slots=True)
class Delivery:
    ticket: str
    agent_id: str
    done: threading.Event = field(default_factory=threading.Event)  # frees its slot


def enqueue(agents: Sequence[Agent]) -> None:
    """Enqueue tickets, inside the store's transaction. Each run is a partition, and DBOS serves those in turn."""
    backend().execute_each(_ENQUEUE, [(agent.id, agent.ticket, _priority(agent), agent.run_id) for agent in agents])


def _priority(agent: Agent) -> int:
    """Rank an agent as the local scheduler would, as far as 31 bits hold it. Lowest first."""
    return (15 - min(agent.depth, 15)) << 27 | (8191 - min(agent.chain, 8191)) << 14 | min(agent.number, 16383)


class Queue:
    """This worker's end of the queue.

    DBOS refuses to be called from an event loop, so every method but `arrivals` and `look` needs a thread.
    """

    def __init__(self, node: str, wake: Callable[[], None]) -> None:
        self._node = node
        self._wake = wake
        self._arrived = queue.SimpleQueue[Delivery]()
        self._open: set[Delivery] = set()
        self._closed = False
        self._engine = sqlalchemy.create_engine(
            "postgresql+psycopg://",
            creator=functools.partial(connect, db.obj.server, autocommit=False),
            pool_size=3,
            max_overflow=0,
            pool_pre_ping=True,
        )

    def open(self, limit: int, workers: int) -> None:
        logging.getLogger("dbos").addHandler(_Relay())  # or it would write to the terminal
        logging.getLogger("dbos").propagate = False
        DBOS(
            config={
                "name": _APPLICATION,
                "application_version": _VERSION,
                "executor_id": self._node,
                "system_database_url": "postgresql://unused/unused",  # the engine connects, so DBOS sees no password
                "system_database_engine": self._engine,
                "dbos_system_schema": _SCHEMA,
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(
            name=_WORKFLOW, max_recovery_attempts=None, serialization_type=WorkflowSerializationFormat.PORTABLE
        )
        def subagent(agent_id: str) -> None:
            self._hold_slot(Delivery(DBOS.workflow_id or "", agent_id))

        DBOS.launch()
        self.resize(limit, workers)

    def resize(self, limit: int, workers: int) -> None:
        """Set the queue's limits. Each worker takes its share at most, or the first to look would take all."""
        limit = min(limit, _MOST)
        DBOS.register_queue(
            _QUEUE,
            global_concurrency=limit,
            partition_concurrency=limit,
            worker_concurrency=share(limit, workers),
            polling_interval_sec=_POLL_SECONDS,
            on_conflict="always_update",
        )

    def look(self) -> None:
        DBOS.wake_queue(_QUEUE)

    def arrivals(self) -> Iterator[Delivery]:
        while not self._arrived.empty():
            yield self._arrived.get()

    def tidy(self, workers: Callable[[], Collection[str]]) -> None:
        """Free the slots that were held by anyone but these, and forget the deliveries that are over."""
        listed = functools.partial(DBOS.list_workflows, name=_WORKFLOW, load_input=False, load_output=False)
        holders = {workflow.executor_id for workflow in listed(status="PENDING") if workflow.executor_id}
        if gone := holders.difference(workers()):
            DBOS.recover_workflows(sorted(gone))
        if over := [workflow.workflow_id for workflow in listed(status="SUCCESS", limit=1000)]:
            DBOS.delete_workflows(over)

    def close(self) -> None:
        """Stop taking deliveries. The slots that it holds stay taken, until `tidy` on another worker frees them."""
        self._closed = True
        DBOS.destroy(destroy_registry=True)
        for delivery in list(self._open):
            delivery.done.set()
        self._engine.dispose()
        logging.getLogger("dbos").handlers[:] = [logging.NullHandler()]

    def _hold_slot(self, delivery: Delivery) -> None:
        self._open.add(delivery)
        if not self._closed:
            self._arrived.put(delivery)
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._wake()
            delivery.done.wait()
        self._open.discard(delivery)
        if self._closed:
            raise _Abandoned


class _Abandoned(BaseException):
    """Leaves a workflow as if its process had died, so that DBOS records no outcome and can deliver it again."""


class _Relay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not backend().outage:  # which has been said once already
            log.warning("DBOS: %s", record.getMessage().partition("\n")[0])


def share(limit: int, workers: int) -> int:
    return math.ceil(limit / max(workers, 1))
