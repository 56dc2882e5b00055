import asyncio
import signal

import click

from desktop_app import paths
from desktop_app.cli.options import setting_options
from desktop_app.cli.output import tell
from desktop_app.client.session import Session
from desktop_app.engine.service import Engine
from desktop_app.settings import Settings, load_settings

_LOCK_POLL_SECONDS = 0.2


@click.command("worker")
@click.option("--on-demand", is_flag=True, hidden=True)  # a window's engine
@setting_options
def command(on_demand: bool, **flags: str | None) -> None:
    """Run the engine with no window, until stopped. It advances every unfinished run."""
    session = Session(load_settings(flags), verify=not on_demand)
    asyncio.run(_serve(session.settings, on_demand))


async def _serve(settings: Settings, on_demand: bool) -> None:
    def take_lock() -> Engine | None:
        return Engine.take_lock(settings, takes_all=not on_demand, on_demand=on_demand)

    if (engine := take_lock()) is None:
        if on_demand:
            return
        tell("This data folder has an engine already. Waiting for it to leave.")
    while engine is None:
        await asyncio.sleep(_LOCK_POLL_SECONDS)
        engine = take_lock()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: engine.stop())
    tell(f"The engine is running on {paths.data_folder()}. Ctrl-C stops it, and cancels nothing.")
    await engine.serve()
