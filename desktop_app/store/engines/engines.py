"""Engines: which are alive, which runs each advances, and taking over from those that are not."""

import math
import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any, TypedDict, Unpack

from desktop_app.common.installation import version
from desktop_app.domain.statuses import Pause
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import now, snapshot, transaction
from desktop_app.store.db.tables import Agent, Cluster, Engine, MergeRequest, Run
from desktop_app.store.engines import engine_lock
from desktop_app.store.engines.node import here, node_name
from desktop_app.store.feed import Kind

LEASE_SECONDS = 12.0
IS_WORKER = "takes_all AND NOT draining AND lease_until IS NOT NULL"
# For a query on `run`, with an engine's life as its value.
ADVANCES_RUN = (
    "EXISTS (SELECT 1 FROM engine WHERE life = ? AND lease_until IS NOT NULL AND (takes_all OR life = engine_life))"
)
_AT_WORK_ON = "((status = 'running' AND coalesce(home, '') = ?) OR (status = 'merging' AND home = ?))"


@dataclass(frozen=True, slots=True)
class Registration:
    life: str
    takes_all: bool
    limit: int
    command_limit: int
    drive: str
    sandbox_error: str | None = None


class EngineFields(TypedDict, total=False):
    limit: int
    command_limit: int
    drive: str
    drive_connected: bool | None
    drive_error: str | None
    draining: bool


@transaction
def register(engine: Registration, lease_seconds: float = math.inf) -> None:
    """Record the engine that has taken the lock, and recover the agents that the last one here left at work."""
    Engine.delete().where(Engine.machine == here()).execute()
    identity = {"node": node_name(), "machine": here(), "version": version()}
    Engine.insert(**asdict(engine), **identity, lease_until=now() + lease_seconds).execute()
    _recover_agents(here())
    feed.emit(Kind.ENGINE)


@transaction
def note_interruption() -> None:
    """Record when this folder's engine stopped, for the agents that are still `running`. It may have been days ago."""
    _note_stop(here(), engine_lock.last_pulse() + now() - time.time())


@transaction
def note_dead_engine() -> None:
    """Record the interruption if no engine is alive, before a client settles its agents."""
    if not engine_lock.is_held():
        note_interruption()


def _note_stop(node: str, at: float) -> None:
    by_run = defaultdict(list)
    for agent_id, run_id in sql.rows(f"SELECT id, run_id FROM agent WHERE {_AT_WORK_ON}", node, node):
        by_run[run_id].append(agent_id)
    for run_id, agent_ids in by_run.items():
        feed.emit(Kind.ENGINE, run_id, stopped_at=at, agents=agent_ids)


def _recover_agents(node: str) -> None:
    for agent in sql.select(Agent, _AT_WORK_ON, node, node):
        if sql.get(Agent, agent.id).status != agent.status:  # failing one can cancel another
            continue
        # One that only waited in the merge queue cannot be what the engine died of, and one that is landing must land.
        is_blameless = sql.exists(
            MergeRequest, f"agent_id = ? AND {transitions.OPEN_MERGE} AND (state = 'landing' OR NOT taken)", agent.id
        )
        if is_blameless:
            transitions.release(agent.lease)
        else:
            transitions.recover(agent.lease, "the engine died each time")


@transaction
def configure(**changes: Unpack[EngineFields]) -> None:
    Engine.update(**changes).where(Engine.machine == here()).execute()
    feed.emit(Kind.ENGINE)


@transaction
def announce_settings() -> None:
    feed.emit(Kind.SETTINGS)


def of_machine(machine: str) -> Engine | None:
    """Find the engine that last started on a machine."""
    return sql.first(Engine, "machine = ?", machine)


def alive() -> dict[str, Engine]:
    """List the live engines by machine.

    One whose lease has lapsed counts until it is given up, unless this machine has no engine that would do so.
    """
    life = engine_lock.holder()
    dead = lapsed() if life is None else []
    engines = sql.select(Engine, "lease_until IS NOT NULL ORDER BY node")
    return {
        each.machine: each
        for each in engines
        if (each.life == life if each.machine == here() else each.node not in dead)
    }


def workers() -> list[str]:
    """List the machines that take subagents from the cluster's queue."""
    return [node for (node,) in sql.rows(f"SELECT node FROM engine WHERE {IS_WORKER}")]


@snapshot
def advanced_by(life: str) -> list[Run]:
    """List the unfinished runs that this engine has been asked to advance."""
    unfinished = f"EXISTS (SELECT 1 FROM agent WHERE run_id = run.id AND {sql.IS_UNSETTLED})"
    takes_all = "EXISTS (SELECT 1 FROM engine WHERE life = ? AND takes_all)"
    return sql.select(Run, f"(engine_life = ? OR {takes_all}) AND {unfinished}", life, life)


@snapshot
def awaiting_network(life: str) -> list[Run]:
    """List the runs that wait for their endpoint or its quota, and that this machine should watch.

    Another machine may reach an endpoint while this one cannot.
    """

    def is_ours(run: Run) -> bool:
        homes = sql.rows("SELECT DISTINCT home FROM agent WHERE run_id = ? AND status = 'paused'", run.id)
        return (here(),) in homes or not {home for (home,) in homes} & alive().keys()

    return [run for run in advanced_by(life) if (run.pause == Pause.NETWORK or run.resumes_at) and is_ours(run)]


def cluster_limit() -> int | None:
    """Read the cluster's limit. There is none outside a cluster, or until an engine has joined it."""
    return next((cluster.limit for cluster in sql.select(Cluster, "true")), None)


def limit_of(engine: Engine) -> int:
    return cluster_limit() or engine.limit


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
