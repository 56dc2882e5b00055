"""How the engine, its slots and, in a cluster, the other machines stand."""

from collections import defaultdict

from desktop_app.client.session import Session
from desktop_app.client.views import MachineView, Overview, RunnerView
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import asks, queries
from desktop_app.store.db.database import backend, snapshot
from desktop_app.store.db.database import now as now
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import here

SANDBOX_OFF = "The sandbox is turned off in the settings."


@snapshot
def overview(session: Session) -> Overview:
    alive = engines.alive()
    settings = session.settings
    engine = alive.get(here())
    advanced = {run.id for each in alive.values() for run in engines.advanced_by(each.life)}
    return Overview(
        engine_alive=engine is not None,
        running=queries.subagents_in(Status.RUNNING, advanced),
        limit=engines.cluster_limit() or (engine or settings).limit,
        command_limit=(engine or settings).command_limit,
        pending=queries.subagents_in(Status.PENDING, advanced),
        asks=len(asks.open_asks()),
        drive=engine.drive if engine else "",
        drive_connected=engine.drive_connected if engine else None,
        drive_error=engine.drive_error if engine else None,
        today=queries.usage_today(),
        no_sandbox=(engine.sandbox_error if settings.sandbox else SANDBOX_OFF) if engine else None,
        cluster=backend().address if here() else None,
        machines=machines(),
    )


@snapshot
def machines() -> tuple[MachineView, ...]:
    """List a cluster's machines, workers first. Outside a cluster no machine has a name, so there are none."""
    running = defaultdict(list)
    for node, agent_id, name, run_name, merging in queries.running_subagents():
        running[node].append(RunnerView(agent_id, name, run_name, bool(merging)))
    views = (
        MachineView(
            name=name,
            is_this=name == here(),
            is_worker=engine.takes_all,
            draining=engine.draining,
            running=tuple(running[name]),
            version=engine.version,
            sandboxes=engine.sandbox_error is None,
        )
        for name, engine in engines.alive().items()
        if name
    )
    return tuple(sorted(views, key=lambda view: not view.is_worker))
