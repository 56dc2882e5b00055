import asyncio
import signal

import click

from desktop_app.cli.options import setting_options
from desktop_app.cli.output import print_cluster_warnings, print_err
from desktop_app.cli.terminal import on_hangup
from desktop_app.client.queries import status
from desktop_app.client.session import Session
from desktop_app.common import paths
from desktop_app.config.settings import load_settings
from desktop_app.engine.service import Engine

_LOCK_POLL_SECONDS = 0.2


@click.command("worker")
@click.option("--on-demand", is_flag=True, hidden=True)  # a window's engine
@setting_options
def command(on_demand: bool, **flags: str | None) -> None:
    """Run the engine with no window, until stopped. It advances every unfinished run, a cluster's too."""
    session = Session(load_settings(flags), verify=not on_demand)
    asyncio.run(_serve(session, on_demand))


async def _serve(session: Session, on_demand: bool) -> None:
    def take_lock() -> Engine | None:
        return Engine.take_lock(session.settings, takes_all=not on_demand, on_demand=on_demand)

    engine = take_lock()
    if engine is None:
        if on_demand:
            return
        print_err("This data folder has an engine already. Waiting for it to leave.")
    while engine is None:
        await asyncio.sleep(_LOCK_POLL_SECONDS)
        engine = take_lock()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: engine.stop())
    on_hangup(lambda *_: engine.stop(at_once=True))
    print_cluster_warnings()
    serving = asyncio.create_task(engine.serve())
    await asyncio.wait([serving, asyncio.create_task(engine.started.wait())], return_when=asyncio.FIRST_COMPLETED)
    if not serving.done():
        print_err(f"{_greeting(session)} Ctrl-C stops it, and cancels nothing.")
    await serving


def _greeting(session: Session) -> str:
    overview = status.overview(session)
    if own := next((machine for machine in overview.machines if machine.is_this), None):
        return f"{own.name} has joined the cluster at {overview.cluster}, whose limit is {overview.limit}."
    return f"The engine is running on {paths.data_folder()}."
