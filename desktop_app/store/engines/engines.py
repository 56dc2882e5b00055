"""Engines: which are alive, which runs each advances, and taking over from those that are not."""

import time
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from desktop_app.common.installation import version
from desktop_app.domain.statuses import Pause, Status
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Agent, Cluster, Engine, Run
from desktop_app.store.engines import engine_lock
from desktop_app.store.engines.node import here, in_cluster
from desktop_app.store.feed import Kind
from desktop_app.store.git import merge_requests

LEASE_SECONDS = 12.0
_RUNNING_ON = "status = 'running' AND coalesce(home, '') = ?"
IS_WORKER = "takes_all AND NOT draining AND lease_until IS NOT NULL"


@transaction
def register(row: Mapping[str, Any]) -> None:
    """Record the engine that has taken the lock, and recover the agents that the last one here left running."""
    Engine.delete().where(Engine.node == here() if in_cluster() else True).execute()
    Engine.insert(**row, version=version(), lease_until=now() + LEASE_SECONDS if in_cluster() else None).execute()
    _recover_agents(here())
    feed.emit(Kind.ENGINE)


@transaction
def note_interruption() -> None:
    """Record when this folder's engine stopped, for the agents that are still `running`. It may have been days ago."""
    _note_stop(here(), engine_lock.last_pulse() + now() - time.time())


@transaction
def note_dead_engine() -> None:
    """For a client that is about to settle agents, whether or not an engine runs them."""
    if not engine_lock.is_held():
        note_interruption()


def _note_stop(node: str, at: float) -> None:
    by_run = defaultdict(list)
    for agent_id, run_id in sql.rows(f"SELECT id, run_id FROM agent WHERE {_RUNNING_ON}", node):
        by_run[run_id].append(agent_id)
    for run_id, agent_ids in by_run.items():
        feed.emit(Kind.ENGINE, run_id, stopped_at=at, agents=agent_ids)


def _recover_agents(node: str) -> None:
    running = sql.select(Agent, _RUNNING_ON, node)
    # One that only waited for its turn to merge cannot be what the engine died of.
    queued = {
        each.id for each in running if each.merging and merge_requests.first_in_queue(each.merge_into or "") != each.id
    }
    for agent in running:
        if sql.get(Agent, agent.id).status != Status.RUNNING:  # failing one can cancel another
            continue
        if agent.id in queued:
            transitions.park(agent.lease, Status.PENDING)
        else:
            transitions.recover(agent.lease, "the engine died each time")


@transaction
def configure(**changes: Any) -> None:
    Engine.update(**changes).where(Engine.node == here() if in_cluster() else True).execute()
    feed.emit(Kind.ENGINE)


@transaction
def announce_settings() -> None:
    feed.emit(Kind.SETTINGS)


def of_machine(node: str) -> Engine | None:
    """The one that last started there."""
    return sql.first(Engine, "node = ?", node) if in_cluster() else sql.first(Engine, "true")


def alive() -> dict[str, Engine]:
    """By the name that rows give their machines.

    One whose lease has lapsed counts until it is given up, unless this machine has no engine that would do so.
    """
    engines = sql.select(Engine, "lease_until IS NOT NULL ORDER BY node" if in_cluster() else "true")
    by_name = {engine.node if in_cluster() else "": engine for engine in engines}
    life = engine_lock.holder()
    dead = lapsed() if in_cluster() and life is None else []
    return {name: each for name, each in by_name.items() if (each.life == life if name == here() else name not in dead)}


def workers() -> list[str]:
    """The machines that take subagents from the cluster's queue."""
    return [node for (node,) in sql.rows(f"SELECT node FROM engine WHERE {IS_WORKER}")]


@snapshot
def advanced_by(life: str) -> list[Run]:
    """The unfinished runs that this engine has been asked to advance."""
    unfinished = f"EXISTS (SELECT 1 FROM agent WHERE run_id = run.id AND {sql.IS_UNSETTLED})"
    takes_all = "EXISTS (SELECT 1 FROM engine WHERE life = ? AND takes_all)"
    return sql.select(Run, f"(engine_life = ? OR {takes_all}) AND {unfinished}", life, life)


@snapshot
def awaiting_network(life: str) -> list[Run]:
    """Those whose endpoint this machine should try: another may reach it where the one that failed still cannot."""

    def is_ours(run: Run) -> bool:
        homes = sql.rows("SELECT DISTINCT home FROM agent WHERE run_id = ? AND status = 'paused'", run.id)
        return (here(),) in homes or not {home for (home,) in homes} & alive().keys()

    return [run for run in advanced_by(life) if run.pause == Pause.NETWORK and is_ours(run)]


def cluster_limit() -> int | None:
    """None outside a cluster, and until an engine has joined it."""
    return next((cluster.limit for cluster in sql.select(Cluster, "true")), None)


@transaction
def set_cluster_limit(limit: int) -> None:
    if Cluster.update(limit=limit).execute():
        feed.emit(Kind.ENGINE)


def lapsed() -> list[str]:
    return [node for (node,) in sql.rows("SELECT node FROM engine WHERE lease_until < ?", now())]


@transaction
def give_up(node: str) -> bool:
    """Take a machine's agents from it, unless it has renewed its lease meanwhile."""
    return _remove("node = ? AND lease_until < ?", node, now())


@transaction
def leave(life: str) -> None:
    _remove("life = ? AND lease_until IS NOT NULL", life)


def _remove(where: str, *values: Any) -> bool:
    engine = sql.first(Engine, where, *values)
    if engine is None:
        return False
    if not sql.update(Engine, {"lease_until": None}, where, *values):  # a renewal takes no turn among the writers
        return False
    _note_stop(engine.node, (engine.lease_until or 0) - LEASE_SECONDS)
    _recover_agents(engine.node)
    sql.update(Agent, {"home": None}, "home = ? AND depth > 0", engine.node)
    feed.emit(Kind.ENGINE)
    return True
